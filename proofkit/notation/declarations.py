"""Assumptions that declare something: random variables and dimensions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofkit.notation import vectors
from proofkit.notation.context import SHARED_OUTCOME
from proofkit.notation.environment import Environment, Outcome, Symbol, close
from proofkit.notation.inference import Draft, Extent, ready
from proofkit.notation.logic import SHAPES, as_set, is_condition
from proofkit.notation.tree import Node
from proofkit.notation.usage import key
from proofkit.terms import BOOL, REAL, App, Term, Type, Var, fresh, function, law_of, subterms
from proofkit.terms.build import ONE, call

_RANDOM = ("random", "events", "independent", "iid", "Rademacher")


def declares_random(node: Node) -> bool:
    return (node.kind == "is" and node.text in _RANDOM) or (node.kind == "relation" and node.text == r"\sim")


@dataclass
class _Variable:
    """All that the assumptions say about one random variable."""

    symbol: Symbol
    node: Node
    text: str
    indices: tuple[Node, ...]
    group: int | None = None  # the declaration of independence that names it
    iid: bool = False
    signs: bool = False
    law: Draft | None = None  # for a sequence, the function from an index to its law


def _subject(env: Environment, node: Node) -> tuple[Symbol, tuple[Node, ...]]:
    if node.numbered and node.args[0].text + "_" not in env.usage.families:
        node = Node("name", node.offset, node.numbered)
    letter, *indices = node.args if node.kind == "index" else (node,)
    if any(part.kind != "name" for part in (letter, *indices)):
        raise env.error("only a letter, or a family such as `X_i`, can be declared; rewrite the assumption", node)
    symbol = env.free(letter.text, bool(indices))
    symbol.declared, symbol.indices = True, max(symbol.indices, len(indices))
    return symbol, tuple(indices)


def declare_random(env: Environment, statements: Sequence[tuple[str, Sequence[Node]]]) -> None:
    variables: dict[Symbol, _Variable] = {}
    for number, (env.text, nodes) in enumerate(statements):
        for node in filter(declares_random, nodes):
            symbol, indices = _subject(env, node.args[0])
            if symbol.known:
                raise env.error(f"`{symbol.name}` is in use already; declare it before its first use", node.args[0])
            _note(env, variables.setdefault(symbol, _Variable(symbol, node, env.text, indices)), node, number)
    shared: dict[int | None, Draft] = {}
    for variable in variables.values():
        if variable.iid and variable.law:
            shared.setdefault(variable.group, _common_law(env, variable))
    for variable in variables.values():
        env.text = variable.text
        if variable.iid and not variable.law:
            if variable.group not in shared:
                shared[variable.group] = _hidden(env, f"@P:{variable.symbol.name}", env.a_law())
            variable.law = _per_index(env, variable, shared[variable.group])
        _realize(env, variable)
        company = "" if variable.group is None else statements[variable.group][0]
        if variable.indices and variable.law and not (company or variable.signs):
            raise env.error("a law does not make the entries independent; add `iid` or `independent`", variable.node)
        if variable.symbol.outcome and not variable.signs:
            variable.symbol.outcome.company = company or (variable.symbol.name if variable.law else SHARED_OUTCOME)


def _note(env: Environment, variable: _Variable, node: Node, number: int) -> None:
    if node.text in ("random", "events"):
        if node.text == "events":
            env.require(Draft(_value_type(env, variable), lambda: App("true")), BOOL, node)
    elif node.text in ("independent", "iid"):
        if variable.group not in (None, number):
            raise env.error("independence of pairs is not joint independence; list all in one assumption", node)
        variable.group, variable.iid = number, node.text == "iid"
    elif variable.law:
        raise env.error(f"`{variable.symbol.name}` has two laws; keep one", node)
    elif node.text == "Rademacher":
        variable.law, variable.signs = _per_index(env, variable, ready(App("rademacher"))), True
    elif node.args[1].kind == "product" and node.args[1].args[0].text.startswith((r"\mathrm", r"\mathcal")):
        raise env.error("of the named laws only Bernoulli and Rademacher are known; state moments or bounds", node)
    elif not variable.indices:
        variable.law = env.read(node.args[1], env.a_law())
    else:
        letter, index = node.args[0].args[1].text, env.local("i")
        with env.binding(letter, index, "parameter", node.args[1:]):
            variable.law = env.binder("lambda", node, index, None, env.read(node.args[1], env.a_law()))


def _value_type(env: Environment, variable: _Variable) -> Type:
    type_ = variable.symbol.meaning.type
    for _ in variable.indices:
        index, value = env.unknown(), env.unknown()
        env.types.unify(type_, function(index, value))
        env.types.indices.append(index)
        type_ = value
    return type_


def _per_index(env: Environment, variable: _Variable, law: Draft) -> Draft:
    return env.binder("lambda", variable.node, env.local("i"), None, law) if variable.indices else law


def _common_law(env: Environment, variable: _Variable) -> Draft:
    law = variable.law or ready(App("rademacher"))
    return env.op("apply", variable.node, law, ready(ONE)) if variable.indices else law


def _hidden(env: Environment, name: str, type_: Type) -> Draft:
    return Draft(type_, lambda: Var(name, env.types.resolve(type_)))


def _realize(env: Environment, variable: _Variable) -> None:
    symbol, node, law = variable.symbol, variable.node, variable.law
    if len(variable.indices) > 1 and (law or variable.group is not None):
        raise env.error("independent variables are read with one index only; use a single index", node)
    value = _value_type(env, variable)
    if law:
        law = env.op("product", node, law) if variable.indices else law
        symbol.outcome = Outcome(symbol.variable, env.require(law, law_of(symbol.meaning.type), node))
    elif variable.group is None:
        symbol.outcome = _shared_outcome(env)
    else:
        each = env.types.variable()
        laws = _hidden(env, f"@P:{symbol.name}", function(REAL, law_of(each)) if variable.indices else law_of(each))
        law = env.op("product", node, laws) if variable.indices else laws
        symbol.outcome = Outcome(_hidden(env, f"@w:{symbol.name}", env.types.head(law.type).args[0]), law)
        if variable.indices:
            env.require(symbol.meaning, function(REAL, value), node)
    if symbol.outcome not in env.outcomes:
        env.outcomes.append(symbol.outcome)
    if not variable.law:
        _depend(env, symbol, len(variable.indices), symbol.outcome.variable, variable.group is not None)


def _shared_outcome(env: Environment) -> Outcome:
    known = [o for o, variable in zip(env.outcomes, env.context.laws, strict=False) if variable.name == SHARED_OUTCOME]
    if env.shared is None:
        each = env.types.variable()
        env.shared = (
            known[0] if known else Outcome(_hidden(env, SHARED_OUTCOME, each), _hidden(env, "@P", law_of(each)))
        )
    return env.shared


def _depend(env: Environment, symbol: Symbol, count: int, outcome: Draft, per_index: bool) -> None:
    """Make the symbol a function of the outcome, or each entry a function of that entry of the outcome."""

    def hidden(indices: Sequence[Var]) -> list[Term]:
        return [call(outcome.term, *indices) if per_index else outcome.term]

    hide_arguments(env, symbol, count, hidden)


def hide_arguments(env: Environment, symbol: Symbol, count: int, hidden: Callable[[Sequence[Var]], list[Term]]) -> None:
    """Give the symbol further arguments, after its `count` visible ones, which the notation leaves out."""
    visible = symbol.meaning.type

    def build() -> Term:
        type_, parameters = env.types.resolve(visible), []
        for _ in range(count):
            parameters.append(fresh(Var("i", type_.args[0])))
            type_ = type_.args[1]
        arguments = [*parameters, *hidden(parameters)]
        for argument in reversed(arguments):
            type_ = function(argument.type, type_)
        return abstract(parameters, call(Var(symbol.name, type_), *arguments))

    def head() -> Term:
        return next(part for part in subterms(meaning.term) if isinstance(part, Var))

    meaning = symbol.meaning = Draft(visible, build, symbol.meaning.extent)
    symbol.variable = Draft(visible, head)


def abstract(parameters: Sequence[Term], body: Term) -> Term:
    for parameter in reversed(parameters):
        body = close("lambda", parameter, None, body)
    return body


def declare_shape(env: Environment, node: Node) -> None:
    """Note functions and dimensions before any formula is read, as they decide what its notation means."""
    if node.kind == "is" and node.text in SHAPES and node.args[0].kind == "name":
        env.free(node.args[0].text, True).declared = True
    elif node.kind == "relation" and node.text in (r"\in", r"\subset") and (extent := vectors.space(env, node.args[1])):
        _give_extent(env, node.args[0], extent if node.text == r"\in" else Extent("set", extent))


def inherit_extent(env: Environment, node: Node) -> None:
    """`a \\in A` and `B \\subset A` pass on the dimension of A's members."""
    if node.kind != "relation" or node.text not in (r"\in", r"\subset") or not key(node.args[0]):
        return
    container = node.args[1]
    if container.kind == "name":
        symbol = env.find(container.text, False)
        extent = symbol.meaning.extent if symbol else None
    else:
        extent = as_set(env, container).extent if container.kind == "power" and not is_condition(container) else None
    if extent and extent.inner:
        _give_extent(env, node.args[0], extent.inner if node.text == r"\in" else extent)


def _give_extent(env: Environment, node: Node, extent: Extent) -> None:
    if node.kind == "product" and node.args[0].kind == "name" and len(node.args) == 2 and node.args[1].text == "()":
        symbol, count = env.free(node.args[0].text, True), len(node.args[1].args)
    elif node.kind == "name" or (node.numbered and node.args[0].text + "_" not in env.usage.families):
        name = node.numbered or node.text
        single = env.find(name, False)
        symbol, count = single or env.free(name, extent.kind == "vector"), 0
        symbol.indices = max(symbol.indices, extent.kind == "vector")
    elif node.kind == "index" and node.args[0].kind == "name":
        symbol, count = env.free(node.args[0].text, True), len(node.args) - 1
    else:
        return
    for _ in range(count):
        extent = Extent("family", extent)
    symbol.meaning.extent = symbol.meaning.extent or extent
