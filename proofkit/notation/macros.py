"""The macros that a document defines."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from proofkit.notation.tokens import Pending, Token


class Parameter(NamedTuple):
    default: tuple[str, ...] | None = None  # of an optional argument
    closer: str = ""  # the token that ends a delimited argument of `\def`


class Macro(NamedTuple):
    body: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()  # what `\def` requires before the first argument
    sized: bool = False  # a paired delimiter, which may be followed by a star or a size
    pinned: bool = False  # `\let` to a built-in command: redefining that command later does not change this one
    problem: str = ""  # why it cannot be expanded, which matters only if a formula uses it


class Macros:
    """An immutable table of macros, by command name with its backslash."""

    __slots__ = ("_hash", "_table")

    def __init__(self, table: Mapping[str, Macro] | None = None) -> None:
        self._table = dict(table or {})
        self._hash = hash(frozenset(self._table.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Macros) and self._table == other._table

    def __hash__(self) -> int:
        return self._hash

    def __contains__(self, name: str) -> bool:
        return name in self._table

    def get(self, name: str) -> Macro | None:
        return self._table.get(name)

    def define(self, source: str) -> Macros:
        """These macros and every definition in `source`. All other text is passed over."""
        table, pending = dict(self._table), Pending(source)
        while pending.stack:
            command = pending.stack.pop()
            if command.text not in DEFINERS:
                continue
            pending.accept("*")
            name = "".join(_texts(pending.argument(command))).strip()
            if pending.stack and pending.stack[-1].text == "@":  # a package's internal name, such as `\foo@bar`
                continue
            macro = DEFINERS[command.text](pending, command, table)
            if name.startswith("\\") and not (command.text.lower().startswith("\\provide") and name in table):
                table[name] = macro
        return Macros(table)


def _texts(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def _newcommand(pending: Pending, command: Token, _: Mapping[str, Macro]) -> Macro:
    count = "".join(_texts(pending.optional(command) or ())).strip() or "0"
    if len(count) != 1 or count not in "0123456789":
        raise pending.error(f"a macro takes 0 to 9 arguments, not `{count}`", command)
    parameters = [Parameter()] * int(count)
    default = pending.optional(command)
    if default is not None and parameters:
        parameters[0] = Parameter(_texts(default))
    return Macro(_texts(pending.argument(command)), tuple(parameters))


def _def(pending: Pending, command: Token, _: Mapping[str, Macro]) -> Macro:
    delimiters: list[list[str]] = [[]]
    for piece in _texts(pending.until("{", command)):
        if piece.startswith("#"):
            delimiters.append([])
        elif piece != " ":
            delimiters[-1].append(piece)
    body = _texts(pending.until("}", command))
    prefix, *closers = delimiters
    if any(len(closer) > 1 for closer in closers):
        return Macro(problem="has an argument that ends in several tokens, which is not supported")
    return Macro(body, tuple(Parameter(closer="".join(closer)) for closer in closers), tuple(prefix))


def _let(pending: Pending, command: Token, table: Mapping[str, Macro]) -> Macro:
    pending.accept("=")
    if not pending.peek():
        raise pending.error("`\\let` lacks the command to copy; add it", command)
    target = pending.stack.pop().text
    return table.get(target) or Macro((target,), pinned=True)


def _operator(pending: Pending, command: Token, _: Mapping[str, Macro]) -> Macro:
    return Macro(("\\operatorname", "{", *_texts(pending.argument(command)), "}"))


def _delimiter(pending: Pending, command: Token, _: Mapping[str, Macro]) -> Macro:
    left, right = _texts(pending.argument(command)), _texts(pending.argument(command))
    return Macro(("\\left", *left, "#1", "\\right", *right), (Parameter(),), sized=True)


def _delimiter_with_body(pending: Pending, command: Token, table: Mapping[str, Macro]) -> Macro:
    count = "".join(_texts(pending.optional(command) or ())).strip()
    left, right, body = (_texts(pending.argument(command)) for _ in range(3))
    parameters = (Parameter(),) * (int(count) if count in tuple("123456789") else 0)
    return Macro(("\\left", *left, *body, "\\right", *right), parameters, sized=True)


def _document_command(pending: Pending, command: Token, _: Mapping[str, Macro]) -> Macro:
    specification = Pending("".join(_texts(pending.argument(command))))
    body = _texts(pending.argument(command))
    parameters = []
    while specification.peek():
        if specification.accept("m"):
            parameters.append(Parameter())
        elif specification.accept("O"):
            parameters.append(Parameter(_texts(specification.argument(command))))
        else:
            return Macro(problem="has an argument type other than `m` and `O`, which is not supported")
    return Macro(body, tuple(parameters))


DEFINERS: Mapping[str, Callable[[Pending, Token, Mapping[str, Macro]], Macro]] = {
    **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"), _newcommand),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), _def),
    **{rf"\{verb}DocumentCommand": _document_command for verb in ("New", "Renew", "Provide", "Declare")},
    r"\let": _let,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiter,
    r"\DeclarePairedDelimiterX": _delimiter_with_body,
}
