"""Guesses that a function is a probability density."""

import re
from collections.abc import Iterator, Sequence

from proofkit.documents.unaided.knowledge import Fact
from proofkit.documents.unaided.unsaid.guesses import guess
from proofkit.informal import Expr, spell
from proofkit.informal.rewriting import instance
from proofkit.informal.tree import node, number

_DENSITY = re.compile(r"(\\(hat|tilde)\{)?([pqP]|\\mathbb\{P\})\}?(\^\*)?")


def weighted_sums(tree: Expr) -> Iterator[Fact]:
    """That an expectation is the sum or integral on the other side, weighted by the density that stands there."""
    for mean in dict.fromkeys(part for part in tree.walk() if part.kind == "mean" and not part.args[2].args):
        over, law, _, body = mean.args
        for wrap, weight in _weighings(tree):
            points = weight.args[-1].args
            variables = [point.text for point in points]
            options = ([each.text for each in over.args], [_capital(name) for name in variables], variables)
            names = next((each for each in options if body.letters.intersection(each)), [])
            is_named = not law.args or Expr("symbol", weight.text, weight.args[:-1]) == law.args[0]
            if is_named and len(names) == len(variables):
                values = dict(zip(names, points, strict=True))
                if inside := instance(body, values):
                    general = rf"{spell(weight)} \text{{ is the law of }} {', '.join(names)}"
                    yield guess("=", mean, _wrapped(wrap, node("mul", weight, inside)), general)
                    break


def _capital(name: str) -> str:
    return name.upper() if len(name) == 1 else name


def _weighings(tree: Expr) -> Iterator[tuple[list[Expr], Expr]]:
    """The binders and weight of each sum or integral with a factor such as `p(x)`, or `p(x_i)` in a sum over i."""
    for part in tree.walk():
        binders = []
        while part.kind == "bind" and part.text in ("sum", "int"):
            binders.append(part)
            part = part.args[2]
        part = part.args[0] if part.kind == "neg" else part
        variables = tuple(binder.args[0] for binder in binders)
        for factor in part.args if binders and part.kind == "mul" else ():
            if factor.is_called and "|" not in factor.args[-1].text and _varying(factor.args[-1].args) == variables:
                yield binders, factor


def _varying(points: Sequence[Expr]) -> tuple[Expr, ...]:
    indices = (point.args[0].args if point.kind == "symbol" and len(point.args) == 1 else [point] for point in points)
    return tuple(index for each in indices for index in each)


def _wrapped(binders: Sequence[Expr], body: Expr) -> Expr:
    for binder in reversed(binders):
        body = binder.having(*binder.args[:2], body)
    return body


def _densities(tree: Expr) -> list[Expr]:
    found = (part for part in tree.walk() if part.is_called and _DENSITY.fullmatch(part.text))
    return [
        part for part in dict.fromkeys(found) if part.args[-1].kind == "call" and set(part.args[-1].text) <= {",", "|"}
    ]


def _density(like: Expr, arguments: Sequence[Expr]) -> Expr:
    ordered = tuple(sorted(arguments, key=spell))
    return like.having(*like.args[:-1], Expr("call", "," * (len(ordered) - 1), ordered))


def product_rules(tree: Expr) -> Iterator[Fact]:
    """`p(x | y)` is p(x, y)/p(y), and the order of a joint density's arguments does not matter."""
    densities = _densities(tree)
    for part in densities if len({frozenset(each.args[-1].args) for each in densities}) > 1 else ():
        call = part.args[-1]
        whole = _density(part, call.args)
        if call.text.count("|") == 1:
            yield guess("=", part, node("div", whole, _density(part, call.args[call.text.index("|") + 1 :])))
        elif whole != part and "|" not in call.text:
            yield guess("=", part, whole)


def totals(tree: Expr) -> Iterator[Fact]:
    """A density sums to 1, and a joint one to the density of its other arguments."""
    binders = {part.args[0]: part for part in tree.walk() if part.kind == "bind" and part.text in ("sum", "int")}
    densities = [part for part in _densities(tree) if "|" not in part.args[-1].text]
    for part in densities:
        arguments = part.args[-1].args
        for variable in (each for each in arguments if each in binders):
            others = [each for each in arguments if each != variable]
            rest = _density(part, others) if others else number(1)
            if not others or rest in densities:
                yield guess("=", _wrapped([binders[variable]], part), rest)
