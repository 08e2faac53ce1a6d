"""Copies a table of shaders with short names and few spaces, for the engine that every visitor downloads: IN OUT."""

import itertools
import re
import string
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

WORD = r"\b[A-Za-z_]\w*"
SOURCE = re.compile(r'(?<=R"wgsl\().*?(?=\)wgsl")', re.DOTALL)
DIRECTIVE = r"(?m:^#.*\n)"
# What is matched whole here keeps its words.
VERBATIM = rf"{DIRECTIVE}|@(?:builtin|interpolate)\([^)]*\)|@\w+|\bdiagnostic\([^)]*\)|\bvar<[^>]*>|\bptr<\w+|\b\d[\w.]*"
NAME = re.compile(rf"{VERBATIM}|(?P<dot>\.)?(?P<word>{WORD})")
BUILT_IN_MEMBER = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|fract|whole|exp|old_value|exchanged")
ACCESS_MODES = {"read", "write", "read_write"}


def declarations(source: str) -> Iterator[str]:
    """Cuts a file after each declaration at module scope."""
    start = depth = 0
    for mark in re.finditer(r"[{};]", source):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0:
            yield source[start : mark.end()]
            start = mark.end()
    if depth != 0:
        sys.exit(f"The branches of an #if must each close the braces that they open:\n{source[start:]}")
    yield source[start:]


def head(declaration: str) -> tuple[str, str]:
    """Its keyword and its name."""
    code = re.sub(DIRECTIVE, "", declaration)
    found = re.search(rf"\b(fn|struct|alias|const|var(?:<[^>]*>)?) ?({WORD})", code)
    return (found[1], found[2]) if found else ("", "")


def is_known_to_cpp(declaration: str) -> bool:
    """Entry points and resources are."""
    keyword, _ = head(declaration)
    resource = keyword.startswith("var") and keyword not in ("var<private>", "var<workgroup>")
    return resource or re.search(r"@(vertex|fragment|compute)\b", declaration) is not None


def capitalised_names(names: Iterable[str]) -> dict[str, str]:
    """No word of WGSL is so short and starts with a capital."""
    tails = (tail for size in range(3) for tail in itertools.product(string.ascii_letters + string.digits, repeat=size))
    return dict(zip(names, (first + "".join(tail) for tail in tails for first in string.ascii_uppercase)))


class Renamer:
    """Names at module scope and members are numbered apart, and each function numbers its own anew."""

    def __init__(self, parts: list[str]) -> None:
        declared = {head(part)[1] for part in parts}
        own = declared - {head(part)[1] for part in parts if is_known_to_cpp(part)}
        members = {name for part in parts if head(part)[0] == "struct" for name in re.findall(rf"({WORD}):", part)}
        uses = Counter((use["dot"], use["word"]) for part in parts for use in NAME.finditer(part))
        uses.update(dict.fromkeys(((".", name) for name in sorted(members)), 1))
        ranked = [use for use, _ in uses.most_common()]
        self.declared = declared
        self.globals = capitalised_names(word for dot, word in ranked if not dot and word in own)
        self.members = capitalised_names(
            word for dot, word in ranked if dot and word in members and not BUILT_IN_MEMBER.fullmatch(word)
        )

    def locals_of(self, function: str) -> dict[str, str]:
        """One that hides a name of the module, or a function that is called here, is left to share its name."""
        found = re.finditer(rf"\b(?:let|var|const) ({WORD})|(?<!case )({WORD}):", function)
        hidden = self.declared | set(re.findall(rf"({WORD})[(<]", function)) | ACCESS_MODES | {"default"}
        names = dict.fromkeys(name for match in found if (name := match[1] or match[2]) not in hidden)
        fresh = (letter + digit for digit in ["", *string.digits] for letter in string.ascii_lowercase)
        return dict(zip(names, (name for name in fresh if name not in hidden)))

    def renamed(self, declaration: str) -> str:
        keyword, _ = head(declaration)
        local = self.locals_of(declaration) if keyword == "fn" else {}

        def rename(use: re.Match[str]) -> str:
            word = use["word"]
            if not word:
                return use[0]
            if use["dot"] or (keyword == "struct" and declaration.startswith(":", use.end())):
                return (use["dot"] or "") + self.members.get(word, word)
            return local.get(word) or self.globals.get(word, word)

        return NAME.sub(rename, declaration)


def squeezed(code: str) -> str:
    """The spaces around < and > stay, as they tell Firefox a comparison from a template list."""

    def space(match: re.Match[str]) -> str:
        around = code[match.start() - 1 : match.start()] + code[match.end() : match.end() + 1]
        return " " if re.fullmatch(r"\w\w|[-+*/&|=!]{2}|.?[<>].?", around) else ""

    code = re.sub(r"\s+", space, code).replace(",}", "}")
    return re.sub(r"\b0(?=\.\d)", "", re.sub(r"(?<=\d\.)0\b", "", code))


def shortened(table: str) -> str:
    renamer = Renamer([part for source in SOURCE.findall(table) for part in declarations(source)])

    def shorten(source: re.Match[str]) -> str:
        code = "".join(map(renamer.renamed, declarations(source[0])))
        pieces = (piece.strip() if piece[:1] == "#" else squeezed(piece) for piece in re.split(f"({DIRECTIVE})", code))
        return "\n".join(filter(None, pieces))

    return SOURCE.sub(shorten, table)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(shortened(Path(sys.argv[1]).read_text(encoding="utf-8")), encoding="utf-8")
