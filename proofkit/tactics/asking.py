"""Spare z3 the questions that it has had before, and those that it plainly cannot answer.

To start it costs about a millisecond, which is more than most answers take.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.kernel.oracle import Theory
from proofkit.tactics.derived import chain
from proofkit.terms import REAL, App, Bind, Term, Var
from proofkit.terms.build import ZERO, head, operands, spine
from proofkit.terms.constants import constant

_ONTO = ("add", "sub", "neg", "mul", "div")  # each takes any value as one argument varies


def decide(goal: Term, facts: Sequence[Fact] = (), theory: Theory = "linear", work: int = 200_000) -> Fact | None:
    """What `kernel.decide` gives."""
    by_prop = {fact.prop: fact for fact in facts}
    answer = _answer(goal, tuple(by_prop), theory, work)
    return answer and chain(answer[0], *(by_prop[prop] for prop in answer[1]))


@lru_cache(maxsize=2048)
def _answer(goal: Term, props: tuple[Term, ...], theory: Theory, work: int) -> tuple[Fact, list[Term]] | None:
    """That the goal follows from some of the propositions, and which."""
    fact = kernel.decide(goal, [kernel.assume(prop) for prop in props], theory, work)
    if fact is None:
        return None
    used = [prop for prop in props if prop in fact.hyps]
    for prop in reversed(used):
        fact = kernel.discharge(prop, fact)
    return fact, used


def is_adrift(goal: Term, facts: Sequence[Fact]) -> bool:
    """Whether a comparison has an unknown that can make it false, and of which the facts say nothing."""
    while head(goal) == "not":
        goal = operands(goal)[0]
    if head(goal) not in ("le", "lt", "eq") or operands(goal)[0].type != REAL:
        return False
    names = _unknowns(goal)
    single = [name for side in operands(goal) for name in _steering(side) if names.count(name) == 1]
    return any(all(name not in _unknowns(fact.prop) for fact in facts) for name in single)


def _name(term: Term) -> Term | None:
    """What z3 calls an unknown. The values of one function share a name, since equal arguments tie them."""
    return term if isinstance(term, Var | Bind) else spine(term)[0] if head(term) == "apply" else None


@lru_cache(maxsize=2048)
def _unknowns(term: Term) -> tuple[Term, ...]:
    return (term,) if isinstance(term, Var | Bind) else tuple(name for arg in operands(term) for name in _unknowns(arg))


def _steering(term: Term) -> Iterator[Term]:
    if name := _name(term):
        if isinstance(name, Var | Bind):
            yield name
    elif isinstance(term, App) and term.op in _ONTO and not (term.op in ("mul", "div") and _may_vanish(term)):
        yield from (name for arg in term.args for name in _steering(arg))


def _may_vanish(product: App) -> bool:
    return any(arg == ZERO or constant(arg) == 0 for arg in product.args)
