"""The macros that a document defines."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

lazy from proofkit.notation.definers import define_all  # which is written in terms of this module

NO_VALUE = r"\NoValue"
TRUE, FALSE = r"\BooleanTrue", r"\BooleanFalse"


class Parameter(NamedTuple):
    """With neither an opener nor a closer, an ordinary argument."""

    default: tuple[str, ...] | None = None  # of an optional argument
    opener: str = ""  # the token by which an optional argument shows that it is there
    closer: tuple[str, ...] = ()  # what ends a delimited argument
    is_flag: bool = False  # only the opener, such as a star


class Macro(NamedTuple):
    body: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()  # what `\def` requires before the first argument
    sized: bool = False  # a paired delimiter, which may be followed by a star or a size
    pinned: bool = False  # `\let` to a built-in command: redefining that command later does not change this one
    problem: str = ""  # why it cannot be expanded, which matters only if a formula uses it


class Macros:
    """An immutable table by command name with its backslash. An environment is `\\begin{name}` and `\\end{name}`."""

    def __init__(self, table: Mapping[str, Macro] | None = None) -> None:
        self.table: Mapping[str, Macro] = dict(table or {})

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Macros) and self.table == other.table)

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.table.items()))

    def __hash__(self) -> int:
        return self._hash

    def __contains__(self, name: str) -> bool:
        return name in self.table

    def get(self, name: str) -> Macro | None:
        return self.table.get(name)

    def define(self, source: str) -> Macros:
        """These macros and every definition in `source`. All other text is passed over."""
        table = Table(self)
        define_all(source, table)
        return table.macros


class Table:
    """The macros in force while a text is read. As in TeX, a definition ends with the group that it was made in."""

    def __init__(self, macros: Macros | None = None) -> None:
        self._base = macros or Macros()
        self._changes: dict[str, Macro | None] = {}
        self._groups: list[tuple[str, dict[str, Macro | None]]] = []  # what closes each, and what then comes back

    @property
    def macros(self) -> Macros:
        if self._changes:
            merged = {**self._base.table, **self._changes}
            self._base = Macros({name: macro for name, macro in merged.items() if macro is not None})
            self._changes = {}
        return self._base

    def get(self, name: str) -> Macro | None:
        return self._changes[name] if name in self._changes else self._base.table.get(name)

    def set(self, name: str, macro: Macro | None, is_global: bool = False) -> None:
        if is_global:
            for _, outer in self._groups:
                outer.pop(name, None)
        elif self._groups:
            self._groups[-1][1].setdefault(name, self.get(name))
        self._changes[name] = macro

    def open(self, closer: str) -> None:
        self._groups.append((closer, {}))

    def close(self, closer: str) -> None:
        """Also closes the groups that were left open inside this one."""
        inner = [each for each, _ in self._groups[:-20:-1]]
        for _ in range(inner.index(closer) + 1 if closer in inner else 0):
            self._changes.update(self._groups.pop()[1])
