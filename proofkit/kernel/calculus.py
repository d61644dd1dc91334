"""Differentiation, and the mean value theorem."""

from typing import NamedTuple

from proofkit.errors import KernelError
from proofkit.kernel.facts import Fact, conclude, standalone
from proofkit.terms import REAL, App, Bind, Num, Term, Var, app, bind, fresh, opened, substitute
from proofkit.terms.build import ONE, ZERO, add, call, closure, conjunction, div, eq, implies, le, lt, mul, ne, neg, sub
from proofkit.terms.constants import constant


class Derivative(NamedTuple):
    """A term is continuous on a set where `continuous` holds. Where `smooth` holds too, its derivative is `slope`."""

    slope: Term
    continuous: tuple[Term, ...]
    smooth: tuple[Term, ...]


def derivative(term: Term, variable: Var) -> Derivative:
    """By the chain rule. A part without the variable is a constant, whatever it is and whether or not it is defined."""
    if not isinstance(variable, Var) or variable.type != REAL or term.type != REAL:
        raise KernelError("only a number can be differentiated, and only by a real variable")
    continuous: list[Term] = []
    smooth: list[Term] = []

    def slope(part: Term) -> Term:
        if part == variable:
            return ONE
        if isinstance(part, Bind) and part.kind == "sum" and part.domain and variable not in part.domain.free:
            index, body = opened(part)
            each = derivative(body, variable)
            continuous.append(app("finite", part.domain))
            for conditions, own in ((continuous, each.continuous), (smooth, each.smooth)):
                conditions.extend(bind("forall", index, part.domain, prop) for prop in own)
            return bind("sum", index, part.domain, each.slope)
        if not isinstance(part, App):
            raise KernelError(f"{part!r} cannot be differentiated by {variable!r}")
        partials, closed, strict = _partials(part)
        first, *rest = [mul(p, slope(arg)) for p, arg in zip(partials, part.args, strict=True) if variable in arg.free]
        continuous.extend(closed)
        smooth.extend(strict)
        return add(first, *rest) if rest else first

    result = slope(term) if variable in term.free else ZERO
    return Derivative(result, tuple(dict.fromkeys(continuous)), tuple(dict.fromkeys(smooth)))


def _partials(term: App) -> tuple[list[Term], list[Term], list[Term]]:
    """The operator's derivative by each argument, where it is continuous, and what more makes it differentiable."""
    match term.op, term.args:
        case "add", _:
            return [ONE, ONE], [], []
        case "sub", _:
            return [ONE, neg(ONE)], [], []
        case "neg", _:
            return [neg(ONE)], [], []
        case "mul", (a, b):
            return [b, a], [], []
        case "div", (_, b):
            return [div(ONE, b), neg(div(term, b))], [ne(b, ZERO)], []
        case "exp", _:
            return [term], [], []
        case "abs", (a,):
            return [div(a, term)], [], [ne(a, ZERO)]
        case "log", (a,):
            return [div(ONE, a)], [lt(ZERO, a)], []
        case "sqrt", (a,):
            return [div(ONE, mul(Num(2), term))], [le(ZERO, a)], [lt(ZERO, a)]
        case "pow", (a, b) if (n := constant(b)) and n.denominator == 1:
            return [mul(b, app("pow", a, Num(n - 1))), ZERO], [] if n > 0 else [ne(a, ZERO)], []
        case "pow", (a, b):
            return [mul(term, div(b, a)), mul(term, app("log", a))], [lt(ZERO, a)], []
    raise KernelError(f"`{term.op}` cannot be differentiated")


def slope_at(function: Term, point: Term) -> tuple[Term, list[Term]]:
    """f′(x), and conditions that make f smooth there. They are strict, so they hold near x too."""
    variable = fresh(Var("x"), function, point)
    slope, continuous, smooth = derivative(call(function, variable), variable)
    return substitute(slope, {variable: point}), [substitute(p, {variable: point}) for p in (*continuous, *smooth)]


def differentiate(function: Term, point: Term) -> Fact:
    """⊢ f is smooth at x → f′(x) = what the chain rule gives"""
    standalone(function, point)
    slope, conditions = slope_at(function, point)
    return conclude(implies(conjunction(conditions), eq(app("derivative", function, point), slope)))


def mean_value(term: Term, variable: Var, low: Term, high: Term) -> Fact:
    """⊢ a < b → f is continuous on [a, b] → f is smooth on (a, b) → ∃x ∈ (a, b): f(b) − f(a) = f′(x)(b − a)"""
    standalone(term, low, high)
    slope, continuous, smooth = derivative(term, variable)
    if variable in low.free | high.free:
        raise KernelError(f"the ends of the interval cannot depend on {variable!r}")
    inside = [lt(low, variable), lt(variable, high)]
    premises = [
        lt(low, high),
        closure([variable], [le(low, variable), le(variable, high)], conjunction(continuous)),
        closure([variable], inside, conjunction(smooth)),
    ]
    rise = sub(substitute(term, {variable: high}), substitute(term, {variable: low}))
    somewhere = conjunction([*inside, eq(rise, mul(slope, sub(high, low)))])
    return conclude(closure([], premises, bind("exists", variable, None, somewhere)))
