"""LaTeX text as tokens, and TeX's ways of taking an argument from them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from proofkit.errors import ReadError

MAX_TOKENS = 20_000  # in one argument, and over all expansions of a formula, so a macro that loops stops early

_TOKEN = re.compile(r"%[^\n]*|\\[A-Za-z@]+|\\.|#{1,4}[1-9]|\s+|.", re.DOTALL)


class Token(NamedTuple):
    """A command, one character, or `" "` for white space. What a macro produces has the span of its call."""

    text: str
    offset: int
    depth: int = 0  # how many macros it came through; negative for a built-in command that `\let` has pinned
    end: int = 0


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def lex(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """The tokens as written, without comments."""
    new = tuple.__new__  # twice as fast as the constructor, and a large file has millions
    return [
        new(Token, (" " if piece.isspace() else piece, match.start(), 0, match.end()))
        for match in _TOKEN.finditer(text, start, len(text) if end is None else end)
        if (piece := match.group())[0] != "%"
    ]


def texts(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def joined(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens).strip()


class Pending:
    """Tokens still to be read. `text` is only for errors to point into."""

    def __init__(self, tokens: Sequence[Token], text: str = "") -> None:
        self.text = text
        self.stack = list(reversed(tokens))
        self.end = 0  # of all that has been taken as an argument

    def error(self, reason: str, at: Token) -> ReadError:
        return ReadError(reason, self.text, at.offset)

    def push(self, tokens: Sequence[Token]) -> None:
        self.stack += reversed(tokens)

    def take(self) -> Token:
        token = self.stack.pop()
        self.end = max(self.end, token.end)
        return token

    def peek(self) -> str:
        """The next token that is not a space."""
        at = len(self.stack) - 1
        while at >= 0 and self.stack[at].text == " ":
            at -= 1
        return self.stack[at].text if at >= 0 else ""

    def accept(self, text: str) -> bool:
        found = self.peek() == text
        while found and self.take().text != text:
            pass
        return found

    def single(self, owner: Token) -> Token:
        if not self.peek():
            raise self.error(f"`{owner.text}` lacks an argument; add it", owner)
        while (token := self.take()).text == " ":
            pass
        return token

    def until(self, closer: Sequence[str], owner: Token, opener: str = "") -> list[Token]:
        """The tokens before the next `closer` outside braces, which is dropped. Nothing is taken if there is none."""
        stack, depth, nested = self.stack, 0, 0
        for at in range(len(stack) - 1, max(-1, len(stack) - MAX_TOKENS), -1):
            text = stack[at].text
            if not depth and text == closer[0] and (last := at + 1 - len(closer)) >= 0:
                if nested:
                    nested -= 1
                elif texts(reversed(stack[last : at + 1])) == tuple(closer):
                    taken, self.end = stack[:at:-1], max(self.end, stack[last].end)
                    del stack[last:]
                    return taken
            elif text == opener and not depth:
                nested += 1
            depth += (text == "{") - (text == "}")
            if depth < 0:
                break
        raise self.error(f"`{owner.text}` lacks a closing `{''.join(closer)}`; add it", owner)

    def argument(self, owner: Token) -> list[Token]:
        if self.accept("{"):
            return self.until("}", owner)
        if self.peek() in ("", "}"):
            raise self.error(f"`{owner.text}` lacks an argument; add it in braces", owner)
        return [self.single(owner)]

    def optional(self, owner: Token) -> list[Token] | None:
        return self.until("]", owner) if self.accept("[") else None
