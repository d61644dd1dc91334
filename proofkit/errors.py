"""Every exception that proofkit raises on purpose, and the words for any other."""

import os

_LONGEST = 240  # characters of a formula that a message quotes in full


class ProofkitError(Exception):
    """The base class. Its message gives the cause and, where there is one, the remedy."""


class TermError(ProofkitError):
    """A term was built from parts that do not fit, such as the sum of a number and a set."""


class SizeError(TermError):
    """A term would be too large to work with."""

    def __init__(self, message: str = "written out in full it has too many parts; simplify it") -> None:
        super().__init__(message)


class KernelError(ProofkitError):
    """A rule of inference was refused."""


class SolverError(KernelError):
    """z3 hung or died. Unlike a question that it could not answer, this one may be worth asking again."""


class ReadError(ProofkitError):
    """A formula was not understood in full. `offset` counts characters of `text` from 0."""

    def __init__(self, reason: str, text: str = "", offset: int = 0) -> None:
        super().__init__(reason, text, offset)
        self.reason = reason
        self.text = text
        self.offset = offset

    def __str__(self) -> str:
        if not self.text:
            return self.reason
        shown = self.text.strip()
        if len(shown) > _LONGEST:
            start, end = max(0, self.offset - _LONGEST // 4), self.offset + _LONGEST // 4
            shown = "…" * (start > 0) + self.text[start:end].strip() + "…" * (end < len(self.text))
        return f"{self.reason} (at character {self.offset + 1} of `{shown}`)"


class ExpansionError(ReadError):
    """Macros nest too deep, or make too many tokens."""


class UsageError(ProofkitError):
    """The call cannot be carried out: an unknown name, or a file that is missing or unreadable."""


class CycleError(UsageError):
    """Theorems rest on each other in a circle."""


class UnprovedError(ProofkitError):
    """Something that is not proved was to be rendered as if it were."""


class HypothesisError(ProofkitError):
    """A theorem was to be applied at values for which it says nothing."""


class InternalError(ProofkitError):
    """The kernel and the numeric checker disagree: a bug in proofkit."""


class LostError(ProofkitError):
    """The process that was working on a question died or hung."""


def is_debugging() -> bool:
    return bool(os.environ.get("PROOFKIT_DEBUG"))


def bug(error: Exception) -> str:
    return f"a bug in proofkit: {error!r}. Run again with PROOFKIT_DEBUG=1 for the details to report."
