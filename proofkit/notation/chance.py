"""Expectations and laws. A bare E binds the outcomes that are free in its operand."""

from collections.abc import Sequence

from proofkit.errors import ReadError
from proofkit.notation import vectors
from proofkit.notation.context import unfold
from proofkit.notation.environment import Environment, Outcome, Symbol, as_variable, close
from proofkit.notation.inference import Draft
from proofkit.notation.tree import Node
from proofkit.terms import BOOL, REAL, App, Bind, Num, Term, app, stem, subterms
from proofkit.terms.build import sub

_COVARIANCES = (r"\mathrm{Cov}", r"\mathrm{cov}")


def _random_symbols(env: Environment, name: str, indexed: bool = False) -> list[Symbol]:
    found = [env.find(name, applied) for applied in ((True,) if indexed else (False, True))]
    return [symbol for symbol in found if symbol and symbol.outcome]


def plain_call(env: Environment, head: Node, group: Node, factor: Node) -> Draft | None:
    """`E(X)`, `P(A)` and `\\mathrm{Cov}(X, Y)`, where the name is not otherwise used and its operand is random."""
    if (
        head.text in _COVARIANCES
        and len(group.args) == 2
        and not env.exists(head.text)
        and _mentions_random(env, group)
    ):
        centred = [Node("sub", head.offset, args=[each, _mean(each)]) for each in group.args]
        return expectation(env, _mean(Node("mul", head.offset, args=centred)))
    if head.text not in ("E", "P") or env.exists(head.text) or head.text in env.usage.numbers:
        return None
    if len(group.args) > 1 or not _mentions_random(env, group):
        return None
    if head.text == "E" and factor is not group:
        raise env.error("the power may be inside or outside the expectation; use square brackets", factor)
    operand = group.args[0] if head.text == "E" else Node("indicator", head.offset, args=group.args)
    return expectation(env, _mean(operand))


def _mean(operand: Node) -> Node:
    return Node("expect", operand.offset, "mean", [operand])


def is_bare_mean(env: Environment, head: Node, following: Node) -> bool:
    """As in `E X^2`."""
    return head.text == "E" and not env.exists("E") and _mentions_random(env, following)


def _mentions_random(env: Environment, node: Node) -> bool:
    return any(_is_random(env, name.rstrip("_")) for name in node.free)


def _is_random(env: Environment, name: str) -> bool:
    defined = [symbol for applied in (False, True) if (symbol := env.find(name, applied)) and symbol.needs]
    names = {name, *(need for symbol in defined for need in symbol.needs or ())}
    return any(_random_symbols(env, each) for each in names)


def _listed(env: Environment, node: Node) -> list[tuple[Symbol, Draft | None]]:
    """The variables that one subscript of E names, each with its index if only one entry is meant."""
    if node.numbered and env.exists(node.numbered):
        node = Node("name", node.offset, node.numbered)
    indexed = node.kind == "index" and len(node.args) == 2
    letter = node.args[0] if indexed else node
    symbols = [] if env.bound_symbol(letter.text) else _random_symbols(env, letter.text, indexed)
    if letter.kind != "name" or not symbols:
        raise env.error("a subscript of E names random variables; declare this one, or write `x \\sim D`", node)
    return [(symbol, env.read(node.args[1], REAL) if indexed else None) for symbol in symbols]


def expectation(env: Environment, node: Node) -> Draft:
    *over, operand = node.args
    if not env.outcomes:
        raise env.error("nothing here is random; declare a variable, as in `X \\text{ random}`", node)
    listed = [pair for item in over for pair in _listed(env, item)]
    for bound in env.bound:
        if bound.binder == "law" and operand.uses(bound.name) and not listed:
            raise env.error(f"it is unclear whether this also averages over `{bound.name}`; add a subscript", node)
    body = env.read(operand)
    if body.size and node.text == "mean" and not vectors.is_matrix(body):
        return vectors.entrywise(
            env, node, body, lambda j: _mean_of(env, node, listed, vectors.entry(env, node, body, j))
        )
    return _mean_of(env, node, listed, env.require(body, REAL, operand))


def _mean_of(env: Environment, node: Node, listed: list[tuple[Symbol, Draft | None]], body: Draft) -> Draft:
    text = env.text

    def build() -> Term:
        try:
            outcomes = _integrated(env, listed, body.term)
        except ReadError as error:
            raise error if error.text else ReadError(error.reason, text, node.offset) from None
        mean = integrate("expect", outcomes, body.term, "listed" if listed else "")
        if node.text == "mean":
            return mean
        return integrate("expect", outcomes, app("pow", sub(body.term, mean), Num(2)), "variance")

    return Draft(REAL, build)


def integrate(kind: str, outcomes: Sequence[Outcome], body: Term, style: str = "") -> Term:
    for outcome in reversed(outcomes):
        body = close(kind, outcome.variable.term, outcome.law.term, body, style)
    return body


