"""The terms that are read, checked and printed."""

from proofkit.terms.binding import (
    app,
    bind,
    fresh,
    map_parts,
    mentions,
    open_body,
    opened,
    parts,
    stem,
    substitute,
    substitute_types,
    subterms,
)
from proofkit.terms.nodes import PLAIN, App, Bind, Bound, Form, Num, Term, Var
from proofkit.terms.types import BOOL, REAL, VECTOR, Type, function, law_of, set_of

__all__ = [
    "BOOL",
    "PLAIN",
    "REAL",
    "VECTOR",
    "App",
    "Bind",
    "Bound",
    "Form",
    "Num",
    "Term",
    "Type",
    "Var",
    "app",
    "bind",
    "fresh",
    "function",
    "law_of",
    "map_parts",
    "mentions",
    "open_body",
    "opened",
    "parts",
    "set_of",
    "stem",
    "substitute",
    "substitute_types",
    "subterms",
]
