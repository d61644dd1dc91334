"""LaTeX to terms and back."""

from proofkit.notation.macros import Macros
from proofkit.notation.scope import Reading, Scope
from proofkit.notation.tokens import Token, tokenize

__all__ = ["Macros", "Reading", "Scope", "Token", "tokenize"]
