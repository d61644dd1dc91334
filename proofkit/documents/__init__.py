"""Checking the displayed steps of a user's documents.

`project` finds the documents under some paths, and `readers` turn their text into `events`. `chains` finds the steps
of a display, `context` keeps what the directives say, and `checker` puts them together.
"""

from proofkit.documents.checker import CheckedStep
from proofkit.documents.events import Problem
from proofkit.documents.report import Report, check_paths

__all__ = ["CheckedStep", "Problem", "Report", "check_paths"]
