"""Items to a tree, by precedence. Where notation is ambiguous the usual reading is taken, and the guess is noted."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from proofkit.errors import ReadError
from proofkit.informal import binders, factors
from proofkit.informal.cursor import Cursor, Shared, split, unbraced
from proofkit.informal.habits import Calls
from proofkit.informal.items import Item, items, spelled
from proofkit.informal.tree import DOTS, Expr, conjoined, joined, node
from proofkit.notation.cursor import MAX_DEPTH
from proofkit.notation.lexicon import commands

ORDERS = frozenset({"<", ">", r"\le", r"\ge"})
VAGUE = commands("approx sim simeq cong asymp lesssim gtrsim ll gg propto equiv to gets mapsto perp")
_RELATIONS = ORDERS | VAGUE | {"=", ":=", "=:"} | commands("ne in notin ni subset supset subsetneq doteq")
_RELATIONS |= commands("prec preceq succ succeq nleq ngeq")
_LOGIC = {r"\iff": 1, r"\implies": 2, r"\Leftarrow": 2, r"\impliedby": 2, r"\lor": 3, r"\land": 4}
_LOGIC_WORDS = {"iff": r"\iff", "implies": r"\implies", "or": r"\lor", "and": r"\land", "且": r"\land", "或": r"\lor"}
_SET_OPERATORS = commands("cup cap setminus oplus triangle")
_TIMES = (r"\cdot", r"\times", "*")
_OTHER_PRODUCTS = commands("circ odot otimes bmod mod")


class Parsed(NamedTuple):
    tree: Expr
    guesses: tuple[str, ...]
    vague: tuple[str, ...]


_items = lru_cache(maxsize=4096)(items)


@lru_cache(maxsize=8192)
def parse(text: str, calls: Calls) -> Parsed:
    """Raises ReadError."""
    run = list(_items(text))
    while run and run[-1].is_sign(".", ",", ";"):
        run.pop()
    shared = Shared(text, calls)
    try:
        tree = _ungrouped(Parser(run, shared).statement(run))
    except RecursionError:
        raise ReadError("this is nested too deeply; simplify it", text) from None
    return Parsed(tree, tuple(shared.guesses), tuple(shared.vague))


def _ungrouped(tree: Expr) -> Expr:
    """Brackets matter only to how far a binder reaches."""
    return _ungrouped(tree.args[0]) if tree.kind == "group" else tree.having(*map(_ungrouped, tree.args))


class Parser(Cursor):
    def whole(self, run: Sequence[Item]) -> Expr:
        """The run as one formula."""
        inner = Parser(unbraced(run), self.shared)
        tree = inner.formula()
        if inner.accept(r"\choose", r"\over"):
            tree = node("binom" if inner.run[inner.at - 1].text == r"\choose" else "div", tree, inner.formula())
        if not inner.is_done:
            raise inner.error("the end of the formula")
        return tree

    def part(self, run: Sequence[Item]) -> Expr:
        """The same for a run that is well delimited, which is opaque if it has no meaning."""
        if not run:
            raise self.error("something in the brackets")
        return self.attempt(lambda: self.whole(run)) or self.opaque([Item("group", "()", 0, tuple(run))])

    def statement(self, run: Sequence[Item]) -> Expr:
        """Propositions with commas between them. `a, b > 0` says the same of both letters."""
        if any(item.is_sign(r"\forall", r"\exists") for item in run):
            return self.whole(run)
        props: list[Expr] = []
        subjects: list[Expr] = []
        for tree in map(self.whole, split(run, ",")):
            if not tree.is_proposition:
                subjects.append(tree)
                continue
            if subjects and tree.kind != "relation":
                break
            props += [*(tree.having(each, *tree.args[1:]) for each in subjects if each != DOTS), tree]
            subjects = []
        return conjoined(props) if props and not subjects else self.whole(run)

    def formula(self, above: int = 0) -> Expr:
        left = self.negation()
        while True:
            sign = _LOGIC_WORDS.get(self.item.text, "") if self.item.kind == "text" else self.item.text
            level = _LOGIC.get(sign, 0)
            if level <= above:
                return left
            self.take()
            right = self.formula(level - (sign == r"\implies"))
            if sign in (r"\Leftarrow", r"\impliedby"):
                sign, left, right = r"\implies", right, left
            left = node("logic", left, right, text=sign)

    def negation(self) -> Expr:
        if self.accept(r"\neg"):
            return node("not", self.negation())
        if self.item.is_sign(r"\forall", r"\exists"):
            return binders.quantifier(self)
        left, links = self.sets(), []
        while self.item.is_sign(*_RELATIONS):
            sign = self.take().text
            if sign in VAGUE:
                self.shared.vague.append(sign)
            if self.scripts() != ((), ()):
                self.shared.vague.append(f"a qualified {sign}")
            right = self.sets()
            links.append(node("relation", left, right, text=sign))
            left = right
        return conjoined(links) if links else left

    def sets(self) -> Expr:
        left = self.sum()
        while self.item.is_sign(*_SET_OPERATORS):
            sign = self.take().text
            left = node("operation", left, self.sum(), text=sign)
        return left

    def sum(self) -> Expr:
        start, terms = self.at, [self.signed()]
        while self.item.is_sign("+", "-", r"\pm", r"\mp"):
            terms.append(self.signed())
            if len(terms) > MAX_DEPTH:
                raise ReadError(f"a sum may have at most {MAX_DEPTH} terms; use `\\sum`", self.shared.source)
        if len(terms) > 1 and any(DOTS in (term, *term.args[:1]) for term in terms):
            return binders.dotted(self, "sum", terms, start)
        return binders.summed(self, terms)

    def signed(self) -> Expr:
        is_negative = False
        while self.item.is_sign("+", "-", r"\pm", r"\mp"):
            sign = self.take().text
            is_negative ^= sign == "-"
            self.shared.vague += [sign] if len(sign) > 1 else []
        return node("neg", self.term()) if is_negative else self.term()

    def term(self) -> Expr:
        start, parts = self.at, self.product()
        while self.item.is_sign(*_TIMES, "/", r"\div", *_OTHER_PRODUCTS):
            sign = self.take().text
            is_negative = self.accept("-")
            right = self.product()
            right[0] = node("neg", right[0]) if is_negative else right[0]
            if sign in _TIMES:
                parts += right
            elif sign in _OTHER_PRODUCTS:
                parts = [node("operation", joined("mul", parts), joined("mul", right), text=sign)]
            else:
                parts = self.divided(parts, right)
        if len(parts) > MAX_DEPTH:
            raise ReadError(f"a product may have at most {MAX_DEPTH} factors; use `\\prod`", self.shared.source)
        return binders.dotted(self, "prod", parts, start) if DOTS in parts and parts[1:] else joined("mul", parts)

    def divided(self, top: list[Expr], right: list[Expr]) -> list[Expr]:
        """`a/bc` is a/(bc), but `1/n \\sum …` and `1/2 (a+b)` mean the opposite."""
        is_half = top[-1].kind == right[0].kind == "number"
        ends = ("bind", "mean", "function", *(("group", "norm", "bars") if is_half else ()))
        cores = (part.args[0] if part.kind == "power" else part for part in right[1:])
        length = next((k for k, core in enumerate(cores, 1) if core.kind in ends), len(right))
        if len(right) > 1:
            self.guess("where a divisor ends")
        return [node("div", joined("mul", top), joined("mul", right[:length])), *right[length:]]

    def product(self) -> list[Expr]:
        """Factors that stand side by side."""
        start, parts = self.at, [factors.factor(self)]
        while True:
            if self.item.is_sign("|") and self.ahead().is_sign("_"):  # an evaluation, or a restriction
                self.take()
                parts = [binders.evaluated(self, joined("mul", parts), *self.scripts()) or self.since(start)]
            elif self.item.is_sign("|", r"\|"):
                if (fenced := self.attempt(lambda: factors.factor(self))) is None:
                    return parts
                parts.append(fenced)
            elif factors.starts(self):
                if self.item.kind == "number" and parts[-1].kind in ("number", "symbol"):
                    self.guess(f"whether `{self.item.text}` is a factor")
                if parts[-1].kind == "number" and self.item.is_sign(r"\frac") and self.is_numeral_fraction():
                    self.guess("whether a number and a fraction are multiplied")
                parts.append(factors.factor(self))
            else:
                return parts

    def is_numeral_fraction(self) -> bool:
        return (spelled(self.ahead().inner) + spelled(self.ahead(2).inner)).isdigit()
