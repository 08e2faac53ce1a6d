#!/usr/bin/env python3
"""Times the kit that this file lies in. It needs Python and a Chromium, and nothing else."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from baseline.run import ADAPTERS
from browser import BenchError, Json, Link, open_browser

# The baseline's rows that stand for the classic method. Where there are two, their mean does.
CLASSIC = {"clipmap": ["rings"], "forest": ["forward", "reversed"], "parallax": ["march"]}
PATH_FRAMES = {"gpu": 240, "software": 8}
LINK_MEGABITS = 50
ERROR_COLUMNS = ["color_rmse", "reference_noise", "luminance_ratio", "contrast_ratio"]


def add_speedups(rows: list[Json]) -> None:
    for row in rows:
        peers = [other for other in rows if (other["scene"], other["view"]) == (row["scene"], row["view"])]
        if classic := [other["ms"] for other in peers if other["variant"] in CLASSIC[row["scene"]]]:
            row["speedup"] = statistics.mean(classic) / row["ms"]


def time_kit(kit: Path, program: str, adapter: str, out: Path) -> Json:
    plan = json.loads((kit / "plan.json").read_text())
    config = plan["config"] | plan["config"]["adapters"][adapter]
    results: Json = {"adapter": "", "size": config["size"], "rows": []}
    out.mkdir(parents=True, exist_ok=True)
    with open_browser(program, adapter, kit, out) as visit:
        for page in plan["pages"]:
            print(f"Timing {page}", file=sys.stderr)
            if page == "stress":
                run = {"size": config["size"], "pathFrames": PATH_FRAMES[adapter], "settings": plan["settings"]}
                results |= visit(page, run, Link(LINK_MEGABITS))
            else:
                timed = visit(page, config, None)
                results |= {"adapter": timed["adapter"], "rows": results["rows"] + timed["rows"]}
            add_speedups(results["rows"])
            save(results, out)
    return results


def save(results: Json, out: Path) -> None:
    (out / "results.json").write_text(json.dumps(results, indent=1))


def print_results(results: Json) -> None:
    print(results["adapter"], "x".join(map(str, results["size"])))
    rows = sorted(results["rows"], key=lambda row: (row["scene"], row["view"]))
    columns = {"ms": ".2f", "speedup": ".2f"} | {key: ".3f" for key in ERROR_COLUMNS if any(key in row for row in rows)}
    if rows:
        print(f"{'scene':9} {'view':9} {'variant':16}", *(f"{key:>9}" for key in columns))
    for row in rows:
        cells = {key: "-" if row.get(key) is None else format(row[key], form) for key, form in columns.items()}
        label = f"{row['scene']:9} {row['view']:9} {row['variant']:16}"
        print(label, *(text.rjust(max(len(key), 9)) for key, text in cells.items()))
    for stage, cost in results.get("loading", {}).items():
        print(f"{stage} at {LINK_MEGABITS} Mbit/s: {cost['ms']} ms, {cost['site_bytes']:,} bytes of the site")
    print(results.get("table", ""), end="")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--adapter", choices=ADAPTERS, default="gpu")
    parser.add_argument("--browser", default="chromium", help="the Chromium program")
    parser.add_argument("--out", type=Path, required=True, help="the folder for results.json and the pictures")


def exit_after(work: Callable[[], None]) -> None:
    try:
        work()
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    args = parser.parse_args()
    print_results(time_kit(Path(__file__).resolve().parent, args.browser, args.adapter, args.out))


if __name__ == "__main__":
    exit_after(main)
