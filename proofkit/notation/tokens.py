"""LaTeX text to tokens, with macros expanded. Every token remembers where in the text it came from."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from proofkit.errors import ReadError

if TYPE_CHECKING:
    from proofkit.notation.macros import Macro, Macros

MAX_CHARACTERS = 20_000
MAX_TOKENS = 20_000  # counted over all expansions, so a macro that loops or doubles stops early
MAX_MACRO_DEPTH = 50

_TOKEN = re.compile(r"%[^\n]*|\\[A-Za-z]+|\\.|#[1-9]|\s+|.", re.DOTALL)


class Token(NamedTuple):
    """A command, one character, or `" "` for white space. What a macro produces has the offset of its call."""

    text: str
    offset: int
    depth: int = 0  # how many macros it came through; negative for a built-in command that `\let` has pinned


def lex(text: str) -> list[Token]:
    """The tokens as written, without comments."""
    return [
        Token(" " if piece.isspace() else piece, match.start())
        for match in _TOKEN.finditer(text)
        if (piece := match.group())[0] != "%"
    ]


class Pending:
    """Tokens still to be read, and TeX's ways of taking an argument from them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.stack = lex(text)[::-1]

    def error(self, reason: str, at: Token) -> ReadError:
        return ReadError(reason, self.text, at.offset)

    def peek(self) -> str:
        while self.stack and self.stack[-1].text == " ":
            self.stack.pop()
        return self.stack[-1].text if self.stack else ""

    def accept(self, text: str) -> bool:
        found = self.peek() == text
        if found:
            self.stack.pop()
        return found

    def until(self, closer: str, owner: Token) -> list[Token]:
        """The tokens before the next `closer` that stands outside braces, which is dropped."""
        taken, depth = list[Token](), 0
        while self.stack:
            token = self.stack.pop()
            if token.text == closer and depth == 0:
                return taken
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        raise self.error(f"`{owner.text}` lacks a closing `{closer}`; add it", owner)

    def argument(self, owner: Token) -> list[Token]:
        if self.accept("{"):
            return self.until("}", owner)
        if self.peek() in ("", "}"):
            raise self.error(f"`{owner.text}` lacks an argument; add it in braces", owner)
        return [self.stack.pop()]

    def optional(self, owner: Token) -> list[Token] | None:
        return self.until("]", owner) if self.accept("[") else None


def tokenize(text: str, macros: Macros | None = None) -> list[Token]:
    """The tokens of `text` after macro expansion."""
    if len(text) > MAX_CHARACTERS:
        raise ReadError(f"the formula is longer than {MAX_CHARACTERS} characters; split it")
    pending, done, produced = Pending(text), [], 0
    while pending.stack:
        token = pending.stack.pop()
        macro = macros.get(token.text) if macros is not None and token.depth >= 0 else None
        if macro is None:
            done.append(token)
            continue
        if token.depth >= MAX_MACRO_DEPTH:
            raise pending.error(f"macros nest more than {MAX_MACRO_DEPTH} deep; does `{token.text}` use itself?", token)
        arguments = _arguments(macro, token, pending)
        for piece in reversed(macro.body):
            if piece in arguments:
                expansion = arguments[piece][::-1]
            else:
                expansion = [Token(piece, token.offset, -1 if macro.pinned else token.depth + 1)]
            pending.stack += expansion
            produced += len(expansion)
            if produced > MAX_TOKENS:
                raise pending.error(f"macros expand to more than {MAX_TOKENS} tokens; simplify `{token.text}`", token)
    return done


def _arguments(macro: Macro, call: Token, pending: Pending) -> dict[str, list[Token]]:
    if macro.problem:
        raise pending.error(f"`{call.text}` {macro.problem}; define it with `\\newcommand`", call)
    if macro.sized and not pending.accept("*"):
        pending.optional(call)
    for expected in macro.prefix:
        if not pending.accept(expected):
            raise pending.error(f"`{call.text}` is defined to be followed by `{expected}`; add it", call)
    arguments = {}
    for number, parameter in enumerate(macro.parameters, 1):
        if parameter.default is not None:
            value = pending.optional(call)
            if value is None:
                value = [Token(piece, call.offset, call.depth + 1) for piece in parameter.default]
        else:
            value = pending.until(parameter.closer, call) if parameter.closer else pending.argument(call)
        arguments[f"#{number}"] = value
    return arguments
