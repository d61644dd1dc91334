"""Checking steps for which no directive gives the assumptions.

`narrative` follows the document and keeps its `knowledge`, with the help of `moods`. For each step `plans` chooses
context, `inquiry` tries it, and `alarms` says whether a failure can only be a slip, after the `rescues`.
"""

from proofkit.documents.unaided.narrative import Narrative

__all__ = ["Narrative"]
