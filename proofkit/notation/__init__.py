"""LaTeX to terms and back."""

from proofkit.notation.macros import Macros
from proofkit.notation.reader import Assumption, Definition
from proofkit.notation.scope import Reading, Scope
from proofkit.notation.symbolic import from_sympy, to_sympy
from proofkit.notation.sympy_claims import sympy_assumptions
from proofkit.notation.tokens import Token, tokenize

__all__ = [
    "Assumption",
    "Definition",
    "Macros",
    "Reading",
    "Scope",
    "Token",
    "from_sympy",
    "sympy_assumptions",
    "to_sympy",
    "tokenize",
]
