"""Formulas as lecture notes have them: nothing is declared, and much is left to convention.

`items` pairs the brackets and `grammar` makes a tree. `habits`, `shapes` and `chance` infer what each symbol is, and
`meaning` makes the term. `Notes` does all that.
"""

from proofkit.informal.habits import Habits
from proofkit.informal.scope import Notes
from proofkit.informal.spelling import spell
from proofkit.informal.tree import Expr

__all__ = ["Expr", "Habits", "Notes", "spell"]
