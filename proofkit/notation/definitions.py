"""A `let`: a symbol that stands for a value, with its parameters."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from proofkit.errors import ReadError
from proofkit.notation import chance
from proofkit.notation.context import unfold
from proofkit.notation.declarations import abstract, hide_arguments
from proofkit.notation.environment import Environment, Symbol, as_variable
from proofkit.notation.inference import Draft, Extent
from proofkit.notation.tree import Node
from proofkit.notation.usage import key
from proofkit.terms import BOOL, Term, Var, function


def _heading(env: Environment, node: Node) -> tuple[str, list[Node], int]:
    """A definition's name, its parameters, and how many of them are subscripts."""
    head, arguments = node, tuple[Node, ...]()
    if node.kind == "power":
        raise env.error("a power cannot be defined; define its base, as in `\\sigma = \\sqrt{…}`", node)
    if node.kind == "product" and len(node.args) == 2 and node.args[1].text == "()":
        head, arguments = node.args[0], node.args[1].args
    letter, *indices = (Node("name", head.offset, head.numbered),) if head.numbered else (head.args or (head,))
    if len(indices) == 1 and indices[0].kind == "product":
        indices = list(indices[0].args)
    parameters = [Node("name", p.offset, p.numbered) if p.numbered else p for p in (*indices, *arguments)]
    names = {parameter.text for parameter in parameters}
    if not key(head) or any(p.kind != "name" for p in (letter, *parameters)) or len(names) < len(parameters):
        raise env.error("a definition has the form `M = …` or `G_k(x, y) = …`, with distinct letters", node)
    return letter.text, parameters, len(indices)


def define(env: Environment, node: Node, earlier: frozenset[str]) -> tuple[Symbol, Draft]:
    """The symbol and its value. `earlier` holds the names that earlier definitions of this reading use."""
    if node.text not in ("=", ":=", r"\iff"):
        raise env.error("a definition has the form `M = …` or `P(x) \\iff …`", node)
    name, parameters, indices = _heading(env, node.args[0])
    taken = env.find(name, bool(parameters))
    if (taken and (taken.known or taken.outcome or taken.needs is not None)) or (
        name + "_" * bool(indices) in earlier | node.args[1].free
    ):
        raise env.error(f"`{name}` is in use already, or in its own definition; choose another name", node.args[0])
    variables = [env.local(parameter.text) for parameter in parameters]
    env.types.indices += [variable.type for variable in variables[:indices]]
    env.used = {}
    with ExitStack() as stack:
        for parameter, variable in zip(parameters, variables, strict=True):
            stack.enter_context(env.binding(parameter.text, variable, "parameter", node.args[1:]))
        body = env.read(node.args[1], BOOL if node.text == r"\iff" else None)
    for parameter, variable in zip(parameters, variables, strict=True):
        env.last.append(partial(_like_its_namesake, env, parameter.text, variable))
    type_, extent = body.type, body.extent
    for variable in reversed(variables):
        type_ = function(variable.type, type_)
        extent = Extent("family", extent) if extent and not extent.padded else None
    symbol = env.free(name, bool(parameters) or bool(body.size))
    env.require(symbol.meaning, type_, node)
    symbol.declared, symbol.indices, symbol.needs = True, indices or bool(body.size), env.used
    symbol.meaning.extent, env.used = symbol.meaning.extent or extent, {}

    def outcomes(_: Sequence[Var] = ()) -> list[Term]:
        return [outcome.variable.term for outcome in chance.free_outcomes(env, body.term)]

    hide_arguments(env, symbol, len(parameters), outcomes)
    return symbol, Draft(type_, lambda: abstract([*(variable.term for variable in variables), *outcomes()], body.term))


def _like_its_namesake(env: Environment, name: str, parameter: Draft) -> None:
    """If no use shows what a set among the parameters holds, it holds what the set of that name does."""
    if env.kind(parameter) == "set" and (namesake := env.find(name, False)):
        env.types.unify(parameter.type, namesake.meaning.type)


def record(env: Environment, symbol: Symbol, value: Term, text: str) -> Var:
    variable, unfolded = as_variable(symbol.variable.term), unfold(value, env.definitions)
    if any(variable in term.free for term in (unfolded, *env.definitions.values())):
        raise ReadError(f"`{symbol.name}` is used before it is defined; reorder the definitions", text)
    env.definitions[variable] = unfolded
    return variable
