"""Named functions of one real number. A new one needs only this file."""

from collections.abc import Callable, Mapping
from functools import partial

from proofkit.terms import App, Form, Num, Term, app
from proofkit.terms.build import ONE, ZERO, add, div, lt, neg, sub

_exp = partial(app, "exp")

# The reader, the printer and the SymPy bridge all work from this table. A function that is a formula in
# the core operators gets its domain, values, derivative and monotonicity from that formula.
FUNCTIONS: Mapping[str, Callable[[Term], Term]] = {
    "exp": _exp,
    "log": partial(app, "log"),
    "ln": partial(app, "log"),
    "sin": partial(app, "sin"),
    "cosh": lambda x: div(add(_exp(x), _exp(neg(x))), Num(2)),
    "sinh": lambda x: div(sub(_exp(x), _exp(neg(x))), Num(2)),
    "tanh": lambda x: div(sub(_exp(x), _exp(neg(x))), add(_exp(x), _exp(neg(x)))),
    "coth": lambda x: div(add(_exp(x), _exp(neg(x))), sub(_exp(x), _exp(neg(x)))),
    "ReLU": lambda x: app("max", x, ZERO),
    "sgn": lambda x: app("ite", lt(ZERO, x), ONE, app("ite", lt(x, ZERO), neg(ONE), ZERO)),
    "sigmoid": lambda x: div(ONE, add(ONE, _exp(neg(x)))),
}
BUILT_IN = frozenset({"exp", "log", "ln", "sin", "cosh", "sinh", "tanh", "coth"})  # LaTeX has commands for these


def expand(name: str, argument: Term) -> Term:
    """The function's formula, marked with its name."""
    term = FUNCTIONS[name](argument)
    return App(term.op, term.args, Form(name)) if isinstance(term, App) else term


def argument_of(term: Term) -> Term | None:
    """The x for which `term` is `expand(term.form.style, x)`, if there is one."""
    formula = FUNCTIONS.get(term.form.style)
    level = [term]
    for _ in range(4 if formula else 0):  # the argument lies near the top of each formula
        level = [argument for part in level if isinstance(part, App) for argument in part.args]
        for candidate in level:
            if formula and candidate.type == term.type and formula(candidate) == term:
                return candidate
    return None
