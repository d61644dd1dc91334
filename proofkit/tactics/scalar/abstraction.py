"""From the caller's goal and facts to a problem about plain variables, and back."""

import math
from collections.abc import Iterator, Sequence

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.asking import decide
from proofkit.tactics.derived import split
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.inference import opposite
from proofkit.terms import BOOL, REAL, App, Bind, Num, Term, Var, app, parts
from proofkit.terms.build import ONE, add, conjunction, disjunction, eq, head, le, lt, neg, sub
from proofkit.terms.constants import constant

_ARITHMETIC = {"add", "sub", "mul", "div", "neg", "pow", "exp", "log", "sqrt", "abs", "min", "max", "pi", "ite"}
_LOGIC = {"true", "false", "not", "and", "or", "implies", "eq", "le", "lt", "integer"}


class Abstraction:
    """Gives each variable and each opaque number a new name, in order of appearance."""

    def __init__(self) -> None:
        self.names: dict[Term, Var] = {}

    def __call__(self, term: Term) -> Term:
        """The term in the new names. StuckError if it is a proposition about something other than numbers."""
        if isinstance(term, Num):
            return term
        if isinstance(term, App) and term.op in _ARITHMETIC | _LOGIC and _is_scalar(term):
            return app(term.op, *map(self, term.args))
        if term.type != REAL:
            raise StuckError
        return self.names.setdefault(term, Var(f"v{len(self.names)}"))

    def restore(self, fact: Fact) -> Fact:
        return kernel.specialize(fact, {name: term for term, name in self.names.items()})


def _is_scalar(term: App) -> bool:
    if term.op == "ite":
        return term.type == REAL and _is_about_numbers(term.args[0])
    return all(arg.type in (REAL, BOOL) for arg in term.args)


def _is_about_numbers(prop: Term) -> bool:
    if not isinstance(prop, App) or prop.op not in _LOGIC:
        return False
    return all(arg.type == REAL or _is_about_numbers(arg) for arg in prop.args)


def _leaves(term: Term) -> Iterator[Term]:
    if isinstance(term, App) and term.op in _ARITHMETIC | _LOGIC and _is_scalar(term):
        for arg in term.args:
            yield from _leaves(arg)
    elif not isinstance(term, Num):
        yield term


def usable(goal: Term, facts: Sequence[Fact]) -> list[Fact]:
    """The facts about numbers that bear on the goal, as plain inequalities where that is possible."""
    pending = [piece for fact in facts for part in split(fact) for piece in _plain(part)]
    candidates = {fact.prop: (fact, set(_leaves(fact.prop))) for fact in pending if _is_about_numbers(fact.prop)}
    reached, chosen, seen = set(_leaves(goal)), {}, set[Term]()
    while True:
        for atom in sorted((atom for atom in reached - seen if head(atom) in ("floor", "ceil")), key=repr):
            candidates |= {fact.prop: (fact, set(_leaves(fact.prop))) for fact in _rounding(atom)}
        seen |= reached
        linked = [
            prop for prop, (_, leaves) in candidates.items() if prop not in chosen and (not leaves or leaves & reached)
        ]
        if not linked:
            break
        for prop in linked:
            chosen[prop] = candidates[prop][0]
            reached |= candidates[prop][1]
    return [_tightened(fact, chosen) for fact in chosen.values()]


def without_strangers(goal: Term, facts: Sequence[Fact]) -> list[Fact]:
    """The facts with no sum or expectation but the goal's: the earlier steps of a chain often only get in its way."""
    own = set(_leaves(goal))
    return [fact for fact in facts if all(leaf in own for leaf in _leaves(fact.prop) if isinstance(leaf, Bind))]


def _restated(fact: Fact | None, prop: Term, *more: Fact) -> list[Fact]:
    proof = decide(prop, [*([fact] if fact else []), *more])
    return split(proof) if proof else []


def _plain(fact: Fact) -> list[Fact]:
    match fact.prop:
        case App("in", (x, App("range", (low, high)))):
            props = [app("integer", x), le(low, x), le(x, high)]
        case App("in", (x, App("literal", members))) if x.type == REAL:
            props = [disjunction(eq(x, member) for member in members)]
        case App("not", (App("le" | "lt") as inner,)):
            props = [opposite(inner)]
        case App("le" | "lt" as op, (App("abs", (a,)), b)):
            props = [app(op, a, b), app(op, neg(b), a)]
        case App("le" | "lt" as op, (App("max", members), b)):
            props = [app(op, a, b) for a in members]
        case App("le" | "lt" as op, (a, App("min", members))):
            props = [app(op, a, b) for b in members]
        case _:
            return [fact]
    return [piece for part in _restated(fact, conjunction(props)) for piece in _plain(part)]


def _rounding(atom: Term) -> list[Fact]:
    (x,) = parts(atom)
    bounds = [le(atom, x), lt(sub(x, ONE), atom)] if head(atom) == "floor" else [le(x, atom), lt(atom, add(x, ONE))]
    return _restated(None, conjunction([app("integer", atom), *bounds]))


def _tightened(fact: Fact, facts: dict[Term, Fact]) -> Fact:
    """n ≥ 1 for n > 0, if n is whole."""
    match fact.prop:
        case App("lt", (low, n)) if (whole := facts.get(app("integer", n))) and (value := constant(low)) is not None:
            return next(iter(_restated(fact, le(Num(math.floor(value) + 1), n), whole)), fact)
    return fact
