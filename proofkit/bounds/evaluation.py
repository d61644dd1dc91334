"""What a theorem says at given values."""

from dataclasses import dataclass
from functools import partial

from proofkit.bounds import numbers
from proofkit.bounds.instance import Instance
from proofkit.bounds.numbers import NEAREST, UP, Rounded
from proofkit.bounds.quantities import quantities, relation
from proofkit.bounds.sides import Part, replaced
from proofkit.errors import UsageError
from proofkit.terms import App, Bind, Term, Var, substitute
from proofkit.terms.build import ONE, ZERO, linked, neg


@dataclass(frozen=True)
class Evaluation:
    statement: str  # in LaTeX. Each number is rounded so that this follows from the theorem
    bound: Rounded | None  # the second side, if it is a number
    direction: int  # in which that was rounded
    exact: Rounded | None  # the first side, if it can be computed, to the nearest digit
    assuming: tuple[str, ...]  # the hypotheses that numbers do not settle
    is_vacuous: bool = False  # it bounds a probability by a number that every probability meets
    wanting: tuple[str, ...] = ()  # the quantities without which the bound is not a number


def evaluate(instance: Instance, digits: int) -> Evaluation:
    """Raises HypothesisError for values outside the hypotheses, and UsageError if some are missing."""
    links = instance.theorem.reading.formulas[0]
    sides = relation(links[0]) if len(links) == 1 else None
    instance.require(sides[1:2] if sides else links, letters_only=True)
    instance.check()
    put = partial(_numeral, instance, digits)
    if sides is None or not isinstance(claim := links[0], App):
        shown = replaced(instance, linked(links), UP, put)
        return Evaluation(_latex(instance, shown), None, 0, None, tuple(instance.unchecked()))
    subject, bound, direction = sides
    exact, value = instance.number(subject), instance.number(bound)
    first = subject if exact else replaced(instance, subject, -direction, put)
    second = replaced(instance, bound, direction, put)
    shown = App(claim.op, (second, first) if direction < 0 else (first, second), claim.form)
    rounded = numbers.rounded(value, direction, digits) if value else None
    is_trivial = rounded is not None and (rounded.value > 1 if direction > 0 else direction < 0 > rounded.value)
    wanting = (name for name, each in quantities(instance.scope, [bound]).items() if instance.number(each) is None)
    return Evaluation(
        _latex(instance, shown),
        rounded,
        direction,
        numbers.rounded(exact, NEAREST, digits) if exact else None,
        tuple(instance.unchecked()),
        is_trivial and _is_probability(subject),
        () if value else tuple(wanting),
    )


def _is_probability(term: Term) -> bool:
    while isinstance(term, Bind) and term.kind == "expect":
        term = term.body
    return isinstance(term, App) and term.op == "ite" and term.args[1:] == (ONE, ZERO)


def _latex(instance: Instance, term: Term) -> str:
    return instance.scope.latex(substitute(term, instance.letters))


def _numeral(instance: Instance, digits: int, part: Part) -> Term:
    """A symbol that prints as the rounded number. Where rounding is not known to be safe, the formula stays."""
    value = numbers.rounded(part.number, part.direction, digits)
    if value is None:
        raise UsageError(f"${instance.scope.latex(part.written)}$ is undefined at these values, or out of reach")
    is_share = (
        isinstance(part.written, App) and part.written.op == "div" and part.written.args[0] == ONE
    )  # as in a mean
    if not part.direction and (is_share or not value.is_exact):
        return instance.with_compounds(part.written)
    return neg(Var(value.latex[1:])) if value.value < 0 else Var(value.latex)
