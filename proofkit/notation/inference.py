"""Type inference by unification, and terms that wait for their types."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from proofkit.terms import REAL, Term, Type


class Extent(NamedTuple):
    """Dimensions, which types do not record: of a "vector", or of the members of a "set" or "family"."""

    kind: str
    inner: Extent | None = None
    size: Draft | None = None
    padded: bool = False  # entries beyond the size are known to be 0, as in S^n


class Draft:
    """A term whose type may still have unknowns. `term` is for use once inference is over."""

    __slots__ = ("_build", "_term", "extent", "type")

    def __init__(self, type: Type, build: Callable[[], Term], extent: Extent | None = None) -> None:
        self.type, self.extent, self._build = type, extent, build
        self._term: Term | None = None

    @property
    def term(self) -> Term:
        if self._term is None:
            self._term = self._build()
        return self._term

    @property
    def size(self) -> Draft | None:
        """The dimension, if this is a vector."""
        return self.extent.size if self.extent else None


def ready(term: Term, extent: Extent | None = None) -> Draft:
    return Draft(term.type, lambda: term, extent)


def is_unknown(type_: Type) -> bool:
    return type_.name[0] == "?"


def components(type_: Type) -> Iterator[Type]:
    yield type_
    for argument in type_.args:
        yield from components(argument)


class Unifier:
    def __init__(self, variables_used: int) -> None:
        self.variables_used = variables_used
        self.indices: list[Type] = []
        self._values: dict[str, Type] = {}
        self._unknowns: list[Type] = []

    def unknown(self) -> Type:
        self._unknowns.append(Type(f"?{len(self._unknowns)}"))
        return self._unknowns[-1]

    def variable(self) -> Type:
        self.variables_used += 1
        return Type(f"'t{self.variables_used}")

    def head(self, type_: Type) -> Type:
        while type_.name in self._values:
            type_ = self._values[type_.name]
        return type_

    def resolve(self, type_: Type) -> Type:
        type_ = self.head(type_)
        return Type(type_.name, tuple([self.resolve(arg) for arg in type_.args])) if type_.args else type_

    def unify(self, a: Type, b: Type) -> bool:
        """Make the types equal, or change nothing."""
        before = len(self._values)
        if self._unify(a, b):
            return True
        while len(self._values) > before:
            self._values.popitem()
        return False

    def _unify(self, a: Type, b: Type) -> bool:
        a, b = self.head(a), self.head(b)
        if a == b:
            return True
        if is_unknown(b):
            a, b = b, a
        if not is_unknown(a):
            return a.name == b.name and all(map(self._unify, a.args, b.args, strict=False))
        if b.args and a in components(self.resolve(b)):
            return False
        self._values[a.name] = b
        return True

    def close(self, types: Iterable[Type]) -> None:
        """Settle every unknown: real for indices and lone letters, a type variable for what a function or set holds."""
        compound = [part for type_ in types for part in components(self.resolve(type_)) if part.args]
        held = {arg for part in compound for arg in part.args}
        members = {part.args[0] for part in compound if part.name != "function"}
        indices = {self.head(index) for index in self.indices} - members
        for unknown in self._unknowns:
            if unknown.name not in self._values:
                self._values[unknown.name] = self.variable() if unknown in held and unknown not in indices else REAL

    def describe(self, type_: Type) -> str:
        type_ = self.resolve(type_)
        plain = {"real": "a number", "bool": "a proposition", "function": "a function or sequence"}
        if all(is_unknown(arg) for arg in type_.args):
            return plain.get(type_.name, f"a {type_.name}" if type_.args else "a value of an unspecified type")
        return f"{plain.get(type_.name, f'a {type_.name}')} ({type_})"
