"""What authors habitually leave unsaid. Each guess becomes a condition of the verdict, for the author to judge."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from proofkit.documents.unaided.knowledge import Fact
from proofkit.documents.unaided.plans import Plan, atoms, replayed
from proofkit.informal import Expr, spell
from proofkit.informal.grammar import ORDERS
from proofkit.informal.rewriting import instance
from proofkit.informal.tree import joined, letter, node, number

_DENSITY = re.compile(r"(\\(hat|tilde)\{)?([pqP]|\\mathbb\{P\})\}?(\^\*)?")


def plans(tree: Expr, is_derived: bool) -> Iterator[Plan]:
    if tree.kind != "relation":
        return
    plan = replayed(tree, _fonts(tree))
    if plan.rewriting:
        yield plan
    laws = [*_weighted_sums(plan.tree), *_product_rules(plan.tree)]
    totals = tuple(_totals(replayed(tree, [*plan.rewriting, *laws]).tree))
    if laws:
        yield replayed(tree, [*plan.rewriting, *laws])
    if totals:
        yield replayed(tree, [*plan.rewriting, *laws])._replace(hypotheses=totals)
    if is_derived:
        yield from _replacements(plan)


def _guess(sign: str, left: Expr, right: Expr, general: str = "") -> Fact:
    tree = node("relation", left, right, text=sign)
    return Fact(spell(tree), tree, "", False, general=general)


def _fonts(tree: Expr) -> list[Fact]:
    """A letter that is bold in one place and not in another."""
    parts = [part for part in tree.walk() if part.kind == "symbol" and not part.is_called]
    plain = dict.fromkeys(part for part in parts if re.fullmatch(r"\\?[A-Za-z]+", part.text))
    pairs = [(part, Expr("symbol", rf"\mathbf{{{part.text}}}", part.args)) for part in plain]
    return [_guess("=", old, new) for old, new in pairs if new in parts and old.text in tree.letters]


def _weighted_sums(tree: Expr) -> Iterator[Fact]:
    """That an expectation is the sum or integral on the other side, weighted by the density that stands there."""
    for mean in dict.fromkeys(part for part in tree.walk() if part.kind == "mean" and not part.args[2].args):
        over, law, _, body = mean.args
        for variables, wrap, weight in _weighings(tree):
            options = ([each.text for each in over.args], [_capital(name) for name in variables], variables)
            names = next((each for each in options if body.letters.intersection(each)), [])
            is_named = not law.args or Expr("symbol", weight.text, weight.args[:-1]) == law.args[0]
            if is_named and len(names) == len(variables):
                values = dict(zip(names, map(letter, variables), strict=True))
                if inside := instance(body, values):
                    general = rf"{spell(weight)} \text{{ is the law of }} {', '.join(names)}"
                    yield _guess("=", mean, _wrapped(wrap, node("mul", weight, inside)), general)
                    break


def _capital(name: str) -> str:
    return name.upper() if len(name) == 1 else name


def _weighings(tree: Expr) -> Iterator[tuple[list[str], list[Expr], Expr]]:
    """The variables, binders and weight of each sum or integral with a factor that is a function of just those."""
    for part in tree.walk():
        binders = []
        while part.kind == "bind" and part.text in ("sum", "int"):
            binders.append(part)
            part = part.args[2]
        part = part.args[0] if part.kind == "neg" else part
        variables = tuple(binder.args[0] for binder in binders)
        for factor in part.args if binders and part.kind == "mul" else ():
            if factor.is_called and factor.args[-1].args == variables and "|" not in factor.args[-1].text:
                yield [variable.text for variable in variables], binders, factor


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


def _product_rules(tree: Expr) -> Iterator[Fact]:
    """`p(x | y)` is p(x, y)/p(y), and the order of a joint density's arguments does not matter."""
    densities = _densities(tree)
    for part in densities if len({frozenset(each.args[-1].args) for each in densities}) > 1 else ():
        call = part.args[-1]
        whole = _density(part, call.args)
        if call.text.count("|") == 1:
            yield _guess("=", part, node("div", whole, _density(part, call.args[call.text.index("|") + 1 :])))
        elif whole != part and "|" not in call.text:
            yield _guess("=", part, whole)


def _totals(tree: Expr) -> Iterator[Fact]:
    """A density sums to 1, and a joint one to the density of its other arguments."""
    binders = {part.args[0]: part for part in tree.walk() if part.kind == "bind" and part.text in ("sum", "int")}
    densities = [part for part in _densities(tree) if "|" not in part.args[-1].text]
    for part in densities:
        arguments = part.args[-1].args
        for variable in (each for each in arguments if each in binders):
            others = [each for each in arguments if each != variable]
            rest = _density(part, others) if others else number(1)
            if not others or rest in densities:
                yield _guess("=", _wrapped([binders[variable]], part), rest)


def _replacements(plan: Plan) -> Iterator[Plan]:
    """The step puts one part in the place of another and keeps the rest, so the rest can be checked."""
    tree = plan.tree
    left, right = map(_units, tree.args)
    regrouped = [(*(left - right), *(right - left))] if len(left - right) == len(right - left) == 1 else []
    pairs = list(dict.fromkeys(_differences(*tree.args)))
    for old, new in dict.fromkeys([*(pairs if len(pairs) == 1 else ()), *regrouped]):
        is_named = any(side.kind == "symbol" and not side.is_opaque for side in (old, new))
        if _is_term(old, new, tree) or not (old.letters and new.letters) or (old, new) == tree.args:
            continue
        if tree.text == "=" and is_named:
            equation = _guess("=", *((old, new) if old.kind == "symbol" else (new, old)))
            yield Plan(replayed(tree, [equation]).tree, (*plan.rewriting, equation))
        elif tree.text in ORDERS and (is_named or (old, new) in regrouped) and atoms(old) != atoms(new):
            yield from (plan._replace(hypotheses=(_guess(sign, old, new),)) for sign in (r"\le", r"\ge"))


def _units(tree: Expr) -> set[Expr]:
    """The quantities that it computes with."""
    if tree.kind in ("symbol", "norm", "bars", "inner", "mean", "variance", "bind", "derivative"):
        return {tree}
    return {unit for part in tree.args for unit in _units(part)}


def _is_term(old: Expr, new: Expr, tree: Expr) -> bool:
    """To relate two whole terms of the sums would only restate the step."""
    terms = [[t.args[0] if t.kind == "neg" else t for t in (s.args if s.kind == "add" else [s])] for s in tree.args]
    return old in terms[0] or new in terms[1]


def _differences(left: Expr, right: Expr) -> Iterator[tuple[Expr, Expr]]:
    if left == right:
        return
    if left.kind == right.kind and left.kind in ("add", "mul"):
        ours, theirs = list(left.args), list(right.args)
        for part in left.args:
            if part in theirs:
                ours.remove(part)
                theirs.remove(part)
        if len(ours) == len(theirs):
            for pair in zip(ours, theirs, strict=True):
                yield from _differences(*pair)
        else:
            is_partial = ours and theirs and len(ours) < len(left.args)
            yield (joined(left.kind, ours), joined(left.kind, theirs)) if is_partial else (left, right)
    elif left.kind != "symbol" and (left.kind, left.text, len(left.args)) == (right.kind, right.text, len(right.args)):
        for pair in zip(left.args, right.args, strict=True):
            yield from _differences(*pair)
    else:
        yield left, right
