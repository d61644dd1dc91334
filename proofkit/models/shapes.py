"""Recognise the statements that a function is convex, concave, monotone or Lipschitz."""

from proofkit.terms import VECTOR, App, Bind, Term, Var, app, opened
from proofkit.terms.build import ONE, ZERO, add, call, le, mul, sub


def shape_of(prop: Term) -> tuple[Var, str, Term | None] | None:
    """The function, the shape that makes `prop` true, and the constant if the shape is "lipschitz"."""
    variables, body = [], prop
    while isinstance(body, Bind) and body.kind == "forall" and body.domain is None:
        variable, body = opened(body)
        variables.append(variable)
    if len(variables) not in (2, 3) or any(variable.type != ONE.type for variable in variables):
        return None
    for f in (variable for variable in prop.free if variable.type == VECTOR):
        for shape, statement in _statements(f, variables).items():
            if body == statement:
                return f, shape, None
        constant = _lipschitz(f, variables, body)
        if constant is not None and constant.free.isdisjoint([f, *variables]):
            return f, "lipschitz", constant
    return None


def _statements(f: Var, variables: list[Var]) -> dict[str, Term]:
    x, y, t = variables[0], variables[1], variables[-1]
    if len(variables) == 2:
        names, premise, a, b = ("increasing", "decreasing"), le(x, y), call(f, x), call(f, y)
    else:
        names, premise = ("convex", "concave"), app("and", le(ZERO, t), le(t, ONE))
        a, b = call(f, add(mul(t, x), mul(sub(ONE, t), y))), add(mul(t, call(f, x)), mul(sub(ONE, t), call(f, y)))
    return {names[0]: app("implies", premise, le(a, b)), names[1]: app("implies", premise, le(b, a))}


def _lipschitz(f: Var, variables: list[Var], body: Term) -> Term | None:
    for x, y in (variables[:2], variables[1::-1]):
        distances = (app("abs", sub(x, y)), app("abs", sub(y, x)))
        match body:
            case App("le", (change, bound)) if change == app("abs", sub(call(f, x), call(f, y))):
                if bound in distances:
                    return ONE
                if isinstance(bound, App) and bound.op == "mul" and bound.args[1] in distances:
                    return bound.args[0]
    return None