def free_outcomes(env: Environment, term: Term) -> list[Outcome]:
    return [outcome for outcome in env.outcomes if outcome.variable.term in term.free]


def _integrated(env: Environment, listed: Sequence[tuple[Symbol, Draft | None]], body: Term) -> list[Outcome]:
    named = [symbol.outcome for symbol, _ in listed if symbol.outcome]
    outcomes = [outcome for outcome in free_outcomes(env, body) if not listed or outcome in named]
    for symbol, index in listed:
        if symbol.outcome in outcomes:
            _check_listed(env, symbol, index, [other for other, _ in listed], body)
    if len({outcome.company for outcome in free_outcomes(env, body)} - {""}) > 1:
        raise ReadError("nothing says how these variables depend on each other; declare them in one assumption")
    for variable in () if outcomes else body.free:
        random = _random_symbols(env, variable.name)
        if variable.type.name != "function" and random and random[0].indices:
            raise ReadError(f"`{variable.name}_i` is random but `{variable.name}` is not; declare it too")
    letters = [stem(variable) for variable in body.free if variable.type.name != "law" and variable.name[0] != "@"]
    averaged = any(isinstance(part, Bind) and part.kind == "expect" for part in subterms(unfold(body, env.definitions)))
    if letters and not (listed or averaged or free_outcomes(env, body)):
        raise ReadError(f"nothing in this expectation is random; declare or define `{min(letters)}` if it is")
    return outcomes or (named or env.outcomes)[:1]


def check_sure(env: Environment, prop: Term, text: str, assumed: bool) -> None:
    """Refuse the two statements that, taken to hold at each outcome, would not say what their author meant."""
    for part in subterms(prop) if free_outcomes(env, prop) else ():
        if isinstance(part, Bind) and part.kind == "exists" and part.domain is None and free_outcomes(env, part):
            name = stem(part.variable)
            raise ReadError(
                f"`{name}` may or may not depend on the outcome; put `\\text{{ surely}}` inside the ∃", text
            )
    while isinstance(prop, Bind) and prop.kind == "forall":
        prop = prop.body
    for side in prop.args if assumed and isinstance(prop, App) and prop.op == "eq" and free_outcomes(env, prop) else ():
        if side.free and not free_outcomes(env, side):
            raise ReadError("a constant is set equal to a random quantity; to define a random variable, use `:=`", text)


def _check_listed(env: Environment, symbol: Symbol, index: Draft | None, listed: Sequence[Symbol], body: Term) -> None:
    """Binding an outcome must integrate over no more than the subscript names."""
    body = unfold(body, env.definitions)
    sharing = {e.variable for es in env.context.entries.values() for e in es if e.outcome == _outcome(symbol)}
    sharing |= {as_variable(s.variable.term) for s in env.symbols.values() if s.outcome is symbol.outcome}
    for other in sorted(sharing & body.free - {s.variable.term for s in listed}, key=lambda v: v.name):
        raise ReadError(f"`{other.name}` may depend on `{symbol.name}`; list both under E, or declare them independent")
    if index is not None:
        sequence = as_variable(symbol.variable.term)
        entry = app("apply", sequence, index.term)
        parts = list(subterms(body))
        if parts.count(sequence) != parts.count(entry):
            raise ReadError(f"other entries of `{symbol.name}` occur here; write `z \\sim D` under E for the one entry")


def _outcome(symbol: Symbol) -> Term | None:
    return symbol.outcome.variable.term if symbol.outcome else None


def surely(env: Environment, node: Node) -> Draft:
    body = env.read(node, BOOL)
    return Draft(BOOL, lambda: integrate("forall", free_outcomes(env, body.term), body.term))


def law_of_variable(env: Environment, node: Node) -> Draft:
    """`\\mathrm{Law}(Z)`: the hidden law of an `iid` variable, or of each entry of an `iid` sequence."""
    symbols = [s for s in _random_symbols(env, node.args[0].text) if s.outcome and s.outcome.variable is s.variable]
    symbols = symbols or [
        s for s in _random_symbols(env, node.args[0].text) if s.known and _outcome(s) == s.variable.term
    ]
    if not symbols or not (outcome := symbols[0].outcome):
        raise env.error("`\\mathrm{Law}` is read only for a variable declared `iid` or with `\\sim`", node)
    if not symbols[0].indices:
        return outcome.law
    law, mismatch = env.a_law(), env.error("the entries have different laws; name them with `\\sim`", node)
    env.require(Draft(law.args[0], lambda: body()), env.types.head(symbols[0].meaning.type).args[1], node)

    def body() -> Term:
        match outcome.law.term:
            case App("product", (Bind("lambda", _, each),)) if not each.loose:
                return each
        raise mismatch

    return Draft(law, body)
