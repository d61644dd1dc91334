"""The axioms, as data in the users' notation."""

from proofkit.axioms.statement import Role, Statement, stated_premises
from proofkit.axioms.table import AXIOMS, DEFINITIONS, Axiom

__all__ = ["AXIOMS", "DEFINITIONS", "Axiom", "Role", "Statement", "stated_premises"]
