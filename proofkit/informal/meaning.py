"""Trees to terms. Wherever the author's meaning is not known, the term is the most general that it could be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce

from proofkit.informal import arrays, binding, propositions
from proofkit.informal.arrays import Value, opaque_value, type_of, unknown, valued
from proofkit.informal.chance import OUTCOME, Dependence
from proofkit.informal.habits import Habits
from proofkit.informal.shapes import IDENTITY, MATRIX, NUMBER, Shapes
from proofkit.informal.spelling import spell
from proofkit.informal.tree import Expr, letter
from proofkit.notation.functions import expand
from proofkit.terms import BOOL, REAL, App, Form, Num, Term, Type, Var, app, bind, stem
from proofkit.terms.build import ONE, ZERO, add, div, free_variables, le, neg, sub

_OUTCOMES = Type("'t1")
_DIRECT = {"bars": "abs", "floor": "floor", "ceil": "ceil", "factorial": "factorial", "binom": "binom"}


@dataclass(frozen=True)
class Place:
    """Where a part stands: the variables that are bound there, and the parts whose value is held fixed."""

    bound: Mapping[str, Var] = field(default_factory=dict)
    held: Mapping[Expr, Value] = field(default_factory=dict)

    def binding(self, name: str, variable: Var) -> Place:
        return replace(self, bound={**self.bound, name: variable})


class Meaning:
    """The terms of some formulas that are read together. Those that are only `related` may show what a symbol is."""

    def __init__(self, trees: Sequence[Expr], related: Sequence[Expr], habits: Habits, is_binary: bool) -> None:
        self.trees, self.top = trees, Place()
        self.shapes = Shapes([*trees, *related], habits)
        self.dependence = Dependence(trees, habits)
        self.conventions: dict[Term, str] = {}  # what the notation takes for granted, each with words for it
        self._is_binary = is_binary
        self._names: dict[tuple[str, Type], list[str]] = {}
        parts = [part for tree in trees for part in tree.walk()]
        self._constants = _constants(parts)
        self._sets = {part.args[0] for part in parts if part.kind == "in"}

    def grant(self, prop: Term, words: str = "") -> None:
        """Take it for granted, whatever the values of the bound variables in it."""
        for variable in free_variables([prop]):
            if stem(variable) != variable.name or variable.name.startswith(OUTCOME + "w"):
                prop = bind("forall", variable, None, prop)
        self.conventions.setdefault(prop, words)

    def variable(self, name: str) -> Var:
        """The free variable of that name, or the outcome if it is a coordinate with no name."""
        if name.startswith(OUTCOME):
            return Var(f"{OUTCOME}w{name[1:] and ':'}{name[1:]}", _OUTCOMES)
        return Var(name, type_of(self.shapes.of(letter(name))))

    def number(self, tree: Expr, at: Place) -> Term:
        return arrays.as_shape(self.value(tree, at), NUMBER).at()

    def argument(self, tree: Expr, at: Place) -> Term:
        """In `H(Y | X = x)` the function depends on more than whether X = x."""
        if tree.kind in ("relation", "logic", "not"):
            parts = [self.argument(part, at) for part in tree.args]
            return unknown(rf"\mathrm{{logic}}_{{{tree.text}}}", parts, REAL)
        return self.value(tree, at).term

    def named(self, symbol: Expr, at: Place, result: Type) -> Term:
        """The symbol as an unknown function of all that it is seen or suspected to depend on."""
        if symbol.is_letter and symbol.text in at.bound and at.bound[symbol.text].type == result:
            return at.bound[symbol.text]
        slots = [(slot.kind, item) for slot in symbol.args if slot.kind != "hidden" for item in slot.args]
        hidden = [item.text for slot in symbol.args if slot.kind == "hidden" for item in slot.args]
        arguments = [*(self.argument(item, at) for _, item in slots), *self.silent([symbol.text, *hidden], at)]
        styles = ["call" if kind == "call" else "index" for kind, _ in slots]
        return unknown(self._distinct(symbol, arguments, result), arguments, result, styles)

    def silent(self, letters: Sequence[str], at: Place) -> list[Term]:
        """The bound variables among the letters, and the variables that the others depend on."""
        names = {each for name in letters for each in ([name] if name in at.bound else self.dependence.of(name))}
        return [at.bound.get(name) or self.variable(name) for name in sorted(names)]

    def _distinct(self, symbol: Expr, arguments: Sequence[Term], result: Type) -> str:
        """`p(x | y)` and `p(x, y)` are two functions. Braces tell them apart, and do not show."""
        type_ = reduce(lambda inner, each: Type("function", (each.type, inner)), reversed(arguments), result)
        keys = self._names.setdefault((symbol.text, type_), [symbol.text] if result == type_ else [])
        key = symbol.key + " silent" * (symbol.is_letter and bool(arguments))
        keys += [] if key in keys else [key]
        return "{" * keys.index(key) + symbol.text + "}" * keys.index(key)

    def value(self, tree: Expr, at: Place) -> Value:
        kind, args = tree.kind, tree.args
        if tree in at.held:
            return at.held[tree]
        if kind == "symbol":
            return self._symbol(tree, at)
        if kind in ("bind", "mean", "variance", "derivative") and not tree.is_proposition:
            return binding.value(self, tree, at)
        if kind == "add":
            total = self.value(args[0], at)
            for term in args[1:]:
                operand, combine = (term.args[0], sub) if term.kind == "neg" else (term, add)
                total = arrays.plus(total, self.value(operand, at), combine)
            return total
        if kind == "mul":
            return reduce(arrays.product, [self.value(factor, at) for factor in args])
        if kind == "neg":
            return self.value(args[0], at).map(neg)
        if kind == "div":
            divisor = self.number(args[1], at)
            return self.value(args[0], at).map(lambda term: div(term, divisor))
        if kind == "transpose":
            return arrays.transposed(self.value(args[0], at))
        if kind == "power":
            return self._power(tree, at)
        if kind in ("operation", "tuple", "dots") or (kind == "logic" and not args[0].is_proposition):
            name = rf"\mathrm{{{kind}}}" + f"_{{{tree.text}}}" * bool(tree.text)
            shape = self.shapes.of(tree)
            return valued(unknown(name, [self.argument(arg, at) for arg in args], type_of(shape)), shape)
        return valued(self._scalar(tree, at))

    def _symbol(self, tree: Expr, at: Place) -> Value:
        shape = self.shapes.of(tree)
        if tree.key in self._constants and shape is NUMBER and tree.text not in at.bound:
            return valued(App("pi") if tree.text == r"\pi" else App("exp", (ONE,), Form("e")))
        if shape is MATRIX and IDENTITY.fullmatch(tree.key) and tree.text not in at.bound:
            return Value(MATRIX, None, ONE)
        return valued(self.named(tree, at, type_of(shape)), shape)

    def _power(self, tree: Expr, at: Place) -> Value:
        base, exponent = tree.args
        is_free = base.key == "e" and "e" not in at.bound and not self.shapes.of(base)
        if is_free and ("e" in self._constants or exponent.kind != "number"):
            return valued(App("exp", (self.number(exponent, at),), Form("e")))
        value = self.value(base, at)
        if value.shape is NUMBER:
            return valued(app("pow", value.at(), self.number(exponent, at)))
        if value.shape is MATRIX and exponent.text in ("1", "2", "3"):
            return reduce(arrays.product, [value] * int(exponent.text))
        return opaque_value(r"\mathrm{power}", [value, self.value(exponent, at)], value.shape)

    def _scalar(self, tree: Expr, at: Place) -> Term:
        kind, args = tree.kind, tree.args
        if kind == "number":
            return Num(Fraction(tree.text), Form("decimal" if "." in tree.text else ""))
        if kind == "indicator" or tree.is_proposition:
            event = propositions.event(self, args[0] if kind == "indicator" else tree, at)
            return app("ite", event, ONE, ZERO, form=Form("indicator"))
        if kind == "cases":
            condition = propositions.proposition(self, args[0], at)
            return app("ite", condition, self.number(args[1], at), self.number(args[2], at), form=Form("cases"))
        if kind == "inner":
            return arrays.inner(self.value(args[0], at), self.value(args[1], at))
        if kind == "norm":
            orders = [self.value(order, at) for order in args[1:]]
            return arrays.norm(self.value(args[0], at), "".join(map(spell, args[1:])), orders)
        if kind == "bars" and args[0].kind == "symbol" and (args[0] in self._sets or r"\mathcal" in args[0].text):
            return self._size(args[0], at)
        if kind == "function" and tree.text == "tr":
            sizes = sorted({spell(part) for part in args[0].walk() if IDENTITY.fullmatch(part.key)})
            square = self.value(args[0], at)
            is_product = square.shape is NUMBER and any(map(self.shapes.of, args[0].args))  # such as u^T A v
            return square.at() if is_product else arrays.trace(arrays.as_shape(square, MATRIX), ",".join(sizes))
        return self._operation(tree, [self.number(arg, at) for arg in args])

    def _size(self, members: Expr, at: Place) -> Term:
        for part in (part for tree in self.trees for part in tree.walk()):
            if part.kind == "bind" and part.text == "sum" and part.args[1] == Expr("in", "", (members,)):
                return binding.value(self, part.having(*part.args[:2], Expr("number", "1")), at).at()
        size = unknown(f"|{spell(members)}|", self.silent(sorted(members.letters), at), REAL)
        self.grant(le(ZERO, size))
        return size

    def _operation(self, tree: Expr, values: list[Term]) -> Term:
        if tree.kind in _DIRECT:
            return app(_DIRECT[tree.kind], *values)
        if tree.kind == "extremum":
            return reduce(lambda a, b: app(tree.text, a, b), values)
        if tree.kind == "root":
            return app("pow", values[0], div(ONE, values[1]), form=Form("root")) if values[1:] else app("sqrt", *values)
        values += [Num(2)] if self._is_binary and tree.text == "log" and not values[1:] else []
        if values[1:]:
            return app("div", *(app("log", each) for each in values), form=Form("base"))
        return expand(tree.text, values[0])

    def truth(self, name: str, arguments: Sequence[Expr], at: Place) -> Term:
        return unknown(name, [self.argument(each, at) for each in arguments], BOOL)


def _constants(parts: Sequence[Expr]) -> set[str]:
    """Which of e and π are the numbers, and not an error or a probability."""
    found = set()
    for name in ("e", r"\pi"):
        parents = [part for part in parts if letter(name) in part.args]
        has_numeral = [any(arg.kind == "number" for arg in part.args) for part in parents]
        alone = ("relation", "call", "sub", "bind", "mean", "neg", *(("add", "function") if name != "e" else ()))
        is_variable = any(
            part.kind in alone or (part.kind == "add" and not numeral)
            for part, numeral in zip(parents, has_numeral, strict=True)
        )
        if not is_variable and (name == "e" or any(has_numeral) or any(part.kind == "root" for part in parents)):
            found.add(name)
    return found
