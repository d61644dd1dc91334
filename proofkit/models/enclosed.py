"""The root of an equation, which is known only to lie in a ball."""

from collections.abc import Callable

from flint import arb, ctx

from proofkit.models import reals, solving
from proofkit.models.model import Cell, Model, Span
from proofkit.models.reals import PRECISION, Real
from proofkit.models.truth import Undecided, Undefined
from proofkit.terms import App, Bound, Term, mentions

_CONTINUOUS = ("add", "sub", "mul", "div", "neg", "pow", "exp", "log", "sqrt", "abs", "min", "max")
_HALVINGS = 40


def is_continuous(body: Term) -> bool:
    """Whether the body of a binder is continuous in its variable on any ball where it has a value."""
    if isinstance(body, Bound) or not mentions(body):
        return True
    return isinstance(body, App) and body.op in _CONTINUOUS and all(map(is_continuous, body.args))


def root_finder(model: Model, span: Span, function: Callable[[], Callable[[Real], Real]]) -> Callable[[], Real]:
    """A ball over which a continuous function changes sign, and which therefore holds a zero."""
    start = Cell(model, span)

    def root() -> Real:
        near, f = reals.rational(start.get()), function()
        if near is None or ctx.prec != PRECISION:  # finer arithmetic might close in on another zero
            raise Undecided

        def gap(x: Real) -> Real | None:
            model.spend(30)
            try:
                return f(x)
            except Undefined, Undecided:
                return None

        far = solving.crossing(gap, near, span, 0)
        if far is None:
            raise Undecided
        near, far = solving.narrowed(gap, near, far, _HALVINGS)
        enclosure = arb(near).union(arb(far))
        # The function has no value on a ball round a pole, across which its sign may change too.
        if gap(enclosure) is None or reals.known_sign(f(near)) * reals.known_sign(f(far)) > 0:
            raise Undecided
        return far if near == far else enclosure

    return root
