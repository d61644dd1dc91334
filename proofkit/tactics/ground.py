"""Reduce a goal to a question with no quantifiers, by taking instances at the terms that occur.

Each instance is a tautology such as (∀x: p) → p(t) or p(c) → ∀x: p, so z3 can treat the
quantified formulas as mere propositions and still do all the logic.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import split
from proofkit.tactics.matching import instance_for
from proofkit.tactics.rules import Rule
from proofkit.terms import BOOL, REAL, App, Bind, Bound, Term, Type, Var, bind, fresh, mentions, parts, subterms
from proofkit.terms.build import TRUE, eq, head, operands

_PASSES = 4
_LOGIC = {"not", "and", "or", "implies", "eq", "le", "lt", "ite", "integer"}
_ARITHMETIC = {"add", "sub", "mul", "div", "neg", "pow", "abs", "min", "max"}
_Shape = tuple[str, tuple[Type, ...]]


class _Trigger(NamedTuple):
    """A place where a quantified variable stands: an operator, the position, and the other arguments where fixed."""

    shape: _Shape
    position: int
    others: tuple[Term | None, ...]


class Grounding:
    """A growing list of facts. `about` supplies more of them for each binder or function that turns up.

    `shown` is asked for the condition of a universal statement, whose instances are otherwise of use to z3 alone.
    """

    def __init__(
        self,
        context: Context,
        goal: Term,
        about: Callable[[Term], Iterable[Fact]] = lambda _: (),
        hints: Sequence[Rule] = (),
        limit: int = 150,
        shown: Callable[[Term], Fact | None] = lambda _: None,
    ) -> None:
        self.facts: list[Fact] = []
        self._context = context
        self._about = about
        self._hints = hints
        self._shown = shown
        self._limit = limit + len(context.facts)
        self._known: dict[Term, Fact] = {}
        self._seen: set[tuple[Term, bool]] = set()
        self._atoms: list[Term] = []
        self._hinted: set[Term] = set()  # atoms that hints led to, and may not be applied to in their turn
        self._terms: dict[_Shape, dict[App, None]] = defaultdict(dict)
        self._universals: dict[Bind, set[Term]] = {}
        self._scan(goal, False)
        for fact in context.facts:
            self._add(fact)

    def grow(self) -> bool:
        """Add one round of instances, and say whether there were any."""
        before = len(self.facts)
        for _ in range(_PASSES):
            atoms, self._atoms = self._atoms, []
            for atom in atoms if len(self.facts) < self._limit else ():
                self._expand(atom)
        pending = [(universal, list(self._candidates(universal))) for universal in self._universals]
        for universal, candidates in pending:
            done = self._universals[universal]
            for value in candidates:
                if value not in done and len(self.facts) < self._limit:
                    done.add(value)
                    self._add_instance(universal, value)
        self._context.spend((len(self.facts) - before) / 5)
        return len(self.facts) > before

    def _expand(self, atom: Term) -> None:
        hinted, first = atom in self._hinted, len(self._atoms)
        for fact in (*self._about(atom), *_instances(self._context.laws.with_role("fact"), atom)):
            self._add(fact)
        first = first if hinted else len(self._atoms)
        for fact in () if hinted else _instances(self._hints, atom):
            self._add(fact)
        self._hinted.update(self._atoms[first:])

    def _add_instance(self, universal: Bind, value: Term) -> None:
        if known := self._known.get(universal):
            self._add(kernel.instantiate(known, value))
        else:
            instance = kernel.instantiate(kernel.assume(universal), value)
            self._keep(kernel.discharge(universal, instance))
            self._scan(instance.prop, True)

    def _keep(self, fact: Fact) -> None:
        if fact.prop not in self._known:
            self._known[fact.prop] = fact
            self.facts.append(fact)

    def _add(self, fact: Fact) -> None:
        while head(fact.prop) in ("implies", "eq") and (premise := self._known.get(operands(fact.prop)[0])):
            fact = kernel.apply(fact, premise)
        if head(fact.prop) == "implies" and head(operands(fact.prop)[1]) == "forall":
            premise = self._shown(operands(fact.prop)[0])
            fact = kernel.apply(fact, premise) if premise else fact
        for part in split(fact) if head(fact.prop) == "and" else [fact]:
            self._keep(part)
            self._scan(part.prop, True)

    def _scan(self, term: Term, positive: bool) -> None:
        """Note the atoms of a term, and the quantifiers that may be taken as true (`positive`) or as false."""
        if (term, positive) in self._seen:
            return
        self._seen.add((term, positive))
        match term:
            case App("not", (p,)):
                self._scan(p, not positive)
            case App("and" | "or" | "implies", (p, q)):
                self._scan(p, positive != (term.op == "implies"))
                self._scan(q, positive)
            case Bind("forall") if positive:
                self._universals[term] = set()
            case Bind("forall"):
                self._keep(witness := kernel.choose(term))
                self._scan(operands(witness.prop)[0], False)
            case Bind("exists"):
                self._keep(dual := kernel.dual(term))
                self._scan(kernel.sides(dual)[1], positive)
            case App("eq", (f, g)) if positive and f.type.name == "function":
                self._add(_pointwise(f, g))
                self._scan_arguments(term)
            case App(op, _):
                self._note(term, op not in _LOGIC and (op not in _ARITHMETIC or op == "pow"))
                self._scan_arguments(term)
            case Bind(kind) if kind != "choice":
                self._note(term, True)

    def _scan_arguments(self, term: App) -> None:
        for arg in term.args:
            self._scan(arg, True)
            if arg.type == BOOL:
                self._scan(arg, False)

    def _note(self, term: Term, atom: bool) -> None:
        if not atom or {(term, True), (term, False)} <= self._seen:
            return
        self._atoms.append(term)
        for inner in subterms(term) if isinstance(term, Bind) and term.type == REAL else [term]:
            if isinstance(inner, App):
                self._terms[_shape(inner)][inner] = None

    def _candidates(self, universal: Bind) -> Iterator[Term]:
        if universal.domain is None and not mentions(universal.body):
            yield bind("choice", universal.variable, None, TRUE)
        for outer in self._context.lineage():
            if outer.variable is not None and outer.variable.type == universal.variable.type:
                kinds = {domain.type.name for domain in (outer.domain, universal.domain) if domain is not None}
                if len(kinds) < 2:
                    yield outer.variable
        for shape, position, others in _triggers(universal):
            for term in self._terms.get(shape, ()):
                value = term.args[position]
                fits = all(other is None or other == arg for other, arg in zip(others, term.args, strict=True))
                if fits and not value.loose and head(value) not in ("range", "power"):
                    yield value


def _instances(rules: Sequence[Rule], atom: Term) -> Iterator[Fact]:
    for rule in rules:
        trigger = _trigger_of(rule) if rule.variables else None
        if trigger and head(trigger) == head(atom) and (instance := instance_for(rule, trigger, atom)):
            yield instance


def _pointwise(f: Term, g: Term) -> Fact:
    """f = g → ∀i: f(i) = g(i), so that what is known of the entries of one is found for the other."""
    index = fresh(Var("i", f.type.args[0]))
    values = kernel.congruent("apply", [kernel.assume(eq(f, g)), kernel.reflexive(index)])
    return kernel.discharge(eq(f, g), kernel.generalize(index, values))


def _shape(term: App) -> _Shape:
    return term.op, tuple(arg.type for arg in term.args)


@lru_cache(maxsize=1024)
def _triggers(universal: Bind) -> list[_Trigger]:
    found: list[_Trigger] = []
    type_, domain = universal.variable.type, universal.domain
    if domain is not None:
        shape = ("in" if domain.type.name == "set" else "possible", (type_, domain.type))
        found.append(_Trigger(shape, 0, (None, domain if type_ == REAL and head(domain) == "literal" else None)))
    pending = [(universal.body, 0)]
    while pending:
        term, depth = pending.pop()
        if term.loose <= depth:
            continue
        if isinstance(term, Bind):
            pending += [(term.body, depth + 1), *([] if term.domain is None else [(term.domain, depth)])]
        elif isinstance(term, App):
            pending += [(arg, depth) for arg in term.args]
            others = tuple(None if arg.loose else arg for arg in term.args)
            if term.op not in _LOGIC | _ARITHMETIC and (any(others) or domain is None or type_ == REAL):
                places = [k for k, arg in enumerate(term.args) if isinstance(arg, Bound) and arg.index == depth]
                found += [_Trigger(_shape(term), place, others) for place in places]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=1024)
def _trigger_of(rule: Rule) -> Term | None:
    """The first atom of the rule's conclusion that mentions all its variables."""
    pending = [rule.conclusion]
    while pending:
        term = pending.pop(0)
        if term.free.issuperset(rule.variables):
            if head(term) not in _LOGIC | (_ARITHMETIC - {"pow"}) | {""}:
                return term
            pending = [*parts(term), *pending]
    return None
