"""Derivatives, by dual numbers: each part is evaluated together with its rate of change."""

from functools import cache

from proofkit.models import reals
from proofkit.models.binders import cost
from proofkit.models.instances import Code, Compile, Env
from proofkit.models.reals import HALF, ONE, ZERO, Real
from proofkit.models.truth import Undecided
from proofkit.terms import App, Bind, Bound, Term, mentions

Dual = tuple[Real, Real]


def compile_derivative(function: Term, point: Code, compile_: Compile) -> Code:
    compiled = cache(lambda term: compile_(term, False))

    def dual(term: Term, env: Env, depth: int = 0) -> Dual:
        """`depth` counts the sums between the term and the variable of differentiation."""
        if not mentions(term, depth):
            return compiled(term)(env), ZERO
        if isinstance(term, Bound):
            return env[-1 - depth], ONE
        if isinstance(term, Bind) and term.kind == "sum" and term.domain and not mentions(term.domain, depth):
            members = compiled(term.domain)(env).members()
            env[0].spend(3 * cost(term.body) * len(members))
            each = [dual(term.body, (*env, member), depth + 1) for member in members]
            return sum(value for value, _ in each), sum(rate for _, rate in each)
        if not isinstance(term, App) or term.op not in _SMOOTH:
            raise Undecided
        args = [dual(arg, env, depth) for arg in term.args]
        if term.op == "pow" and mentions(term.args[1], depth):
            return _varying_power(args[0], args[1], env[0].exact)
        return _operate(term.op, args, env[0].exact)

    def slope(env: Env) -> Real:
        if not isinstance(function, Bind) or function.kind != "lambda":
            raise Undecided
        env[0].spend(3 * cost(function.body))
        return dual(function.body, (*env, point(env)))[1]

    return slope


_SMOOTH = ("add", "sub", "neg", "mul", "div", "exp", "log", "sqrt", "pow", "abs")


def _operate(op: str, args: list[Dual], exact: bool) -> Dual:
    (x, dx), (y, dy) = args[0], args[-1]
    match op:
        case "add":
            return x + y, dx + dy
        case "sub":
            return x - y, dx - dy
        case "neg":
            return -x, -dx
        case "mul":
            return x * y, dx * y + x * dy
        case "div":
            return reals.divide(x, y), reals.divide(dx * y - x * dy, y * y)
        case "abs":
            if not (sign := reals.known_sign(x)):
                raise Undecided
            return x * sign, dx * sign
        case "exp":
            value = reals.exp(x, exact)
            return value, value * dx
        case "log":
            return reals.log(x, exact), reals.divide(dx, x)
    exponent = HALF if op == "sqrt" else y
    value = reals.power(x, exponent, exact)
    if reals.sign(exponent) == 0:
        return value, ZERO
    if not reals.is_whole(exponent) and reals.known_sign(x) == 0:
        raise Undecided  # the whole may be smooth here though this root is not
    return value, exponent * reals.power(x, exponent - 1, exact) * dx


def _varying_power(base: Dual, exponent: Dual, exact: bool) -> Dual:
    if reals.known_sign(base[0]) <= 0:
        raise Undecided
    return _operate("exp", [_operate("mul", [exponent, _operate("log", [base], exact)], exact)], exact)
