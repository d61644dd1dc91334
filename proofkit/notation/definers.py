"""The commands that define macros and environments."""

import re
from collections.abc import Callable, Iterator, Mapping

from proofkit.notation.macros import FALSE, NO_VALUE, Macro, Parameter, Table
from proofkit.notation.pending import Pending, Token, commands, joined, lex, texts

Definer = Callable[[Pending, Token, Table], Iterator[tuple[str, Macro | None]]]

# These are redefined for their looks alone, and the reader must go on seeing them.
_FIXED = commands("left right sqrt frac text begin end label tag ref eqref \\ item par")
# A macro that draws its own symbol stays a command, since its name says more than its boxes do.
_DRAWING = commands("setbox sbox ooalign mathpalette vcenter mathaccent mathchar ialign tikz rotatebox rlap")
_BARE_DISPLAY = re.compile(r"\\(end)?(equation|align|gather|multline|eqnarray|displaymath|flalign|alignat)")
_VERBS = ("New", "Renew", "Provide", "Declare")


def define(pending: Pending, command: Token, table: Table, is_global: bool = False) -> None:
    """Carry out the definition that `command` begins. Raises ReadError."""
    is_weak = command.text.lower().startswith(r"\provide")
    for name, macro in list(DEFINERS[command.text](pending, command, table)):
        if name.startswith("\\") and name not in _FIXED and not (is_weak and table.get(name)):
            is_drawn = macro is not None and not _DRAWING.isdisjoint(macro.body)
            table.set(name, None if is_drawn else macro, is_global or command.text in (r"\gdef", r"\xdef"))


def define_all(source: str, table: Table) -> None:
    pending = Pending(lex(source), source)
    while pending.stack:
        if (command := pending.take()).text in DEFINERS:
            define(pending, command, table)


def _name(pending: Pending, command: Token) -> str:
    pending.accept("*")
    return joined(pending.argument(command))


def _counted(pending: Pending, command: Token) -> tuple[Parameter, ...]:
    """The `[2][default]` of `\\newcommand`."""
    count = joined(pending.optional(command) or ()) or "0"
    if len(count) != 1 or count not in "0123456789":
        raise pending.error(f"a macro takes 0 to 9 arguments, not `{count}`", command)
    parameters = [Parameter()] * int(count)
    default = pending.optional(command)
    if default is not None and parameters:
        parameters[0] = Parameter(texts(default), "[", ("]",))
    return tuple(parameters)


def _specified(pending: Pending, command: Token) -> tuple[Parameter, ...] | None:
    """The `{s O{2} m}` of xparse, if every type in it is known."""
    types = Pending(pending.argument(command), pending.text)
    parameters: list[Parameter] = []
    while types.peek():
        letter = types.single(command).text
        kind = letter.lower()
        if kind == "m":
            parameters.append(Parameter())
        elif kind in ("s", "t"):
            parameters.append(Parameter((FALSE,), "*" if kind == "s" else types.single(command).text, is_flag=True))
        elif kind in ("o", "g", "d", "r"):
            opener, closer = {"o": ("[", "]"), "g": ("{", "}")}.get(kind) or [types.single(command).text for _ in "()"]
            default = texts(types.argument(command)) if letter.isupper() else (NO_VALUE,)
            parameters.append(Parameter(default, opener, (closer,)))
        elif letter == "e":
            parameters += [Parameter((NO_VALUE,), sign) for sign in texts(types.argument(command)) if sign != " "]
        elif letter not in "+!b":
            return None
    return tuple(parameters)


def _with(parameters: tuple[Parameter, ...] | None, body: tuple[str, ...]) -> Macro:
    return (
        Macro(problem="has an argument type that is not supported") if parameters is None else Macro(body, parameters)
    )


def _newcommand(pending: Pending, command: Token, _: Table) -> Iterator[tuple[str, Macro]]:
    name = _name(pending, command)
    parameters = (_specified if "Document" in command.text else _counted)(pending, command)
    yield name, _with(parameters, texts(pending.argument(command)))


def _def(pending: Pending, command: Token, table: Table) -> Iterator[tuple[str, Macro]]:
    name = pending.single(command).text
    delimiters: list[list[str]] = [[]]
    for piece in texts(pending.until("{", command)):
        if piece.startswith("#") and piece[-1].isdigit():
            delimiters.append([])
        elif piece != " ":
            delimiters[-1].append(piece)
    body = texts(pending.until("}", command))
    if command.text in (r"\edef", r"\xdef"):  # the body keeps what its macros mean now
        body = tuple(each for piece in body for each in _meaning(piece, table))
    prefix, *closers = delimiters
    yield name, Macro(body, tuple(Parameter(closer=tuple(closer)) for closer in closers), tuple(prefix))


