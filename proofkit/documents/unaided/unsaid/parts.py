"""Guesses that one part of a step is, or bounds, another."""

import re
from collections.abc import Iterator

from proofkit.documents.unaided.knowledge import Fact
from proofkit.documents.unaided.plans import Plan, atoms, replayed
from proofkit.documents.unaided.unsaid.guesses import guess
from proofkit.informal import Expr
from proofkit.informal.grammar import ORDERS
from proofkit.informal.tree import joined


def fonts(tree: Expr) -> list[Fact]:
    """A letter that is bold in one place and not in another."""
    parts = [part for part in tree.walk() if part.kind == "symbol" and not part.is_called]
    plain = dict.fromkeys(part for part in parts if re.fullmatch(r"\\?[A-Za-z]+", part.text))
    pairs = [(part, Expr("symbol", rf"\mathbf{{{part.text}}}", part.args)) for part in plain]
    return [guess("=", old, new) for old, new in pairs if new in parts and old.text in tree.letters]


def replacements(plan: Plan) -> Iterator[Plan]:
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
            equation = guess("=", *((old, new) if old.kind == "symbol" else (new, old)))
            yield Plan(replayed(tree, [equation]).tree, (*plan.rewriting, equation))
        elif tree.text in ORDERS and (is_named or (old, new) in regrouped) and atoms(old) != atoms(new):
            yield from (plan._replace(hypotheses=(guess(sign, old, new),)) for sign in (r"\le", r"\ge"))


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
