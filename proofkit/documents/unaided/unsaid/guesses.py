"""A guess is a fact with no place in the document."""

from proofkit.documents.unaided.knowledge import Fact
from proofkit.informal import Expr, spell
from proofkit.informal.tree import node


def guess(sign: str, left: Expr, right: Expr, general: str = "") -> Fact:
    """`general` is the assumption of which this is an instance, and is what the author is shown."""
    tree = node("relation", left, right, text=sign)
    return Fact(spell(tree), tree, "", False, general=general)
