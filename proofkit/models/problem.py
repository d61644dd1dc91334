"""A question put to the checker, compiled: what is made true by construction and what is checked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from flint import fmpq

from proofkit.models import nodes
from proofkit.models.binders import Code, cost
from proofkit.models.enclosed import is_continuous, root_finder
from proofkit.models.evaluate import compile_term
from proofkit.models.model import Indexing, Model, Node, Span
from proofkit.models.patterns import indexed_reads, superset
from proofkit.models.regular import RegularModel
from proofkit.models.sampling import Sampler
from proofkit.models.shapes import shape_of
from proofkit.models.spans import number, spans_of
from proofkit.models.values import Value
from proofkit.terms import REAL, App, Bind, Num, Term, Var, bind, opened, parts, substitute, subterms
from proofkit.terms.build import ONE, ZERO, call, conjuncts, eq, free_variables, le, spine, sub


class Formula(NamedTuple):
    term: Term
    code: Code
    work: int


def formula(term: Term) -> Formula:
    return Formula(term, compile_term(term, report=True), cost(term) + 6)


class Problem:
    def __init__(self, hypotheses: Sequence[Term], claim: Term, roots: bool = False) -> None:
        """With `roots`, equations are met by enclosing a solution. That meets more of them, but settles no tie."""
        self._roots = roots
        while isinstance(claim, Bind) and claim.kind == "forall" and claim.domain is None:
            if claim.form.style == "index":
                break
            claim = opened(claim)[1]
        props, claim = _without_defined_functions([p for whole in hypotheses for p in _pieces(whole)], claim)
        self.variables = free_variables([*props, claim])
        self.spans = spans_of(props, claim)
        self._recipes: dict[Var, tuple[str, Term, Code]] = {}
        self._shapes: defaultdict[Var, set[str]] = defaultdict(set)
        self.hypotheses = [formula(self._construct(prop)) for prop in sorted(props, key=lambda prop: prop.size)]
        self.claim = formula(claim)
        self._terms = [*props, claim]
        self._plan = _indexing(self._terms)

    @cached_property
    def numerals(self) -> list[fmpq]:
        found = {part: number(part) for term in self._terms for part in subterms(term) if isinstance(part, Num)}
        return [value for value in found.values() if value is not None]

    @cached_property
    def aims(self) -> list[Formula]:
        """Conditions worth meeting: the claim's premises, and the edges at which it bends or loses its value."""
        found: dict[Term, None] = {}
        for term in subterms(self.claim.term):
            match term:
                case App("implies" | "ite", (edge, *_)):
                    found[edge] = None
                case App("div", (_, edge)) | App("log" | "sqrt" | "abs" | "pow", (edge, *_)):
                    found[eq(edge, ZERO)] = None
                case App("min" | "max" | "eq" | "le" | "lt", (a, b)) if a.type == REAL:
                    found[eq(a, b)] = None
        return [formula(aim) for aim in found if aim.free and not aim.loose]

    @property
    def has_roots(self) -> bool:
        return any(kind == "root" for kind, _, _ in self._recipes.values())

    def model(self, fill: Callable[[Span], fmpq]) -> Model:
        return Model(fill, self._node, self._plan)

    def regular_model(self, sampler: Sampler, random: Random) -> Model:
        return RegularModel(sampler, random, self._node, self._plan)

    def _construct(self, prop: Term) -> Term:
        """Make `prop` true by construction if possible. What is left is to check that the value exists."""
        for variable, kind, source in chain(_readings(prop), self._equations(prop) if self._roots else ()):
            if variable not in self._recipes and variable not in self._shapes and self._is_free_of(source, variable):
                self._recipes[variable] = kind, source, compile_term(source)
                return eq(variable, variable)
        shape = shape_of(prop)
        if shape is None:
            return prop
        function, name, constant = shape
        if function in self._recipes and (constant is not None or function not in self._shapes):
            return prop
        if constant is not None:
            if not self._is_free_of(constant, function):
                return prop
            self._recipes[function] = name, constant, compile_term(constant)
        self._shapes[function].add(name)
        return eq(call(function, ONE), call(function, ONE))

    def _equations(self, prop: Term) -> Iterator[tuple[Var, str, Term]]:
        """The ways to see `prop` as saying that a variable is a zero of a continuous function."""
        if isinstance(prop, App) and prop.op == "eq" and prop.args[0].type == REAL:
            gap = sub(*prop.args)
            values = {variable: source for variable, (kind, source, _) in self._recipes.items() if kind == "equal"}
            while gap.free & values.keys():
                gap = substitute(gap, values)
            for variable in free_variables([gap]):
                function = bind("lambda", variable, None, gap)
                if variable.type == REAL and not self.spans[variable].whole and is_continuous(parts(function)[-1]):
                    yield variable, "root", function

    def _is_free_of(self, term: Term, variable: Var) -> bool:
        sources = (self._recipes[other][1] for other in term.free if other in self._recipes)
        return variable not in term.free and all(self._is_free_of(source, variable) for source in sources)

    def _node(self, model: Model, variable: Var) -> Node:
        kind, _, code = self._recipes.get(variable, ("free", None, None))

        def source() -> Value:
            return code((model,)) if code else None

        if variable in self._shapes:
            return nodes.Polyline(model, self._shapes[variable], source if code else None)
        match kind:
            case "equal":
                return nodes.Remembered(model, source)
            case "root":
                return nodes.Remembered(model, root_finder(model, self.spans[variable], source))
            case "member":
                return nodes.member_node(model, source)
            case "subset":
                return nodes.subset_node(model, variable.type.args[0], source)
            case "outcome":
                return nodes.outcome_node(model, variable.type, source)
        return nodes.free_node(model, variable.type, self.spans[variable], variable)


