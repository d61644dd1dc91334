"""Reading of infinite sums and derivatives. Each is an operator on a function, written as if it were a binder."""

from __future__ import annotations

from collections.abc import Iterable

from proofkit.errors import ReadError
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


def check_assumed(props: Iterable[Term], text: str) -> None:
    """To assume a derivative would be to assume the chain rule's conditions, which may ask more than that it exists."""
    if any(isinstance(part, App) and part.op == "derivative" for prop in props for part in subterms(prop)):
        raise ReadError("a derivative is read only in a claim; write out its value here", text)


def _function(env: Environment, node: Node) -> Draft:
    letter = node.args[0].text
    variable = env.require(env.local(letter), REAL, node)
    with env.binding(letter, variable, "sum", node.args[1:]):
        body = env.read(node.args[2], REAL)
    return env.binder("lambda", node, variable, None, body)
