"""The letters that an author may take to be positive without saying so."""

import re
from collections.abc import Iterator, Sequence

from proofkit.informal import Expr, Habits, spell
from proofkit.informal.grammar import ORDERS
from proofkit.informal.shapes import Shapes

_RATES = (r"\lambda", r"\theta", r"\eta", "s", "t")  # by which a random variable is scaled in an exponent
_SIGNLESS = ("bars", "norm", "inner", "transpose", "over", "law", "given", "range", "in", "where")


def positives(trees: Sequence[Expr]) -> Iterator[str]:
    """Conditions, where a sign could matter and is not just what is claimed. The first tree is the step."""
    is_order = any(part.kind == "relation" and part.text in ORDERS for tree in trees for part in tree.walk())
    sides = trees[0].args if trees[0].kind == "relation" else ()
    bounded = [side for side, other in zip(sides, sides[::-1], strict=True) if not other.letters]
    shapes = Shapes(trees, Habits())
    found = dict.fromkeys(part for tree in trees for part in _signed(tree, is_order, frozenset()))
    return (f"{spell(part)} > 0" for part in found if part not in bounded and not shapes.of(part))


def _signed(tree: Expr, matters: bool, bound: frozenset[str]) -> Iterator[Expr]:
    if tree.kind == "symbol":
        if matters and not (tree.is_opaque or tree.key in ("e", r"\infty", *bound)):
            yield tree
        return
    if tree.kind in _SIGNLESS or tree.text == r"\in":
        return
    if tree.kind == "power" and tree.args[0].kind == "add" and all(part.letters for part in tree.args):
        yield tree.args[0]
    if tree.kind in ("mean", "variance", "indicator") and re.search("[XYZ]", "".join(tree.letters)):
        rates = (part for part in tree.walk() if part.is_letter and part.text in _RATES and part.text not in bound)
        yield from rates if matters else ()
        matters = False
    bound |= tree.args[0].letters if tree.kind == "bind" else frozenset()
    for k, part in enumerate(tree.args):
        is_base = tree.kind == "power" and k == 0 and not tree.args[1].text.isdigit()
        is_inside = tree.kind == "root" or (tree.kind == "function" and tree.text in ("log", "ln"))
        is_needed = is_base or is_inside or (tree.kind == "div" and k == 1)
        is_term = tree.kind == "relation" and part.is_called
        yield from _signed(part, (matters and not is_term) or is_needed, bound)
