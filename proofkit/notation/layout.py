"""Pieces of printed LaTeX, and when they need brackets."""

import re
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

_TALL = re.compile(r"\\(frac|sum|prod|binom|sup_|inf_|max_|min_|big|begin|left)")


class Level(IntEnum):
    """How tightly a piece holds together, in the parser's order."""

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
    open: bool = False  # it ends in an operator, such as Σ, that would take in a following factor

    def at(self, level: Level) -> Piece:
        return self if self.level >= level else Piece(fenced(self.text))

    def closed(self, level: Level) -> str:
        return fenced(self.text) if self.open else self.at(level).text


def fenced(text: str, left: str = "(", right: str = ")") -> str:
    gap = " " if left[-1].isalpha() else ""
    if _TALL.search(text):
        return rf"\left{left}{gap}{text}{gap}\right{right}"
    return f"{left}{gap}{text}{gap}{right}"


def bars(text: str) -> Piece:
    simple = "|" not in text and not text.startswith("-")
    return Piece(fenced(text, "|", "|") if simple or _TALL.search(text) else fenced(text, r"\lvert", r"\rvert"))


def script(text: str) -> str:
    return text if len(text) == 1 else f"{{{text}}}"


def number(value: Fraction) -> Piece:
    """Decimals stay decimals. Other fractions and negative numbers, which the reader never makes, are written out."""
    if value < 0:
        return Piece("-" + number(-value).text, Level.SUM)
    if value.denominator == 1:
        return Piece(str(value))
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if scaled.denominator != 1:
        return Piece(rf"\frac{{{value.numerator}}}{{{value.denominator}}}", Level.FACTOR)
    digits = str(scaled).rjust(places + 1, "0")
    return Piece(f"{digits[:-places]}.{digits[-places:]}".rstrip("0"))
