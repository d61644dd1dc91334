"""Pieces of LaTeX that know how tightly they bind, so that brackets go only where they are needed."""

from __future__ import annotations

import re
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

_TALL = re.compile(r"\\(frac|sum|prod|sup|inf|max_|min_|binom|bigcup|bigcap|bigotimes|begin|left)")


class Level(IntEnum):
    QUANTIFIER = 0
    IFF = 1
    IMPLIES = 2
    OR = 3
    AND = 4
    NOT = 5
    RELATION = 6
    SETS = 7
    SUM = 8
    TERM = 9
    PRODUCT = 10
    FACTOR = 11
    ATOM = 12


class Piece(NamedTuple):
    text: str
    level: Level = Level.ATOM
    closed: str = ""  # if the piece would take in a factor after it: how to write it so that it does not

    def at(self, level: Level) -> Piece:
        return self if self.level >= level else Piece(fenced(self.text))

    def shut(self) -> Piece:
        return Piece(self.closed, self.level) if self.closed else self

    def prefixed(self, text: str, level: Level) -> Piece:
        return Piece(text + self.text, level, self.closed and text + self.closed)


def reaching(text: str) -> Piece:
    """An operator such as Σ, whose operand runs on to the right."""
    return Piece(text, Level.FACTOR, fenced(text))


def fenced(text: str, left: str = "(", right: str = ")") -> str:
    if _TALL.search(text) or (left in ("|", r"\|") and ("|" in text or text.startswith("-"))):
        left, right = rf"\left{left}", rf"\right{right}"
    return f"{left}{' ' * left[-1].isalpha()}{text}{' ' * right[-1].isalpha()}{right}"


def script(text: str) -> str:
    return text if len(text) == 1 else f"{{{text}}}"


def numeral(value: Fraction, decimal: bool = False) -> Piece:
    if value < 0:
        return numeral(-value, decimal).prefixed("-", Level.SUM)
    places = next((k for k in range(400) if 10**k % value.denominator == 0), None) if decimal else None
    if places:
        digits = str(value.numerator * 10**places // value.denominator).zfill(places + 1)
        return Piece(f"{digits[:-places]}.{digits[-places:]}")
    if value.denominator == 1:
        return Piece(str(value.numerator))
    return Piece(rf"\frac{{{value.numerator}}}{{{value.denominator}}}", Level.FACTOR)
