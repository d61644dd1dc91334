"""The sums, terms and factors of a formula, each with its place in the author's text.

It knows nothing of meaning and refuses nothing. Every text that is made with its help goes back to the reader.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from proofkit.notation.lexicon import ACCENTS, BRACKETS, FONTS, FRACTIONS, LETTERS, SIDED_BARS, SIZES, TEXTS, variants
from proofkit.notation.pending import Token, commands
from proofkit.notation.tokens import tokenize

AT_MOST, AT_LEAST = variants(r"\le"), variants(r"\ge")
RELATIONS = AT_MOST | AT_LEAST | variants("<", ">", "=", r"\ne")
TIMES = variants(r"\cdot", r"\times", "*")
BINDERS = variants(*commands("sum prod sup inf max min int bigcup bigcap"))
_SEPARATORS = RELATIONS | variants(",", ":", ";", *commands("in sim mid land lor implies iff"))
_SIGNS = variants("+", "-")
_BARS = variants("|", r"\|")
_OPENERS = variants("{", *BRACKETS, *SIDED_BARS)
_CLOSERS = variants("}", *BRACKETS.values(), *SIDED_BARS.values())
_SIZES = {size for size in SIZES if not size.endswith(("middle", "m"))}
_SILENT = commands(", ; : ! quad qquad displaystyle textstyle limits nolimits") | {" ", "\\ ", "~", "&"}
_WORDS = variants(*FONTS, *ACCENTS) | TEXTS
_ARITY = dict.fromkeys(FRACTIONS | variants(r"\binom"), 2) | {r"\sqrt": 1}
_DEEPEST = 60


@dataclass(eq=False)
class Factor:
    kind: str  # "number", "letter", "bracket" or "other"
    head: str  # the text up to its first group
    start: int
    core_end: int = 0  # before its scripts
    end: int = 0
    groups: list[Group] = field(default_factory=list)  # what its brackets hold, or its arguments
    sub: Group | None = None
    sup: Group | None = None
    raised: tuple[int, int] = (0, 0)  # the superscript with its `^`

    @property
    def children(self) -> list[Group]:
        return [*self.groups, *filter(None, (self.sub, self.sup))]


@dataclass(eq=False)
class Summand:
    sign: Token | None
    factors: list[Factor]

    @property
    def body(self) -> int:
        return self.factors[0].start

    @property
    def start(self) -> int:
        return self.sign.offset if self.sign else self.body

    @property
    def end(self) -> int:
        return self.factors[-1].end

    @property
    def is_negative(self) -> bool:
        return self.sign is not None and self.sign.text != "+"


@dataclass(eq=False)
class Sum:
    terms: list[Summand]
    role: str  # "side", "part", "power", or "index" anywhere in a subscript or a limit

    @property
    def start(self) -> int:
        return self.terms[0].start

    @property
    def end(self) -> int:
        return self.terms[-1].end


@dataclass(eq=False)
class Group:
    """Sums with relations or commas between them. A bare group is an argument of one token, with no braces."""

    sums: list[Sum] = field(default_factory=list)
    separators: list[Token] = field(default_factory=list)
    is_bare: bool = False

    @property
    def term(self) -> Summand | None:
        """Its only term, if it has no other and no sign."""
        if len(self.sums) == 1 and len(self.sums[0].terms) == 1 and not self.sums[0].terms[0].sign:
            return self.sums[0].terms[0]
        return None

    def walk(self) -> Iterator[Group]:
        yield self
        for each in self.sums:
            for term in each.terms:
                for factor in term.factors:
                    for child in factor.children:
                        yield from child.walk()


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.top = _Reader(text).group("side")
        self.groups = list(self.top.walk())
        self.sums = [each for group in self.groups for each in group.sums]
        self.terms = [term for each in self.sums for term in each.terms]
        self.factors = [factor for term in self.terms for factor in term.factors]

    def source(self, part: Sum | Summand | Factor) -> str:
        return self.text[part.start : part.end]

    @property
    def relations(self) -> list[Token]:
        """The signs of a plain chain, or none if it is some other statement."""
        signs = self.top.separators
        is_chain = len(self.top.sums) == len(signs) + 1 and all(sign.text in RELATIONS for sign in signs)
        return signs if is_chain else []


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [token for token in tokenize(text) if token.text not in _SILENT]
        self._at = self._depth = 0

    def _ahead(self, by: int = 0) -> str:
        return self._tokens[self._at + by].text if self._at + by < len(self._tokens) else ""

    def _delimiter(self) -> str:
        return self._ahead(self._ahead() in _SIZES)

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _take_delimiter(self) -> None:
        self._at = min(len(self._tokens), self._at + 1 + (self._ahead() in _SIZES))

    @property
    def _end(self) -> int:
        last = self._tokens[self._at - 1]
        return last.offset + len(last.text)

    def _closes(self, bar: str, has_factor: bool) -> bool:
        size, sign = self._ahead(), self._delimiter()
        if size in _SIZES and size.endswith(("right", "r", "left", "l")):
            return size.endswith(("right", "r"))
        return sign in _CLOSERS or (sign == bar and has_factor)

    def group(self, role: str, bar: str = "") -> Group:
        group, terms, factors, sign = Group(), list[Summand](), list[Factor](), None
        self._depth += 1
        while True:
            text = self._ahead()
            is_over = not text or (self._depth > 1 and self._closes(bar or "?", bool(factors)))
            follows_operator = bool(factors) and factors[-1].head in (*TIMES, "/")
            if not is_over and text not in _SEPARATORS and (text not in _SIGNS or follows_operator):
                factors.append(self._factor(role))
                continue
            if factors:
                terms.append(Summand(sign, factors))
            factors, sign = [], None
            if not is_over and text in _SIGNS:
                sign = self._take()
                continue
            if terms:
                group.sums.append(Sum(terms, role))
            terms = []
            if is_over:
                self._depth -= 1
                return group
            group.separators.append(self._take())

    def _factor(self, role: str) -> Factor:
        factor = self._atom(role)
        factor.core_end = self._end
        while self._ahead() in ("^", "_", "'", "!"):
            mark = self._take()
            if mark.text == "_":
                factor.sub = self._argument("index")
            elif mark.text == "^":
                factor.sup = self._argument("index" if role == "index" or factor.head in BINDERS else "power")
                factor.raised = mark.offset, self._end
            elif mark.text == "'" and not factor.children:
                factor.head, factor.core_end = factor.head + "'", self._end
        factor.end = self._end
        return factor

    def _atom(self, role: str, is_single: bool = False) -> Factor:
        start, inner = self._tokens[self._at].offset, "index" if role == "index" else "part"
        sign = self._delimiter()
        if (sign in _OPENERS or sign in _BARS) and not is_single and self._depth < _DEEPEST:
            self._take_delimiter()
            group = self.group(inner, sign if sign in _BARS else "")
            if sign not in _BARS or self._delimiter() == sign:
                self._take_delimiter()
            return Factor("bracket", sign, start, groups=[group])
        text = self._take().text
        if text.isdigit() and text.isascii():
            while not is_single and (self._ahead().isdigit() or (self._ahead() == "." and self._ahead(1).isdigit())):
                text += self._take().text
            return Factor("number", text, start)
        if text in _WORDS:
            self._argument("index")
            return Factor("other" if text in TEXTS else "letter", self._text[start : self._end], start)
        factor = Factor("letter" if text in LETTERS or (len(text) == 1 and text.isalpha()) else "other", text, start)
        if text == r"\sqrt" and self._ahead() == "[":
            factor.groups += self._atom("index").groups
        factor.groups += [self._argument(inner) for _ in range(_ARITY.get(text, 0))]
        return factor

    def _argument(self, role: str) -> Group:
        if not self._ahead() or self._ahead() in _CLOSERS or self._depth >= _DEEPEST:
            return Group()
        if self._ahead() == "{":
            self._take()
            group = self.group(role)
            self._take_delimiter()
            return group
        self._depth += 1
        factor = self._atom(role, is_single=True)
        self._depth -= 1
        factor.core_end = factor.end = self._end
        return Group([Sum([Summand(None, [factor])], role)], is_bare=True)