def _meaning(piece: str, table: Table) -> tuple[str, ...]:
    macro = table.get(piece)
    is_plain = macro is not None and macro == Macro(macro.body) and len(macro.body) < 1000
    return macro.body if macro and is_plain else (piece,)


def _let(pending: Pending, command: Token, table: Table) -> Iterator[tuple[str, Macro | None]]:
    name = joined(pending.argument(command))
    pending.accept("=")
    target = pending.single(command).text if command.text == r"\let" else joined(pending.argument(command))
    is_erased = target in (r"\relax", r"\undefined", r"\@undefined")
    yield name, None if is_erased else table.get(target) or Macro((target,), pinned=True)


def _operator(pending: Pending, command: Token, _: Table) -> Iterator[tuple[str, Macro]]:
    yield _name(pending, command), Macro((r"\operatorname", "{", *texts(pending.argument(command)), "}"))


def _delimiter(pending: Pending, command: Token, _: Table) -> Iterator[tuple[str, Macro]]:
    name = _name(pending, command)
    parameters = _counted(pending, command) if "X" in command.text else (Parameter(),)
    count = 5 if command.text.endswith("XPP") else 3 if command.text.endswith("X") else 2
    given = [texts(pending.argument(command)) for _ in range(count)]
    before, left, right, after, body = given if count == 5 else [(), *given[:2], (), (*given, ("#1",))[2]]
    body = tuple(r"\middle" if piece == r"\delimsize" else piece for piece in body)
    yield (
        name,
        Macro((*before, r"\left", *(left or "."), *body, r"\right", *(right or "."), *after), parameters, sized=True),
    )


def _environment(pending: Pending, command: Token, _: Table) -> Iterator[tuple[str, Macro]]:
    name = _name(pending, command)
    parameters = (_specified if "Document" in command.text else _counted)(pending, command)
    begin = texts(pending.argument(command))
    end = () if command.text.endswith("Environ") else texts(pending.argument(command))
    for content in (r"\BODY", f"#{len(parameters or ()) + 1}"):
        if content in begin:
            begin, end = begin[: begin.index(content)], begin[begin.index(content) + 1 :] + end
    yield rf"\begin{{{name}}}", _with(parameters, _in_full(begin))
    yield rf"\end{{{name}}}", Macro(_in_full(end))


def _in_full(body: tuple[str, ...]) -> tuple[str, ...]:
    """With `\\endalign` written as `\\end{align}`."""
    pieces: list[str] = []
    for piece in body:
        bare = _BARE_DISPLAY.fullmatch(piece)
        pieces += [r"\end" if bare[1] else r"\begin", "{", *bare[2], "}"] if bare else [piece]
    return tuple(pieces)


def _newif(pending: Pending, command: Token, _: Table) -> Iterator[tuple[str, Macro]]:
    name = pending.single(command).text
    yield name, Macro((r"\iffalse",))
    for value in ("true", "false"):
        yield f"\\{name[3:]}{value}", Macro((r"\let", name, rf"\if{value}"))


def _switch(pending: Pending, command: Token, _: Table) -> Iterator[tuple[str, Macro]]:
    """The booleans of ifthen and the toggles of etoolbox."""
    name = joined(pending.argument(command))
    value = joined(pending.argument(command)) if command.text.startswith(r"\set") else command.text
    yield rf"\if{name}", Macro((r"\iftrue" if value.endswith("true") else r"\iffalse",))


def _each(names: str, definer: Definer) -> dict[str, Definer]:
    return {"\\" + name: definer for name in names.split()}


DEFINERS: Mapping[str, Definer] = {
    **_each("newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd", _newcommand),
    **{rf"\{verb}{kind}DocumentCommand": _newcommand for verb in _VERBS for kind in ("", "Expandable")},
    **_each("def gdef edef xdef", _def),
    **_each("let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy", _let),
    **_each("DeclareMathOperator", _operator),
    **_each("DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP", _delimiter),
    **_each("newenvironment renewenvironment NewEnviron RenewEnviron", _environment),
    **{rf"\{verb}DocumentEnvironment": _environment for verb in _VERBS},
    **_each("newif", _newif),
    **_each("newboolean setboolean newbool setbool booltrue boolfalse", _switch),
    **_each("newtoggle settoggle toggletrue togglefalse", _switch),
}
