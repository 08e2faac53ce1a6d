"""Rewrites the table of docs/settings.md. The argument is the farfield command."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/settings.md"
HEADER = "| Key | Default | Values | Meaning |\n|---|---|---|---|\n"


def current_page(farfield: Path) -> str:
    listing = subprocess.run([farfield, "settings"], capture_output=True, text=True, check=True).stdout
    rows = ""
    for key, default, meaning, values in re.findall(r"^(\S+?)=(.*)\n +(.*): (.*)$", listing, re.M):
        values = re.sub(r"^a (whole )?number from ", "", values)
        rows += f"| `{key}` | {default and f'`{default}`'} | {values} | {meaning} |\n"
    return PAGE.read_text().partition(HEADER)[0] + HEADER + rows


if __name__ == "__main__":
    PAGE.write_text(current_page(Path(sys.argv[1])))
