"""Blanking the parts of a LaTeX file that are not typeset as its text, with every offset kept."""

from __future__ import annotations

import re

_VERBATIM = "[Vv]erbatim|BVerbatim|LVerbatim|semiverbatim|lstlisting|minted|comment|filecontents|alltt"
_SPECIAL = re.compile(
    rf"""(?P<comment>%[^\n]*)
    | (?P<verbatim>\\begin\s*\{{(?P<name>(?:{_VERBATIM})\*?)\}} .*? (?:\\end\s*\{{(?P=name)\}}|\Z)
        | \\(?:url|href|lstinline)\{{[^{{}}\n]*\}}
        | \\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?)(?P<fence>[^A-Za-z\s])[^\n]*?(?P=fence))
    | \\(?:let|newif)\s*\\[A-Za-z@]+(?:\s*=?\s*\\if(?:false|true))?
    | \\(?P<command>[A-Za-z@]+) | \\.""",
    re.VERBOSE | re.DOTALL,
)
_DIRECTIVE = re.compile(r"%+\s*proofkit\s*:(.*)", re.IGNORECASE)
# These begin with `if`, and no `\fi` ends them.
_NO_CONDITIONAL = re.compile(r"iff|ifthenelse|if(?:bool|toggle|str|def(?!ined)|undef|blank|numcomp|csdef|beamer).*")


def masked(text: str) -> tuple[str, list[tuple[int, str]]]:
    """The text without comments, verbatim text and `\\iffalse` branches, and the directives with their offsets."""
    blanks: list[tuple[int, int]] = []
    directives = []
    hidden_from, depth = 0, 0  # `depth` counts the conditionals that are open since an `\iffalse`
    for found in _SPECIAL.finditer(text):
        command = found["command"] or ""
        if depth:
            depth += command.startswith("if") and not _NO_CONDITIONAL.fullmatch(command)
            depth -= command == "fi" or (command == "else" and depth == 1)
            if not depth:
                blanks.append((hidden_from, found.end()))
        elif command == "iffalse":
            hidden_from, depth = found.start(), 1
        elif found["verbatim"]:
            blanks.append(found.span())
        elif found["comment"]:
            blanks.append((found.start() + 1, found.end()))  # the sign stays, so that the line is not an empty one
            if directive := _DIRECTIVE.match(found["comment"]):
                directives.append((found.start(), re.split(r"(?<!\\)%", directive[1])[0].strip()))
    if depth:
        blanks.append((hidden_from, len(text)))
    pieces, done = [], 0
    for start, end in blanks:
        pieces += [text[done:start], " " * (end - start)]
        done = end
    return "".join(pieces) + text[done:], directives
