"""The parser's place in a formula, and the limits that it keeps."""

from collections.abc import Callable

from proofkit.errors import ReadError
from proofkit.notation.lexicon import Word
from proofkit.notation.tree import Node

MAX_NESTING = 40  # brackets, arguments and binders inside each other
MAX_DEPTH = 120  # of the tree, where each term of a sum or product is one level
_MAX_RETRIES = 500

_REMEDIES = {
    r"\infty": "infinity is read only as the upper limit of a sum or the end of an interval",
    r"\mid": "conditioning is not read yet; make the condition a free variable",
    r"\int": "integrals are not read yet",
    r"\lim": "limits are not read yet",
    r"\partial": "write a derivative as `\\frac{d}{dx}(…)`",
    r"\nabla": "gradients are not read yet; give the gradient a name",
    r"\approx": "`\\approx` states nothing exact; use `=` or a bound",
    r"\pm": "`\\pm` stands for two formulas; write each",
}


class Cursor:
    def __init__(self, words: list[Word], source: str) -> None:
        self.words = [*words, Word("", len(source.rstrip()))]
        self.source = source
        self.at = 0
        self.word = self.words[0]
        self.sign = self._sign()
        self.nesting = 0
        self.retries = 0
        self.closer = ""  # of the innermost open bracket, which decides whether a bar opens or closes

    def _sign(self) -> str:
        return "?" if self.word.kind else self.word.text

    def move(self, at: int) -> None:
        self.at = min(at, len(self.words) - 1)
        self.word = self.words[self.at]
        self.sign = self._sign()

    def ahead(self, by: int = 1) -> str:
        return self.words[min(self.at + by, len(self.words) - 1)].text

    def take(self) -> Word:
        word = self.word
        self.move(self.at + 1)
        return word

    def accept(self, sign: str) -> bool:
        found = self.sign == sign
        if found:
            self.take()
        return found

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected(f"`{sign}`")

    def error(self, reason: str, at: Node | Word | None = None) -> ReadError:
        return ReadError(reason, self.source, (at or self.word).offset)

    def unexpected(self, wanted: str) -> ReadError:
        text = self.word.text
        if text in _REMEDIES:
            return self.error(_REMEDIES[text])
        if not text:
            return self.error(f"the formula ends where {wanted} should follow; complete it")
        if self.word.kind == "text":
            return self.error(f"the words `{text}` are not understood here; say it in symbols or remove them")
        hint = "; define it if it is a macro, or else see the notation that is read" if text[1:].isalpha() else ""
        return self.error(f"expected {wanted}, not `{text}`{hint}")

    def nested(self, parse: Callable[[], Node], closer: str | None = None) -> Node:
        outer = self.closer
        self.nesting += 1
        self.closer = outer if closer is None else closer
        try:
            if self.nesting > MAX_NESTING:
                raise self.error(f"the formula is nested more than {MAX_NESTING} deep; name a part with `let`")
            return self.bounded(parse())
        finally:
            self.nesting -= 1
            self.closer = outer

    def bounded(self, node: Node) -> Node:
        if node.depth > MAX_DEPTH or len(node.args) > MAX_DEPTH:
            raise self.error(f"more than {MAX_DEPTH} operations are chained here; name a part with `let`", node)
        return node

    def attempt(self, parse: Callable[[], Node | None]) -> Node | None:
        """What `parse` reads, or None with nothing consumed."""
        if self.retries > _MAX_RETRIES:
            raise self.error("the brackets can be paired in too many ways; use `\\lvert` and `\\rvert`")
        start, words = self.at, list(self.words)
        try:
            node = parse()
        except ReadError:
            node = None
        if node is None:
            self.retries += 1
            self.words = words
            self.move(start)
        return node

    def split_digit(self) -> bool:
        """Make the first digit a word of its own, as TeX does in `\\frac12`."""
        word = self.word
        if word.kind != "number" or len(word.text) == 1:
            return False
        if "." in word.text[:2]:
            raise self.error("without braces TeX takes only the first character of this number; add them")
        rest = word._replace(text=word.text[1:], offset=word.offset + 1)
        self.words[self.at : self.at + 1] = [word._replace(text=word.text[0]), rest]
        self.move(self.at)
        return True
