"""Blanking the parts of a file that are not typeset as its text, with every offset kept."""

import re
from collections.abc import Iterable

_VERBATIM = "[BL]?[Vv]erbatim|semiverbatim|lstlisting|minted|comment|filecontents|alltt|Sinput|Soutput|pycode"
_SPECIAL = re.compile(
    rf"""(?P<comment>%[^\n]*)
    | (?P<verbatim>\\begin\s*\{{(?P<name>(?:{_VERBATIM})\*?)\}} .*? (?:\\end\s*\{{(?P=name)\}}|\Z)
        | \\(?:url|href|path|lstinline|mintinline\{{\w+\}})\{{[^{{}}\n]*\}}
        | \\(?:verb\*?|lstinline(?:\[[^\]\n]{{0,200}}\])?)(?P<fence>[^A-Za-z\s])[^\n]{{0,2000}}?(?P=fence))
    | \\.""",
    re.VERBOSE | re.DOTALL,
)
_DIRECTIVE = re.compile(r"%+\s*proofkit\s*:(.*)", re.IGNORECASE)


def masked(text: str) -> tuple[str, list[tuple[int, str]]]:
    """LaTeX without comments and verbatim text, and the directives with their offsets."""
    blanks: list[tuple[int, int]] = []
    directives = []
    for found in _SPECIAL.finditer(text):
        if found["verbatim"]:
            blanks.append(found.span())
        elif found["comment"]:
            blanks.append((found.start() + 1, found.end()))  # the sign stays, so that the line is not an empty one
            if directive := _DIRECTIVE.match(found["comment"]):
                directives.append((found.start(), re.split(r"(?<!\\)%", directive[1])[0].strip()))
    return blanked(text, blanks), directives


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            pieces += [text[done:start], " " * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]
