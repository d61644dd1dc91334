"""What can stand as a factor: numbers, brackets, fractions, functions and environments."""

import re
from collections.abc import Callable, Mapping, Sequence

from proofkit.informal import binders, operators, symbols
from proofkit.informal.cursor import split, unbraced
from proofkit.informal.items import Item, spelled
from proofkit.informal.tree import DOTS, INFINITY, Expr, joined, letter, node, number
from proofkit.notation.functions import FUNCTIONS
from proofkit.notation.lexicon import ACCENTS
lazy from proofkit.informal.grammar import Parser

_FENCES = {r"\lvert\rvert": "bars", r"\lVert\rVert": "norm", r"\lfloor\rfloor": "floor", r"\lceil\rceil": "ceil"}
# Nothing is known of these but that they take an argument, which needs no brackets.
_PREFIXES = "sin cos tan cot sec csc arcsin arccos arctan det dim ker deg gcd lg tr Tr trace rank diag sign span angle"
_AMBIGUOUS = ("sgn", "sin")  # authors differ on the sign of 0, and on whether an angle is in degrees
_KNOWN = {name: name for name in FUNCTIONS if name not in _AMBIGUOUS}
_KNOWN |= {"relu": "ReLU", "Tr": "tr", "trace": "tr", "tr": "tr"}
_OTHERWISE = re.compile(r"otherwise|else|o\.?/?w|其他|其它|否则|sonst|sinon", re.IGNORECASE)


def name_of(item: Item) -> str:
    """The operator that a command or an upright word stands for."""
    if item.kind == "sign":
        return item.text[1:] if item.text[1:].isalpha() else ""
    return item.text.replace(" ", "") if item.kind in ("word", "text") else ""


def starts(p: Parser) -> bool:
    item = p.item
    if item.kind == "text":
        is_joined = p.ahead().is_group("()", "[]") or p.ahead().is_sign("_", "^")
        return _is_operator(name_of(item)) or (is_joined and symbols.is_label(item))
    return item.kind not in ("sign", "end") or item.text in _SIGNS or _is_operator(name_of(item))


def _is_operator(name: str) -> bool:
    return name in _KNOWN or name in _PREFIXES.split() or name in binders.NAMES or name in operators.NAMES


def factor(p: Parser) -> Expr:
    start = p.at
    tree = _atom(p)
    while p.item.is_sign("^", "_", "!", "'"):
        sign = p.take().text
        script = unbraced(p.take().inner) if sign in "^_" else ()
        if sign == "!" and tree.kind != "factorial":
            tree = node("factorial", tree)
        elif sign == "^" and (raised := symbols.raised(p, tree, script)):
            tree = raised
        elif sign == "_" and (lowered := _lowered(p, tree, script)):
            tree = lowered
        elif script or sign in "!'":
            tree = p.since(start)
    return tree


def _lowered(p: Parser, base: Expr, script: Sequence[Item]) -> Expr | None:
    if base.kind == "power" and base.args[0].kind in ("norm", "bars"):
        inner = _lowered(p, base.args[0], script)
        return inner and base.having(inner, base.args[1])
    if base.kind in ("norm", "bars") and len(base.args) == 1 and script:
        return node("norm", base.args[0], p.part(script))
    if base.kind == "group" and p.item.is_sign("^") and (ends := binders.evaluated(p, base, script, p.ahead().inner)):
        p.at += 2
        return ends
    if base.kind == "group" and spelled(script) == "+":
        return node("extremum", base, number(0), text="max")
    return None


def _atom(p: Parser) -> Expr:
    item, name = p.item, name_of(p.item)
    if special := p.attempt(lambda: operators.operator(p)):
        return special
    if name in binders.NAMES:
        return binders.binder(p)
    if name in _KNOWN or name in _PREFIXES.split():
        return _function(p)
    if item.kind in ("name", "word") or name in operators.NAMES or (item.kind == "text" and symbols.is_label(item)):
        return symbols.symbol(p)
    if item.kind == "number":
        return Expr("number", p.take().text)
    if item.kind == "group":
        return _group(p)
    if item.kind == "environment":
        return _environment(p)
    if item.kind == "sign" and item.text in _SIGNS:
        return _SIGNS[item.text](p)
    if item.is_sign("|", r"\|"):
        return _fenced(p)
    raise p.error("a number, a letter or a bracket")


