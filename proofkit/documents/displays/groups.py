"""Finding the groups and arguments in a list of tokens, each in constant time."""

from collections.abc import Sequence

from proofkit.documents.texts import spell
from proofkit.notation import Token


class Groups:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.texts = [*(token.text for token in tokens), ""]
        self.partner: dict[int, int] = {}  # of each brace that has one, and of each `\begin` and `\end`
        opened: dict[str, list[int]] = {"}": [], r"\end": []}
        for at, text in enumerate(self.texts):
            if text in ("{", r"\begin"):
                opened["}" if text == "{" else r"\end"].append(at)
            elif opened.get(text):
                self.partner[at] = opened[text].pop()
                self.partner[self.partner[at]] = at

    def text(self, at: int) -> str:
        return self.texts[at] if 0 <= at < len(self.texts) else ""

    def next(self, at: int) -> int:
        """The first place from `at` on that holds no plain space."""
        while self.text(at) == " ":
            at += 1
        return min(at, len(self.tokens))

    def previous(self, at: int) -> int:
        at -= 1
        while self.text(at) == " ":
            at -= 1
        return at

    def argument(self, at: int) -> tuple[int, int, int]:
        """Where the content of the argument at `at` starts and ends, and the place after it."""
        at = self.next(at)
        if self.text(at) == "{" and at in self.partner:
            return at + 1, self.partner[at], self.partner[at] + 1
        end = at + (self.text(at) not in ("", "}"))
        return at, end, end

    def content(self, at: int) -> str:
        start, end, _ = self.argument(at)
        return spell(self.tokens[start : min(end, start + 400)])

    def after(self, at: int, count: int = 1) -> int:
        for _ in range(count):
            at = self.argument(at)[2]
        return at

    def option(self, at: int, brackets: str = "[]") -> tuple[str, int]:
        """The short optional argument at `at`, if there is one, and the place after it."""
        start = self.next(at)
        if self.text(start) != brackets[0] or brackets[1] not in (ahead := self.texts[start : start + 60]):
            return "", at
        end = start + ahead.index(brackets[1])
        return spell(self.tokens[start + 1 : end]), end + 1
