"""Guesses at how the expectations of a step are related, which their subscripts do not say."""

from collections.abc import Iterator

from proofkit.documents.unaided.knowledge import Fact
from proofkit.documents.unaided.unsaid.guesses import guess
from proofkit.informal import Expr, spell
from proofkit.informal.tree import node

_NO_LAW, _NOTHING_GIVEN = node("law"), node("given")


def towers(tree: Expr) -> Iterator[Fact]:
    """Expectations that are nested, or differ only in their subscripts, are one expectation under a joint law."""
    means = list(dict.fromkeys(_outermost(tree)))
    laws = {(variable, mean.args[1]) for mean in _means(tree) if mean.args[1].args for variable in mean.args[0].args}
    if len({_heads(mean) for mean in means}) < 2 or len(laws) > len({variable for variable, _ in laws}):
        return
    for mean in means:
        if (joint := _mean(node("over"), _innermost(mean))) != mean and not mean.args[2].args:
            yield guess("=", mean, joint, r"\text{the expectations are under one joint law}")


def products_of_laws(tree: Expr) -> Iterator[Fact]:
    """An expectation over several variables is taken over one after another."""
    means = _means(tree)
    for mean in means if len({mean.args[0] for mean in means}) > 1 else ():
        over, law, given, body = mean.args
        if len(over.args) > 1 and not (law.args or given.args):
            for variable in reversed(over.args):
                body = _mean(node("over", variable), body)
            yield guess("=", mean, body, ", ".join(map(spell, over.args)) + r" \text{ are independent}")


def independent_factors(tree: Expr) -> Iterator[Fact]:
    """A product of expectations is the expectation of the product."""
    for part in dict.fromkeys(tree.walk()):
        if part.kind == "bind" and part.text == "prod" and (mean := part.args[2]).kind == "mean":
            whole = mean.having(*mean.args[:3], part.having(*part.args[:2], mean.args[3]))
            if part.args[0].text not in node("mul", *mean.args[:3]).letters:
                yield guess("=", part, whole, rf"\text{{the }} {spell(mean.args[3])} \text{{ are independent}}")
        factors = [each for each in part.args if each.kind == "mean"] if part.kind == "mul" else []
        bodies = [each.args[3] for each in factors]
        if len(set(bodies)) == len(bodies) > 1 and len({each.args[:3] for each in factors}) == 1:
            rest = [each for each in part.args if each not in factors]
            whole = factors[0].having(*factors[0].args[:3], node("mul", *bodies))
            names = ", ".join(map(spell, bodies))
            yield guess("=", part, node("mul", *rest, whole) if rest else whole, names + r" \text{ are independent}")


def _mean(over: Expr, body: Expr) -> Expr:
    return node("mean", over, _NO_LAW, _NOTHING_GIVEN, body)


def _means(tree: Expr) -> list[Expr]:
    return [part for part in dict.fromkeys(tree.walk()) if part.kind == "mean"]


def _outermost(tree: Expr) -> Iterator[Expr]:
    if tree.kind == "mean":
        yield tree
    else:
        for part in tree.args:
            yield from _outermost(part)


def _heads(mean: Expr) -> tuple[Expr, ...]:
    return (*mean.args[:3], *_heads(mean.args[3])) if mean.kind == "mean" else ()


def _innermost(mean: Expr) -> Expr:
    return _innermost(mean.args[3]) if mean.kind == "mean" else mean