def _group(p: Parser) -> Expr:
    group = p.take()
    inner = unbraced(group.inner)
    pieces = split(inner, ",", ";")
    if group.text in _FENCES:
        return node(_FENCES[group.text], p.part(inner))
    if group.text == r"\langle\rangle" and len(pieces) == 2:
        return node("inner", *map(p.part, pieces))
    if group.text == "{}":
        return _invisible(p, inner)
    if group.text == "()" and (binomial := _stacked(p, inner)):
        return binomial
    if len(pieces) == 1 and group.text in ("()", "[]", r"\{\}", r"\llbracket\rrbracket"):
        tree = p.attempt(lambda: p.whole(inner))
        is_set = group.text != "()" and tree and tree.kind in ("symbol", "number") and not tree.is_called
        if tree and not is_set:
            return node("group", tree)
        if tree:
            return node("tuple", tree, text=group.text)
    elif group.text[0] in "([" or group.text == r"\{\}":
        members = [p.attempt(lambda piece=piece: p.whole(piece)) for piece in pieces]  # type: ignore[misc]
        if all(members):
            return node("tuple", *(member for member in members if member), text=group.text)
    return p.opaque([group])


def _invisible(p: Parser, inner: Sequence[Item]) -> Expr:
    """Braces do not show on the page, so a reader may not see that they group a sum."""
    if len(inner) == 1 and inner[0].kind in ("name", "word", "text", "sign"):
        p.at -= 1
        p.run = [*p.run[: p.at], inner[0], *p.run[p.at + 1 :]]
        return _atom(p)
    before = p.run[p.at - 2] if p.at > 1 else None
    tree = p.whole(inner)
    is_apart = (before is None or (before.kind == "sign" and before.text not in ("-", "/", r"\cdot"))) and not starts(p)
    if tree.kind == "add" and (not is_apart or p.item.is_sign("^", "/", r"\cdot")):
        p.guess("whether braces that do not show group a sum")
    return node("group", tree) if tree.kind != "symbol" else tree


def _stacked(p: Parser, inner: Sequence[Item]) -> Expr | None:
    """A binomial coefficient typeset as an array of two rows."""
    if len(inner) != 1 or inner[0].kind != "environment" or inner[0].text not in ("array", "matrix"):
        return None
    rows = _rows(inner[0])
    if [len(row) for row in rows] != [1, 1]:
        return None
    p.guess("whether a column of two is a binomial coefficient")
    return node("binom", p.part(rows[0][0]), p.part(rows[1][0]))


def _rows(environment: Item) -> list[list[Sequence[Item]]]:
    rows = ([unbraced(cell) for cell in split(row, "&") if unbraced(cell)] for row in split(environment.inner, r"\\"))
    return [row for row in rows if row]


def _environment(p: Parser) -> Expr:
    item = p.take()
    rows = _rows(item)
    if item.text.endswith("cases"):
        return p.attempt(lambda: _cases(p, item)) or p.opaque([item])
    is_matrix = len(rows) > 1 and any(len(row) > 1 for row in rows)
    return p.opaque([item], "?" if item.text[0] in "vV" else "matrix" if is_matrix or len(rows) == 1 else "vector")


def _cases(p: Parser, environment: Item) -> Expr | None:
    """Where no case applies the value is unknown."""
    tree = p.opaque([environment])
    for value, *rest in reversed(_rows(environment)):
        condition = [item for cell in rest for item in cell]
        value = [*value[:-1]] if value[-1].is_sign(",", ";") else value
        if _OTHERWISE.search(spelled(condition)):
            tree = p.whole(value)
            continue
        while condition and condition[-1].is_sign(",", ";", "."):
            condition.pop()
        test = p.statement(condition[bool(condition) and condition[0].kind in ("text", "word") :])
        if not test.is_proposition:
            return None
        tree = node("cases", test, p.whole(value), tree)
    return tree


