"""Between tokens and text."""

from collections.abc import Iterable, Iterator

from proofkit.notation.lexicon import commands
from proofkit.notation.tokens import Token, expand

__all__ = ["REFERENCES", "expand", "spell"]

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
