"""Reading of infinite sums and derivatives. Each is an operator on a function, written as if it were a binder."""

from collections.abc import Sequence

from proofkit.errors import ReadError
from proofkit.notation.context import unfold
from proofkit.notation.environment import Environment
from proofkit.notation.inference import Draft
from proofkit.notation.tree import Node
from proofkit.terms import REAL, App, Term, subterms


def is_series(node: Node) -> bool:
    limits = node.args[1].args[:1]
    return node.text == "sum" and any(part.kind == "range" and part.args[1].kind == "infinity" for part in limits)


def series(env: Environment, node: Node) -> Draft:
    start = env.read(node.args[1].args[0].args[0], REAL)
    return env.op("series", node, _function(env, node), start)


def derivative(env: Environment, node: Node) -> Draft:
    """The arguments are the function and the letter again, which outside the function is the point."""
    function, point = node.args
    return env.op("derivative", node, _function(env, function), env.read(point, REAL))


def check_assumed(env: Environment, props: Sequence[Term], claims: Sequence[Term], text: str) -> None:
    """Refuse an assumption that would give a derivative a meaning that its author may not have in mind."""
    if _derivatives(env, props):  # it would bring in the chain rule's conditions, which ask more than that it exists
        raise ReadError("a derivative is read only in a claim; write out its value here", text)
    tied = [unfold(prop, env.definitions).free for prop in props if isinstance(prop, App) and prop.op == "eq"]
    for function, point in (term.args for term in (_derivatives(env, claims) if tied else ())):
        if any(letters & point.free and letters & (function.free - point.free) for letters in tied):
            raise ReadError("this ties a letter to the variable of a derivative; write it out in the derivative", text)


def _derivatives(env: Environment, terms: Sequence[Term]) -> list[App]:
    parts = (part for term in terms for part in subterms(unfold(term, env.definitions)))
    return [part for part in parts if isinstance(part, App) and part.op == "derivative"]


def _function(env: Environment, node: Node) -> Draft:
    letter = node.args[0].text
    variable = env.require(env.local(letter), REAL, node)
    with env.binding(letter, variable, "sum", node.args[1:]):
        body = env.read(node.args[2], REAL)
    return env.binder("lambda", node, variable, None, body)
