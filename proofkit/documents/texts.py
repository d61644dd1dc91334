"""Between tokens and text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from proofkit.notation.lexicon import commands
from proofkit.notation.tokens import Token, expand

__all__ = ["REFERENCES", "argument", "expand", "spell"]

REFERENCES = commands("ref eqref cref Cref autoref vref labelcref nameref thref refeq")


def _spelled(tokens: Iterable[Token]) -> Iterator[Token]:
    """With a space wherever a command would run into the letter after it."""
    before = ""
    for token in tokens:
        if token.text[0].isalpha() and before[:1] == "\\" and before[1:].isalpha():
            yield Token(" ", token.offset)
        if not token.text == before == " ":
            yield token
        before = token.text


def spell(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in _spelled(tokens)).strip()


def argument(tokens: Sequence[Token], at: int, opener: str = "{") -> tuple[Sequence[Token], int]:
    """The group that opens at `at`, after any spaces, and the position after it; nothing and `at` if there is none."""
    start = at
    while start < len(tokens) and tokens[start].text == " ":
        start += 1
    if start == len(tokens) or tokens[start].text != opener:
        return (), at
    closer = {"{": "}", "[": "]"}[opener]
    depth = 0
    for end in range(start, len(tokens)):
        depth += (tokens[end].text == opener) - (tokens[end].text == closer)
        if depth == 0:
            return tokens[start + 1 : end], end + 1
    return (), at
