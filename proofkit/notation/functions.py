"""Named functions of one real number. A new one needs only this file."""

import re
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

# Names with a standard meaning that is not built in. Each is read as an unknown function, which is enough for a proof.
# A counterexample shows nothing, since it may give the function values that it does not have.
_STANDARD = """
abs floor ceil round frac mod gcd lcm sign sqrt pow lg clip clamp median mean avg mode quantile argmin argmax
sin cos tan cot sec csc sinc arcsin arccos arctan asin acos atan sech csch arcsinh arccosh arctanh arsinh arcosh artanh
asinh acosh atanh erf erfc gamma beta digamma relu sigmoid expit logistic logit probit softplus softmax logsumexp lse
gelu cov corr cor sd std stdev kl tv entropy ent tr trace det rank dim diag norm dist diam proj conv span vol card
"""
_STANDARD_NAMES = frozenset(_STANDARD.split())


def is_standard(name: str) -> bool:
    """Whether a symbol such as `\\mathrm{erf}` names a function that a reader would know."""
    word = re.fullmatch(r"\\math(?:rm|sf|tt|bf)\{(\w+)\}.*", name)
    return bool(word and word[1].lower() in _STANDARD_NAMES)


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