def _fenced(p: Parser) -> Expr:
    """The nearest bar that leaves something readable between the two closes this one."""
    start, bar = p.at, p.item.text
    for width in (2, 1) if bar == "|" and p.ahead().is_sign("|") else (1,):
        for end in range(start + width + 1, len(p.run) - width + 1):
            closes = all(item.is_sign(bar) for item in p.run[end : end + width])
            p.spend(1 + 9 * closes)
            if closes and (inner := p.attempt(lambda: p.whole(p.run[start + width : end]))):  # noqa: B023
                p.at = end + width
                return node("bars" if bar == "|" and width == 1 else "norm", inner)
    raise p.error("a pair of bars")


def _fraction(p: Parser) -> Expr:
    start = p.at
    kind, top, bottom = p.take().text, unbraced(p.take().inner), unbraced(p.take().inner)
    if kind == r"\frac" and (slope := binders.derivative(p, top, bottom, start)):
        return slope
    return node("div" if kind == r"\frac" else "binom", p.part(top), p.part(bottom))


def _root(p: Parser) -> Expr:
    p.take()
    degree = [p.part(p.take().inner)] if p.item.is_group("[]") else []
    if p.item.kind == "number" and len(p.item.text) > 1:
        p.guess("how many digits are under a root")
    if p.item.kind == "name":
        return node("root", letter(p.take().text), *degree)
    return node("root", p.part(p.take().inner) if p.item.is_group("{}") else _atom(p), *degree)


def _accented(p: Parser) -> Expr:
    """An accent over more than a letter."""
    p.at += 2
    return p.since(p.at - 2)


def _constant(tree: Expr) -> Callable[[Parser], Expr]:
    def read(p: Parser) -> Expr:
        p.take()
        return tree

    return read


def _function(p: Parser) -> Expr:
    name = name_of(p.take())
    below, above = p.scripts()
    arguments = [argument(p, name), *([p.part(below)] if below else [])]
    if name in _KNOWN and (name == "log" or not below):
        tree = node("function", *arguments, text=_KNOWN[name])
    else:
        tree = node("symbol", Expr("call", "," * bool(below), tuple(arguments)), text=rf"\mathrm{{{name}}}")
    if not above:
        if p.item.is_sign("^") and name in ("log", "ln"):
            p.guess("whether a power is inside a logarithm")
        return tree
    if spelled(above).isdigit():
        return node("power", tree, p.part(above))
    return node("symbol", node("call", *arguments[:1]), text=rf"\mathrm{{{name}}}^{{{spelled(above)}}}")


def argument(p: Parser, name: str) -> Expr:
    """In brackets, or as in `\\log 2n`, `\\log p(x)` and `\\log 2/\\delta`."""
    if p.item.is_group("()", "[]", r"\{\}", "{}"):
        if p.item.is_group("{}") and p.ahead().is_sign("^", "_"):
            return factor(p)
        pieces = split(unbraced(p.take().inner), ",")
        return p.part(pieces[0]) if len(pieces) == 1 else node("tuple", *map(p.part, pieces), text="()")
    parts = [node("neg", factor(p)) if p.accept("-") else factor(p)]
    while _goes_on(p, parts[-1]):
        parts.append(factor(p))
    if (starts(p) and p.item.kind != "sign") or any(part.kind != "number" for part in parts[:-1]):
        p.guess(f"where the argument of `{name}` ends")
    if p.item.is_sign("/"):
        p.guess(f"whether a division is inside `{name}`")
        if parts[0].kind == "number" and p.ahead().kind == "name":
            p.take()
            return node("div", joined("mul", parts), factor(p))
    return joined("mul", parts)


def _goes_on(p: Parser, last: Expr) -> bool:
    is_simple = last.kind == "number" or (last.kind == "symbol" and not last.is_called)
    is_differential = p.item.text == "d" and p.ahead().kind == "name"
    return is_simple and p.item.kind == "name" and not (p.item.spaced or is_differential or operators.stands(p))


_SIGNS: Mapping[str, Callable[[Parser], Expr]] = {
    **dict.fromkeys((r"\frac", r"\binom"), _fraction),
    **dict.fromkeys(ACCENTS, _accented),
    **dict.fromkeys((r"\nabla", r"\partial"), lambda p: symbols.gradient(p)),
    r"\sqrt": _root,
    r"\dots": _constant(DOTS),
    r"\infty": _constant(INFINITY),
    r"\emptyset": _constant(letter(r"\emptyset")),
}
