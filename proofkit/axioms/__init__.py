"""The axioms, as data in the users' notation."""

from proofkit.axioms.conventions import BOUNDED, CONVENTIONS, INTEGRABLE
from proofkit.axioms.statement import Role, Statement, sampled_indices, stated_premises
from proofkit.axioms.table import AXIOMS, DEFINITIONS, Axiom, kind_of

__all__ = [
    "AXIOMS",
    "BOUNDED",
    "CONVENTIONS",
    "DEFINITIONS",
    "INTEGRABLE",
    "Axiom",
    "Role",
    "Statement",
    "kind_of",
    "sampled_indices",
    "stated_premises",
]
