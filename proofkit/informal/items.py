"""Tokens to nested items: brackets are paired, fonts are folded into names, and what only decorates is dropped."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofkit.errors import ReadError
from proofkit.notation.cursor import MAX_NESTING
from proofkit.notation.lexicon import (
    ACCENTS,
    BRACKETS,
    LETTERS,
    MAX_DIGITS,
    SIDED,
    SIDED_BARS,
    SIZES,
    SPACES,
    STANDARD,
    commands,
    spellings,
)
from proofkit.notation.tokens import tokenize

_SPELLINGS = STANDARD | spellings(
    {
        r"\mathbf": r"\boldsymbol \bm \pmb \bold \symbf \mathbfit",
        r"\mathrm": r"\mathsf \mathit \mathtt \operatorname \mathnormal",
        r"\to": r"\rightarrow \longrightarrow → \xrightarrow",
        r"\gets": r"\leftarrow ←",
        r"\top": r"\T \transpose ⊤",
        r"\dots": r"\dotsm \dotso \hdots \mathellipsis ⋯",
        r"\cdot": r"\bullet \centerdot",
        r"\preceq": r"\preccurlyeq",
        r"\succeq": r"\succcurlyeq",
        r"\approx": r"≈ \thickapprox",
        r"\cap": r"\sqcap",
        r"\partial": "∂",
        r"\nabla": "∇",
        r"\int": "∫",
        r"\pm": "±",
        r"\epsilon": "ϵ",
        ",": "，",
        "*": r"∗ \star",
        "|": "∣",
    }
)
_SWITCHES = spellings({r"\mathrm": r"\rm \sf \tt \it", r"\mathbf": r"\bf \boldmath", r"\mathcal": r"\cal"})
_FONTS = commands("mathcal mathbb mathbf mathrm mathfrak")
_ACCENTS = ACCENTS | commands("overrightarrow acute grave mathring")
_SILENT = {" ", "&", "$"} | commands(
    "! displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag xspace allowbreak "
    "checkmark normalsize small footnotesize scriptsize tiny large Large relax hfill strut mathstrut protect"
)
_DROPPING = commands("label tag hspace phantom vphantom hphantom color textcolor colorbox cancelto raisebox scalebox")
_TRANSPARENT = commands(
    "mathop mathbin mathrel mathord ensuremath boxed fbox smash mathclap mathllap mathrlap cancel bcancel xcancel "
    "substack alert"
)
_CLOSERS = {
    **{opener: (closer,) for opener, closer in (BRACKETS | SIDED_BARS).items()},
    **dict.fromkeys("([", (")", "]")),
    "{": ("}",),
    r"\llbracket": (r"\rrbracket",),
}
_CLOSING = {closer for closers in _CLOSERS.values() for closer in closers}
_FLAT = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}
_PAIRS = {":=": ":=", "=:": "=:", "<=": r"\le", ">=": r"\ge", r"\not=": r"\ne", r"\not\in": r"\notin"}
_NUMBER_SETS = commands("R N Z")  # KaTeX has these built in
_EXTRA_LETTERS = commands("Re Im hbar imath jmath aleph wp varkappa varGamma varDelta varPhi varPsi varOmega varTheta")
# Names that authors type with no backslash. Any other run of letters is a product, unless it reads as a word.
_BARE = re.compile(
    r"arg(max|min)|exp|log|ln|max|min|sup|inf|tanh|cosh|sinh|sin|cos|tan|lim|sgn|det|[Vv]ar|[Cc]ov|Pr|[Tt]r"
)
_WORD = re.compile(r"(?!(d[a-z])+$)(?=.*[aeiou])(?![ijklmn]+$)[A-Za-z][a-z]{3,}")
_SHORT_WORD = re.compile(r"(?=.*[aeiou])[A-Za-w]([a-w][^fghpqxyz]|ff)")  # `dom` and `aff`, but not the product `abf`


class Item(NamedTuple):
    kind: str  # name, number, word (upright), text, sign, group or environment
    text: str  # of a group, its two brackets
    offset: int
    inner: tuple[Item, ...] = ()
    spaced: bool = False  # whether visible space comes before it

    def is_sign(self, *texts: str) -> bool:
        return self.kind == "sign" and self.text in texts

    def is_group(self, *texts: str) -> bool:
        return self.kind == "group" and self.text in texts


def items(text: str) -> tuple[Item, ...]:
    """Raises ReadError if the brackets do not pair."""
    return _Pairer(text).whole()


def spelled(run: Sequence[Item]) -> str:
    """LaTeX for the items, the same however they were spaced or their brackets sized."""
    pieces = []
    for item in run:
        if item.kind == "group":
            opener, closer = re.findall(r"\\[A-Za-z]+|\\?.", item.text)
            pieces += [opener, spelled(item.inner), closer]
        elif item.kind == "environment":
            pieces += [rf"\begin{{{item.text}}}", spelled(item.inner), rf"\end{{{item.text}}}"]
        else:
            pieces.append({"word": r"\mathrm{%s}", "text": r"\text{%s}"}.get(item.kind, "%s") % item.text)
    return re.sub(r"(\\[A-Za-z]+)\0(?=[A-Za-z])", r"\1 ", "\0".join(pieces)).replace("\0", "")


def names(run: Sequence[Item]) -> Iterator[str]:
    for at, item in enumerate(run):
        if item.kind == "name":
            yield item.text
            marks = spelled(run[at + 1 : at + 3])
            if mark := re.match(r"'|\^\{?(\*|\\prime)", marks):
                yield item.text + ("^*" if mark[1] == "*" else "'")
        yield from names(item.inner)


class _Pairer:
    def __init__(self, source: str) -> None:
        tokens = tokenize(source)
        self.source = source
        self.raw = [token.text for token in tokens] + [""]
        self.texts = [_SPELLINGS.get(text, text) for text in self.raw]
        self.texts = [_SPELLINGS.get(text, text) for text in self.texts]
        if r"\epsilon" not in self.texts:  # the two are one letter, unless a formula has both
            self.texts = [r"\epsilon" if text == r"\varepsilon" else text for text in self.texts]
        self.offsets = [token.offset for token in tokens] + [len(source)]
        self.at = self.depth = 0
        self.environments = 0

    def error(self, reason: str, offset: int) -> ReadError:
        return ReadError(reason, self.source, offset)

    def whole(self) -> tuple[Item, ...]:
        run, closer = self.run()
        if closer:
            raise self.error(f"this `{closer}` closes nothing; remove it or open it", self.offsets[self.at - 1])
        return run

    def skip_blanks(self) -> None:
        while self.texts[self.at] == " ":
            self.at += 1

    def sign(self) -> str:
        """The next token. A sized delimiter is the bracket that it stands for."""
        text = self.texts[self.at]
        self.at += bool(text)
        if text not in SIZES:
            return text
        self.skip_blanks()
        delimiter = self.sign()
        if delimiter == "." or not text.endswith(("left", "right", "l", "r")):
            return " " if delimiter == "." else delimiter
        return SIDED.get(delimiter, (delimiter, delimiter))[text.endswith(("right", "r"))]

    def run(self, bar: str = "") -> tuple[tuple[Item, ...], str]:
        """The items up to a closing bracket, and that bracket. `bar` is the sided bar that is open, if any."""
        found: list[Item] = []
        spaced, offset = False, self.offsets[self.at]
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"the formula is nested more than {MAX_NESTING} deep; name a part", offset)
        while True:
            offset = self.offsets[self.at]
            text = self.sign()
            if text in _FLAT and text[1] == "r" and text != bar:
                text = _FLAT[text]
            if not text or text in _CLOSING or text == r"\end":
                self.depth -= 1
                return tuple(found), text
            if text in SPACES:
                spaced = True
            elif text in _SWITCHES:
                rest, closer = self.run(bar)
                self.depth -= 1
                return (*found, *_styled(_SWITCHES[text], rest, offset)), closer
            elif new := self.item(text, offset):
                found += [new[0]._replace(spaced=spaced), *new[1:]]
                spaced = False

    def argument(self, offset: int) -> tuple[Item, ...]:
        """What TeX takes as one argument."""
        self.skip_blanks()
        text = self.sign()
        if not text or text in _CLOSING:
            raise self.error("an argument is missing here; add it in braces", offset)
        if text.isascii() and text.isalnum():
            return (Item("number" if text.isdigit() else "name", text, offset),)
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"the formula is nested more than {MAX_NESTING} deep; name a part", offset)
        found = tuple(self.item(text, offset))
        self.depth -= 1
        return found[0].inner if text == "{" else found

    def verbatim(self, offset: int) -> str:
        """An argument that is text, so that its brackets need not pair."""
        self.skip_blanks()
        start, depth = self.at, 0
        while self.raw[self.at]:
            depth += (self.raw[self.at] == "{") - (self.raw[self.at] == "}")
            self.at += 1
            if depth <= 0:
                return "".join(self.raw[start : self.at]).removeprefix("{").removesuffix("}")
        raise self.error("this `{` is never closed; add `}`", offset)

    def item(self, text: str, offset: int) -> Sequence[Item]:
        if text == "&" and self.environments:
            return [Item("sign", text, offset)]
        if text in _SILENT or text in _TRANSPARENT or (text == r"\\" and self.depth == 1):
            return []
        if text in _DROPPING:
            self.at += self.texts[self.at] == "*"
            self.verbatim(offset)
            return []
        if text in _CLOSERS:
            return self.group(text, offset)
        if text in ("^", "_"):
            return [Item("sign", text, offset), Item("group", "{}", offset, self.argument(offset))]
        if text in (r"\frac", r"\binom"):
            parts = [Item("group", "{}", offset, self.argument(offset)) for _ in range(2)]
            return [Item("sign", text, offset), *parts]
        if text in _FONTS or text in _ACCENTS:
            self.at += self.texts[self.at] == "*"
            return _styled(text, self.argument(offset), offset)
        if text in (r"\underbrace", r"\overbrace", r"\underbracket", r"\overbracket"):
            return self.braced(offset)
        if text in (r"\underset", r"\overset", r"\stackrel"):
            script, base = Item("group", "{}", offset, self.argument(offset)), self.argument(offset)
            return [*base, Item("sign", "_" if text == r"\underset" else "^", offset), script]
        if text == r"\text":
            return self.words(offset)
        if text == r"\begin":
            return [self.environment(offset)]
        return [self.simple(text, offset)]

    def simple(self, text: str, offset: int) -> Item:
        if text.isascii() and text.isalpha():
            return self.letters(text, offset)
        if text in _NUMBER_SETS:
            return Item("name", rf"\mathbb{{{text[1]}}}", offset)
        if text in LETTERS or text in _EXTRA_LETTERS:
            return Item("name", text, offset)
        if digits := re.match(r"\d+(?:(?:\\,|\{,\})\d{3}(?!\d))*(?:\.\d+)?|\.\d+", self.source[offset:], re.ASCII):
            if len(digits[0]) > MAX_DIGITS:
                raise self.error(f"a number may have at most {MAX_DIGITS} digits; write it with a power", offset)
            while self.offsets[self.at] < offset + digits.end():
                self.at += 1
            return Item("number", re.sub(r"[^\d.]", "", digits[0]), offset)
        if text == "." and self.texts[self.at] == ".":
            while self.texts[self.at] == ".":
                self.at += 1
            return Item("sign", r"\dots", offset)
        if text == r"\not":
            self.skip_blanks()
        if text + self.texts[self.at] in _PAIRS:
            return Item("sign", _PAIRS[text + self.sign()], offset)
        return Item("text" if text.isalpha() else "sign", text, offset)

    def letters(self, first: str, offset: int) -> Item:
        """One letter, or the word that it begins."""
        follows = self.at > 1 and self.raw[self.at - 2].isalpha() and self.raw[self.at - 3] not in ("^", "_")
        run = re.match(r"[A-Za-z]+", self.source[offset:])
        word = run[0] if run and not follows else first
        is_called = re.match(r"(_\w)?(\\left)?\([^-+()]*[(,)]", self.source[offset + len(word) :])
        is_name = is_called and (word.isupper() or _SHORT_WORD.fullmatch(word))
        if len(word) > 1 and (_BARE.fullmatch(word) or _WORD.fullmatch(word) or is_name):
            self.at += len(word) - 1
            return Item("word", word, offset)
        return Item("name", first, offset)

    def group(self, opener: str, offset: int) -> Sequence[Item]:
        start = self.at
        inner, closer = self.run(_CLOSERS[opener][0])
        if closer in _CLOSERS[opener]:
            return [Item("group", opener + closer, offset, inner)]
        is_cases = opener == r"\{" and inner and inner[0].kind == "environment"
        if opener not in _FLAT and not is_cases:
            ending = f"is closed by `{closer}`; make them match" if closer else "is never closed; close it"
            raise self.error(f"this `{opener}` {ending}", offset)
        if is_cases:
            self.at -= bool(closer)
            return [inner[0]._replace(text="cases"), *inner[1:]]
        self.at = start
        self.texts[start - 1] = _FLAT[opener]  # so that no enclosing bar makes it be tried again
        self.texts[start - 2] = " " if self.texts[start - 2] in SIZES else self.texts[start - 2]
        return [Item("sign", _FLAT[opener], offset)]

    def braced(self, offset: int) -> Sequence[Item]:
        """A part with a caption under or over it. Its braces do not show, so they group nothing."""
        inner = self.argument(offset)
        self.skip_blanks()
        if self.texts[self.at] in ("_", "^"):
            self.at += 1
            if self.verbatim(offset) in (r"\text", r"\mathrm", r"\substack"):
                self.verbatim(offset)
        return [Item("group", "{}", offset, inner)]

    def words(self, offset: int) -> Sequence[Item]:
        content = " ".join(self.verbatim(offset).replace("~", " ").split())
        if re.fullmatch(r"[A-Za-z]", content):
            return _styled(r"\mathrm", [Item("name", content, offset)], offset)
        return [Item("text", content, offset)] if content else []

    def environment(self, offset: int) -> Item:
        name = self.verbatim(offset)
        if name in ("array", "subarray", "alignedat"):
            self.verbatim(offset)
        self.environments += 1
        inner, closer = self.run()
        self.environments -= 1
        if closer != r"\end":
            raise self.error(f"a bracket in this `{name}` does not pair, or it is never ended; mend it", offset)
        self.verbatim(offset)
        return Item("environment", name, offset, inner)


def _styled(style: str, run: Sequence[Item], offset: int) -> Sequence[Item]:
    """The items in a font or under an accent. Scripts keep their own font."""
    while len(run) == 1 and run[0].is_group("{}"):
        run = run[0].inner
    if style in _ACCENTS:
        is_one = len(run) > 0 and run[0].kind in ("name", "word")
        if is_one and all(item.is_sign("^", "_", "'") or item.is_group("{}") for item in run[1:]):
            return [Item("name", f"{style}{{{spelled(run[:1])}}}", offset), *run[1:]]
        return [Item("sign", style, offset), Item("group", "{}", offset, tuple(run))]
    length = next(
        (k for k, item in enumerate(run) if not (item.kind in ("name", "word") and item.text.isalpha())), None
    )
    word = "".join(item.text for item in run[:length])
    if len(word) > 1 and (style == r"\mathrm" or len(word) > 3 or word in ("Pr", "Var", "Cov", "KL")):
        return [Item("word", word, offset), *_styled(style, run[length:] if length else (), offset)]
    return [_in_font(style, item) for item in run]


def _in_font(style: str, item: Item) -> Item:
    if item.kind == "number" and item.text == "1" and style in (r"\mathbb", r"\mathbf"):
        return item._replace(kind="name", text=f"{style}{{1}}")
    if item.kind != "name" or (style == r"\mathrm" and (item.text in tuple("de") or not item.text.isalpha())):
        return item
    return item._replace(text=f"{style}{{{item.text}}}")
