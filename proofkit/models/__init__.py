"""The numeric checker: it looks for counterexamples in small exact models, and shares no logic with the kernel."""

from proofkit.models.hunt import Report, breaks, search

__all__ = ["Report", "breaks", "search"]
