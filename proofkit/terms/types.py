"""Simple types: reals, truth values, functions, sets and probability laws."""

from collections.abc import Mapping
from typing import NamedTuple


class Type(NamedTuple):
    """A type constructor and its arguments. A name that starts with `'` stands for any non-empty type."""

    name: str
    args: tuple[Type, ...] = ()

    @property
    def is_variable(self) -> bool:
        return self.name.startswith("'")

    def __str__(self) -> str:
        return f"{self.name}[{', '.join(map(str, self.args))}]" if self.args else self.name


REAL = Type("real")
BOOL = Type("bool")


def function(argument: Type, result: Type) -> Type:
    """Also the type of vectors, sequences and indexed families, whose argument is the index."""
    return Type("function", (argument, result))


def set_of(member: Type) -> Type:
    return Type("set", (member,))


def law_of(outcome: Type) -> Type:
    return Type("law", (outcome,))


VECTOR = function(REAL, REAL)


def match_type(pattern: Type, actual: Type, found: dict[Type, Type]) -> bool:
    """Extend `found` so that it turns `pattern` into `actual`, or return False."""
    if pattern.is_variable:
        return found.setdefault(pattern, actual) == actual
    return pattern.name == actual.name and all(
        match_type(p, a, found) for p, a in zip(pattern.args, actual.args, strict=True)
    )


def substitute_type(type_: Type, values: Mapping[Type, Type]) -> Type:
    if not type_.args:
        return values.get(type_, type_)
    return Type(type_.name, tuple(substitute_type(arg, values) for arg in type_.args))
