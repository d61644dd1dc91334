"""The tests by which a macro or a document chooses between two texts."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence

from proofkit.notation.macros import NO_VALUE, TRUE, Macro, Table
from proofkit.notation.pending import Pending, Token, joined, texts

Test = Callable[[Pending, Token, Table], bool | None]  # None if the answer cannot be known

# These begin with `if`, and no `\fi` ends them.
_NO_CONDITIONAL = re.compile(
    r"\\(iff|ifthenelse|if(bool|toggle|str|def(?!ined)|undef|blank|empty|num[a-z]|cs(?!name)|beamer).*)"
)
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def is_conditional(name: str, table: Table) -> bool:
    """Whether a `\\fi` belongs to this command."""
    if not name.startswith(r"\if"):
        return False
    macro = table.get(name)
    return macro.body in ((r"\iftrue",), (r"\iffalse",)) if macro else not _NO_CONDITIONAL.fullmatch(name)


def skip_branch(pending: Pending, table: Table) -> bool:
    """Drop all up to the `\\else` or `\\fi` of this conditional. True if it was an `\\else`."""
    depth, before = 0, ""
    while pending.stack:
        text = pending.take().text
        if not depth and text in (r"\else", r"\fi"):
            return text == r"\else"
        depth += (before not in (r"\newif", r"\let") and is_conditional(text, table)) - (text == r"\fi")
        before = text
    return False


def _value(tokens: Sequence[Token], table: Table) -> str:
    """With the macros that stand for plain text replaced by it."""
    return "".join("".join(macro.body) if (macro := table.get(text)) else text for text in texts(tokens)).strip()


def _meaning(name: str, table: Table) -> Macro | str:
    if name in (r"\empty", r"\@empty"):
        return Macro()
    return table.get(name) or (r"\undefined" if name == r"\@undefined" else name)


def _ifx(pending: Pending, command: Token, table: Table) -> bool:
    first, second = (_meaning(pending.single(command).text, table) for _ in range(2))
    if r"\undefined" in (first, second):  # a command that the document has not defined is taken for undefined
        return isinstance(first, str) and isinstance(second, str)
    return first == second


def _if(pending: Pending, command: Token, table: Table) -> bool:
    compared: list[str] = []
    while len(compared) < 2:
        if pending.accept(r"\detokenize"):
            pending.push(pending.argument(command))
        else:
            compared.append(_value([pending.single(command)], table))
    return compared[0] == compared[1]


def _compared(text: str) -> bool | None:
    found = re.fullmatch(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})\s*", text)
    return bool(_COMPARISONS[found[2]](int(found[1]), int(found[3]))) if found else None


def _ifnum(pending: Pending, command: Token, table: Table) -> bool | None:
    ahead = pending.stack[:-24:-1]
    lengths = [k for k in range(1, len(ahead) + 1) if _compared(_value(ahead[:k], table)) is not None]
    if not lengths:
        return None
    length = next(k for k in lengths if not joined(ahead[k : k + 1]).isdigit() or k == lengths[-1])
    return _compared(_value([pending.take() for _ in range(length)], table))


def _is_on(name: str, table: Table) -> bool | None:
    macro = table.get(rf"\if{name}")
    return macro.body == (r"\iftrue",) if macro else None


def _ifthenelse(pending: Pending, command: Token, table: Table) -> bool | None:
    test = Pending(pending.argument(command), pending.text)
    is_negated = test.accept(r"\not") or test.accept(r"\NOT")
    answer = CHOICES[test.single(command).text](test, command, table) if test.peek() in _INNER else None
    if answer is None:
        answer = _compared(_value(test.stack[::-1], table))
    elif test.peek():
        return None
    return None if answer is None else answer != is_negated


def _is(value: str, expected: bool = True) -> Test:
    return lambda pending, command, _: (joined(pending.argument(command)) == value) == expected


def _are_equal(pending: Pending, command: Token, table: Table) -> bool:
    return _value(pending.argument(command), table) == _value(pending.argument(command), table)


def _is_defined(pending: Pending, command: Token, table: Table) -> bool:
    return table.get(joined(pending.argument(command))) is not None


def _switch(pending: Pending, command: Token, table: Table) -> bool | None:
    return _is_on(joined(pending.argument(command)), table)


# Ended by `\else` and `\fi`.
BRANCHES: Mapping[str, Test] = {
    r"\iftrue": lambda *_: True,
    r"\iffalse": lambda *_: False,
    r"\ifx": _ifx,
    r"\if": _if,
    r"\ifnum": _ifnum,
    r"\ifdefined": _is_defined,
    r"\ifcsname": lambda pending, command, table: (
        table.get("\\" + joined(pending.until([r"\endcsname"], command))) is not None
    ),
}
_INNER = (r"\equal", r"\isempty", r"\boolean", r"\isundefined")
# Followed by their branches as arguments: both, unless the name ends in a lone T or F.
CHOICES: Mapping[str, Test] = {
    **{rf"\IfNoValue{ending}": _is(NO_VALUE) for ending in ("TF", "T", "F")},
    **{rf"\IfValue{ending}": _is(NO_VALUE, expected=False) for ending in ("TF", "T", "F")},
    **{rf"\IfBoolean{ending}": _is(TRUE) for ending in ("TF", "T", "F")},
    **{rf"\IfBlank{ending}": _is("") for ending in ("TF", "T", "F")},
    **dict.fromkeys((r"\ifstrempty", r"\ifblank", r"\ifempty", r"\isempty", r"\@ifmtarg"), _is("")),
    **dict.fromkeys((r"\ifstrequal", r"\equal"), _are_equal),
    **dict.fromkeys((r"\iftoggle", r"\ifbool", r"\boolean"), _switch),
    **dict.fromkeys((r"\ifundef", r"\isundefined"), lambda *given: not _is_defined(*given)),
    r"\notblank": _is("", expected=False),
    r"\ifdef": _is_defined,
    r"\ifthenelse": _ifthenelse,
    r"\@ifundefined": lambda pending, command, table: table.get("\\" + joined(pending.argument(command))) is None,
}
