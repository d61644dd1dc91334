"""Frozen, typed terms.

A bound variable is stored as its distance from its binder, so no substitution can capture it and
terms that differ only in the names of bound variables are equal. How the author wrote a term is
kept in its `form`, which takes no part in equality.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple, NoReturn

from proofkit.errors import SizeError, TermError
from proofkit.terms.signature import binder_type, operator_type
from proofkit.terms.types import REAL, Type


class Form(NamedTuple):
    """The author's choice of notation, which only the reader and printer interpret, and its place in the source."""

    style: str = ""
    span: tuple[int, int] | None = None


MAX_SIZE = 100_000  # parts are shared, so a short formula such as tanh tanh … x could stand for a vast tree
PLAIN = Form()
_NONE: frozenset[Var] = frozenset()
_set = object.__setattr__
_operator_type = cache(operator_type)
_binder_type = cache(binder_type)


class Term:
    __slots__ = ("_hash", "_key", "form", "free", "loose", "size", "type")

    type: Type
    form: Form
    free: frozenset[Var]
    loose: int  # how many enclosing binders the term refers to; 0 for a term that stands alone
    size: int
    _key: tuple[object, ...]
    _hash: int

    def _fill(self, key: tuple[object, ...], type_: Type, form: Form, parts: tuple[Term, ...]) -> None:
        free, loose, size = _NONE, 0, 1
        for part in parts:
            if not part.free <= free:
                free = free | part.free if free else part.free
            if part.loose > loose:
                loose = part.loose
            size += part.size
        if size > MAX_SIZE:
            raise SizeError
        _set(self, "_key", key)
        _set(self, "_hash", hash(key))
        _set(self, "type", type_)
        _set(self, "form", form)
        _set(self, "free", free)
        _set(self, "loose", loose)
        _set(self, "size", size)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Term) and self._hash == other._hash and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are frozen")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("terms are frozen")


class Var(Term):
    """A free variable. Its name is LaTeX, such as `\\hat{R}`; the same name at another type is another variable."""

    __slots__ = ("name",)
    __match_args__ = ("name",)
    name: str

    def __init__(self, name: str, type: Type = REAL, form: Form = PLAIN) -> None:
        self._fill((0, name, type), type, form, ())
        _set(self, "name", name)
        _set(self, "free", frozenset((self,)))

    def __repr__(self) -> str:
        return self.name


class Num(Term):
    """An exact rational number."""

    __slots__ = ("value",)
    __match_args__ = ("value",)
    value: Fraction

    def __init__(self, value: int | Fraction, form: Form = PLAIN) -> None:
        if not isinstance(value, int | Fraction):
            raise TermError(f"a number must be exact, not {value!r}")
        self._fill((1, value.numerator, value.denominator), REAL, form, ())
        _set(self, "value", Fraction(value))

    def __repr__(self) -> str:
        return str(self.value)


class Bound(Term):
    """The variable of the binder `index` levels up, where 0 is the nearest. `open_body` replaces it by a term."""

    __slots__ = ("index",)
    __match_args__ = ("index",)
    index: int

    def __init__(self, index: int, type: Type, form: Form = PLAIN) -> None:
        if index < 0:
            raise TermError("a bound variable's index cannot be negative")
        self._fill((2, index, type), type, form, ())
        _set(self, "index", index)
        _set(self, "loose", index + 1)

    def __repr__(self) -> str:
        return f"#{self.index}"


class App(Term):
    """An operator of `signature.OPERATORS` applied to its arguments."""

    __slots__ = ("args", "op")
    __match_args__ = ("op", "args")
    op: str
    args: tuple[Term, ...]

    def __init__(self, op: str, args: tuple[Term, ...] = (), form: Form = PLAIN) -> None:
        args = tuple(args)
        self._fill((3, op, args), _operator_type(op, tuple([arg.type for arg in args])), form, args)
        _set(self, "op", op)
        _set(self, "args", args)

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(repr, self.args))})"


class Bind(Term):
    """A binder of `signature.BINDERS`. Build one with `bind`.

    `variable` gives the bound variable's type and preferred name. It does not occur in `body`,
    where `Bound` stands for it, and the domain lies outside its scope.
    """

    __slots__ = ("body", "domain", "kind", "variable")
    __match_args__ = ("kind", "domain", "body")
    kind: str
    variable: Var
    domain: Term | None
    body: Term

    def __init__(self, kind: str, variable: Var, domain: Term | None, body: Term, form: Form = PLAIN) -> None:
        type_ = _binder_type(kind, variable.type, None if domain is None else domain.type, body.type)
        self._fill((4, kind, variable.type, domain, body), type_, form, (body,) if domain is None else (domain, body))
        _set(self, "loose", max(body.loose - 1, 0 if domain is None else domain.loose))
        _set(self, "kind", kind)
        _set(self, "variable", variable)
        _set(self, "domain", domain)
        _set(self, "body", body)

    def __repr__(self) -> str:
        over = "" if self.domain is None else f" in {self.domain!r}"
        return f"{self.kind}[{self.variable.name}{over}]({self.body!r})"
