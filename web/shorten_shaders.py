"""Copies a table of shaders with short names, for the engine that every visitor downloads: IN OUT."""

import itertools
import re
import string
import sys
from collections import Counter
from pathlib import Path

WORD = r"\b[A-Za-z_]\w*"
SOURCE = re.compile(r'(?<=R"wgsl\().*?(?=\)wgsl")', re.DOTALL)
# A directive is matched whole, so that its flag or file keeps its name.
TOKEN = re.compile(rf"^#.*|{WORD}", re.MULTILINE)


def own_names(code: str) -> set[str]:
    """Those that the shaders declare, and that mean nothing to WGSL or to the C++."""

    def found(pattern: str) -> set[str]:
        return {word for match in re.findall(pattern, code) for word in re.findall(WORD, match)}

    callable_names = found(rf"\b(?:fn|struct|alias) ({WORD})")
    declared = callable_names | found(rf"\b(?:let|var|const) ({WORD})") | found(rf"({WORD}):")
    built_in = (found(rf"({WORD})[(<]") - callable_names) | found(r"\b([xyzw]{1,4}|[rgba]{1,4})\b")
    built_in |= {"default", "fract", "whole", "exp", "old_value", "exchanged", "read", "write", "function", "storage"}
    attributes = found(r"@(\w+(?:\([^)]*\))?)") | found(r"\bdiagnostic\(([^)]*)\)") | found(r"\bvar<([^>]*)>")
    resources = found(rf"\bvar<(?:uniform|storage)[^>]*> ?({WORD})") | found(rf"\bvar ({WORD}):(?:texture|sampler)")
    entry_points = found(rf"@(?:vertex|fragment|compute)\b[^{{]*?\bfn ({WORD})")
    return declared - built_in - attributes - resources - entry_points


def shortened(table: str) -> str:
    code = "\n".join(SOURCE.findall(table))
    uses = Counter(TOKEN.findall(code))
    own = own_names(re.sub(r"^#.*", "", code, flags=re.MULTILINE))
    # No word of WGSL is so short and starts with a capital.
    tails = (tail for size in range(3) for tail in itertools.product(string.ascii_letters, repeat=size))
    fresh = (name for tail in tails for head in string.ascii_uppercase if (name := head + "".join(tail)) not in uses)
    names = dict(zip((word for word, _ in uses.most_common() if word in own), fresh))
    return SOURCE.sub(lambda source: TOKEN.sub(lambda word: names.get(word[0], word[0]), source[0]), table)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(shortened(Path(sys.argv[1]).read_text(encoding="utf-8")), encoding="utf-8")
