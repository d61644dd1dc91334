"""Theorems, their proofs and the graph of what rests on what."""

from proofkit.theory.claims import premises, prove
from proofkit.theory.declare import Theorem
from proofkit.theory.graph import dependency_graph
from proofkit.theory.library import Library

__all__ = ["Library", "Theorem", "dependency_graph", "premises", "prove"]