def _pieces(prop: Term) -> Iterator[Term]:
    for part in conjuncts(prop):
        match part:
            case Bind("exists", None):
                yield from _pieces(opened(part)[1])
            case App("in", (Var() as x, App("range", (low, high)))):
                yield from (App("integer", (x,)), le(low, x), le(x, high))
            case App("true"):
                pass
            case _:
                yield part


def _readings(prop: Term) -> Iterator[tuple[Var, str, Term]]:
    """The ways to see `prop` as a recipe for a variable."""
    match prop:
        case App("eq", (a, b)) if a.type == REAL or a.type.name in ("set", "law") or a.type.is_variable:
            found = [(a, "equal", b), (b, "equal", a)]
        case App("in", (x, members)) if x.type != REAL or members.free:
            found = [(x, "member", members)]
        case App("possible", (x, law)):
            found = [(x, "outcome", law)]
        case Bind("forall", Var() as subset) if subset.type.name == "set" and (above := superset(prop, subset)):
            found = [(subset, "subset", above)]
        case _:
            found = []
    for variable, kind, source in found:
        if isinstance(variable, Var):
            yield variable, kind, source


def _without_defined_functions(props: list[Term], claim: Term) -> tuple[list[Term], Term]:
    for k, prop in enumerate(props):
        if isinstance(prop, App) and prop.op == "eq" and prop.args[0].type.name == "function":
            for name, value in (prop.args, prop.args[::-1]):
                if isinstance(name, Var) and name not in value.free:
                    rest = [substitute(other, {name: value}) for other in props[:k] + props[k + 1 :]]
                    return _without_defined_functions(rest, substitute(claim, {name: value}))
    return props, claim


def _indexing(terms: Sequence[Term]) -> Indexing:
    parts = [part for term in terms for part in subterms(term)]
    binders = [part for part in parts if isinstance(part, Bind) and (part.kind, part.form.style) == ("forall", "index")]
    if not binders:
        return Indexing(set(), [], 0)
    uses = Counter(part for part in parts if isinstance(part, Var) and part.type.name == "function")
    calls = Counter(spine(part)[0] for part in parts if part.type.name != "function")
    picked = {part.args[0] for part in parts if isinstance(part, App) and part.op in ("in", "possible")}
    plan = Indexing({f for f, count in uses.items() if calls[f] == count and f not in picked}, [], 0)
    for reads in map(indexed_reads, binders):
        plan.indexed += [plan.family(variable, position) for variable, position, _ in reads]
        plan.recurrences += any(shifted for _, _, shifted in reads)
    return plan
