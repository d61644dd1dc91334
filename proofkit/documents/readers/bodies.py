"""A LaTeX file as tokens, and where among them a formula ends."""

import re
from dataclasses import dataclass

from proofkit.documents.events import FRAME, Source
from proofkit.documents.readers.environments import DISPLAYS, FRAMES
from proofkit.documents.readers.masking import masked
from proofkit.documents.readers.state import State
from proofkit.notation.pending import Token, joined, lex
from proofkit.notation.tokens import Expander

BREAK = r"\par"
LEVELS = {r"\part": 1, r"\chapter": 1, r"\section": 2, r"\subsection": 3, r"\subsubsection": 4, r"\paragraph": 5}
LEVELS |= {r"\subparagraph": 6, r"\frame": FRAME}

# An empty line, or the middle of a run of plain words, which is kept as one token since there are so many.
_WHOLE = re.compile(r"(?P<blank>\n[^\S\n]*\n\s*)|(?<=[^\W\d_] )[^\W\d_]{2}[\w ,.'-]{20,}(?= [^\W\d_])")


@dataclass(frozen=True)
class Lexed:
    """In the tokens an empty line is `\\par`."""

    source: Source
    tokens: list[Token]
    directives: list[tuple[int, str]]

    @classmethod
    def of(cls, source: Source) -> Lexed:
        text, directives = masked(source.text)
        tokens, done = list[Token](), 0
        for found in _WHOLE.finditer(text):
            tokens += lex(text, done, found.start())
            tokens.append(Token(BREAK if found["blank"] else found[0], found.start(), 0, done := found.end()))
        return cls(source, tokens + lex(text, done), directives)


def as_formula(tokens: list[Token]) -> tuple[Token, ...]:
    found: list[Token] = []
    for token in tokens:
        if len(token.text) > 20 and token.text[0] != "\\":
            spread = enumerate(token.text, token.offset)
            found += [token._replace(text=text) if token.depth else Token(text, at, 0, at + 1) for at, text in spread]
        else:
            found.append(token._replace(text=" ") if token.text == BREAK else token)
    return tuple(found)


class Bodies:
    """A closer is `$`, `$$`, `\\)`, `\\]`, or the name of an environment."""

    def __init__(self, expander: Expander, state: State) -> None:
        self._expander = expander
        self._pending = expander.pending
        self._state = state

    def take(self, closer: str) -> tuple[list[Token], int | None]:
        """The tokens up to `closer`, and its end unless something that cannot be in a formula comes first."""
        body: list[Token] = []
        stack, depth = self._pending.stack, 0
        while stack:
            token = stack.pop()
            text = token.text
            depth += (text == "{") - (text == "}")
            if text[0] in "\\$":
                self._pending.end = token.end
                if (depth <= 0 or closer != "$") and self._closes(token, closer):
                    return body, self._pending.end
                if self._unwrap(token):
                    continue
                if self._interrupts(token, closer):
                    stack.append(token)
                    break
            body.append(token)
        return body, None

    def skip(self, environment: str) -> None:
        while self._pending.stack and not self._closes(self._pending.stack.pop(), environment):
            pass

    def doubles(self) -> bool:
        """Whether the dollar that has just been taken has another right after it, which is then taken too."""
        stack = self._pending.stack
        return bool(stack) and stack[-1].text == "$" and self._pending.accept("$")

    def _next_name(self) -> str:
        """Of the environment whose `\\begin` or `\\end` has just been taken."""
        found = re.match(r"\{([^{}]*)\}", joined(self._pending.stack[:-40:-1]))
        return found[1].strip() if found else ""

    def _closes(self, token: Token, closer: str) -> bool:
        if token.text == r"\end":
            return self._next_name() == closer and bool(self._pending.argument(token))
        if closer == "$$" and token.text == "$":
            return self.doubles()
        return token.text == closer and closer[0] in "$\\"

    def _interrupts(self, token: Token, closer: str) -> bool:
        if token.text in (r"\begin", r"\end"):
            name = self._next_name()
            return name in (closer, "document") or bool(self._state.kind(name) or FRAMES.fullmatch(name))
        if token.text == BREAK:
            return closer in ("$", "$$", r"\)")
        reopens = token.text == r"\[" or (token.text, closer) == (r"\(", r"\)")
        return (reopens or token.text in LEVELS) and self._state.table.get(token.text) is None

    def _unwrap(self, token: Token) -> bool:
        """Expand a macro that closes a display, such as `\\ee`. Others are expanded with their formula."""
        name = f"{token.text}{{{self._next_name()}}}" if token.text == r"\end" else token.text
        return self._may_close(name, 2) and self._expander.run(token)

    def _may_close(self, name: str, depth: int) -> bool:
        macro = self._state.table.get(name)
        if macro is None or len(macro.body) > 40:
            return False
        body = "".join(macro.body)
        closed = re.findall(r"\\end ?\{([^{}]*)\}", body)
        if r"\]" in macro.body or "$$" in body or any(map(DISPLAYS.fullmatch, closed)):
            return True
        return depth > 0 and any(self._may_close(piece, depth - 1) for piece in set(macro.body) if piece[0] == "\\")
