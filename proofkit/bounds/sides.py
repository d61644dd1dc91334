"""Which parts of a claim are numbers, and which way each can be moved so that the claim stays true."""

from collections.abc import Callable
from typing import NamedTuple

from proofkit.bounds import numbers
from proofkit.bounds.instance import Instance
from proofkit.bounds.numbers import UP
from proofkit.bounds.quantities import relation
from proofkit.errors import UsageError
from proofkit.terms import REAL, App, Bind, Num, Term
from proofkit.terms.build import ZERO, lt
from proofkit.terms.signature import MONOTONE

# How a value goes with each argument, where true is above false.
_MONOTONE = {"le": (-1, 1), "lt": (-1, 1), "not": (-1,), "implies": (-1, 1), "and": (1, 1), "or": (1, 1)}
_MONOTONE |= MONOTONE


class Part(NamedTuple):
    written: Term
    number: Term  # with the values in place
    direction: int  # UP if a larger number may stand here, DOWN if a smaller one, and 0 if neither


def replaced(instance: Instance, term: Term, direction: int, put: Callable[[Part], Term]) -> Term:
    """The term with `put` for each of its largest parts that are numbers."""
    if term.type == REAL and term.free and (number := instance.number(term)):
        return put(Part(term, number, direction))
    if isinstance(term, App):
        signs = _signs(instance, term)
        args = (replaced(instance, arg, direction * sign, put) for arg, sign in zip(term.args, signs, strict=True))
        return App(term.op, tuple(args), term.form)
    if isinstance(term, Bind):
        keeps = term.kind in ("sum", "sup", "expect", "forall", "exists")
        domain = term.domain and replaced(instance, term.domain, 0, put)
        return Bind(term.kind, term.variable, domain, replaced(instance, term.body, direction * keeps, put), term.form)
    return term


def _signs(instance: Instance, term: App) -> tuple[int, ...]:
    match term:
        case App("ite", (_, Num(1), Num(0))):
            return 1, 0, 0
        case App("mul" | "div", (_, factor)) if _is_positive(instance, factor):
            return 1, 0
        case App("mul", (factor, _)) if _is_positive(instance, factor):
            return 0, 1
    return _MONOTONE.get(term.op, (0,) * len(term.args))


def _is_positive(instance: Instance, term: Term) -> bool:
    number = instance.number(term)
    return number is not None and not number.free and bool(numbers.truth(lt(ZERO, number)))


def bound_of(instance: Instance) -> Part:
    """The bound as a function of the unknown: the second side, or else the largest number that the unknown is in."""
    claim = instance.theorem.reading.formulas[0][-1]
    _, bound, direction = relation(claim) or (claim, claim, UP)
    if bound.type == REAL and (number := instance.number(bound)) and number.free:
        return Part(bound, number, direction)
    found: list[Part] = []

    def note(part: Part) -> Term:
        if part.number.free and part.direction and part.written.size > 1:
            found.append(part)
        return part.written

    if bound.type == REAL and instance.unknown in instance.filled(bound).free:
        instance.require([bound])
    replaced(instance, claim, UP, note)
    if found:
        return max(found, key=lambda part: part.written.size)
    if bound.type == REAL and (number := instance.number(bound)):
        return Part(bound, number, direction)
    instance.require([bound])
    raise UsageError(f"the claim of `{instance.theorem.name}` has no number that could be called its bound")
