"""A name with its marks, scripts and arguments."""

import re
from collections.abc import Sequence

from proofkit.informal import factors, operators
from proofkit.informal.cursor import split, unbraced
from proofkit.informal.items import Item, names, spelled
from proofkit.informal.tree import Expr, letter, node, number
lazy from proofkit.informal.grammar import Parser

_MARKS = {"'": "'", r"\prime": "'", "*": "^*", **{sign: f"^{sign}" for sign in (r"\dagger", r"\perp", r"\#", r"\circ")}}
_TRANSPOSES = (r"\top", "T", r"\mathrm{T}", r"\mathbf{T}")
_LINKS = re.compile(
    r"if|iff|for|when|where|with|by|since|not|and|or|then|else|as|in|on|is|at|of|to|s\.?t\.?|otherwise|implies", re.I
)
_ASYMPTOTIC = re.compile(r"(\\tilde\{)?(O|o|\\mathcal\{O\}|\\mathrm\{O\}|\\Theta|\\Omega|\\mathrm\{poly(log)?\})\}?")
_INDICES = frozenset("ijklmnpqrstuvxyz")


def is_label(item: Item) -> bool:
    """Whether words can be the name of something, as in `\\text{bias}^2`."""
    is_phrase = re.fullmatch(r"[A-Za-z][\w\\-]*( [A-Za-z-]+){0,2}", item.text)
    return bool(is_phrase) and not any(_LINKS.fullmatch(word) for word in item.text.split())


def symbol(p: Parser, prefix: str = "", hidden: Sequence[str] = ()) -> Expr:
    """The symbol, under any power or transposition that is written among its scripts."""
    item = p.take()
    base = (
        item.text
        if item.kind == "name"
        else rf"\mathrm{{{factors.name_of(item) if item.kind == 'sign' else item.text}}}"
    )
    if base == r"\Delta" and p.item.kind == "name" and not p.item.spaced and not prefix:
        return symbol(p, r"\Delta ", [p.item.text])
    marks, label = "", ""
    slots: dict[str, tuple[Expr, ...]] = {}
    exponent: Sequence[Item] = ()
    while p.item.is_sign("'") or (p.item.is_sign("_") and "sub" not in slots) or (p.item.is_sign("^") and not exponent):
        sign = p.take().text
        script = unbraced(p.take().inner) if sign != "'" else ()
        if sign == "'":
            marks += sign
        elif sign == "_" and (word := _label(script)):
            label += f"_{{{word}}}"
        elif sign == "_" and script:
            slots["sub"] = _indices(p, script)
        else:
            added, exponent = _marks(script)
            marks += added
            if exponent and base != "e" and (place := _upper_index(p, exponent)):
                slots["sup"], exponent = place
    head = _symbol(prefix + base + marks + label, slots, hidden)
    return _with_arguments(p, head, exponent, base if marks.strip("^*") else "")


def _symbol(name: str, slots: dict[str, tuple[Expr, ...]], hidden: Sequence[str]) -> Expr:
    filled = [Expr(kind, "", slots[kind]) for kind in ("sub", "sup") if kind in slots]
    return node("symbol", *filled, *([node("hidden", *map(letter, hidden))] if hidden else []), text=name)


def _with_arguments(p: Parser, head: Expr, exponent: Sequence[Item], derived_from: str) -> Expr:
    """`derived_from` is the f of `f'` or `f^+`, on which the function depends if f is bound."""
    is_transposed = spelled(exponent) in _TRANSPOSES
    call = None if is_transposed else p.attempt(lambda: _call(p, head, bool(exponent)))
    if call is None:
        return (raised(p, head, exponent) or _indexed(p, head, exponent)) if exponent else head
    if _ASYMPTOTIC.fullmatch(head.key) and not (head.text in (r"\Omega", r"\Theta") and call.args[0].is_letter):
        p.shared.vague.append(f"{head.text}(·)")
    if spelled(exponent) == "-1":
        head, exponent, derived_from = Expr("symbol", head.text + "^{-1}", head.args), (), head.text
    elif exponent and not spelled(exponent).isdigit():
        head, exponent = _indexed(p, head, exponent), ()
    called = head.having(*head.args, call, *([node("hidden", letter(derived_from))] if derived_from else []))
    if exponent:
        p.guess(f"whether `{head.text}` is iterated or raised to a power")
    return node("power", called, p.part(exponent)) if exponent else called


def _indexed(p: Parser, head: Expr, script: Sequence[Item]) -> Expr:
    return head.having(*head.args, node("sup", *map(p.part, split(script, ","))))


def _call(p: Parser, head: Expr, is_raised: bool) -> Expr | None:
    if not p.item.is_group("()", "[]") or (head.key == "e" and is_raised):
        return None
    group = p.take()
    pieces, separators = arguments(unbraced(group.inner))
    values = [letter(r"\cdot") if spelled(piece) == r"\cdot" else p.part(piece) for piece in pieces]
    is_sum = len(values) == 1 and group.text == "[]" and values[0].kind not in ("symbol", "number")
    if not separators and (is_sum or not p.shared.calls.is_call(head, values[0], is_raised, p.item.is_sign("^"))):
        return None
    return Expr("call", separators, tuple(values))


def arguments(run: Sequence[Item]) -> tuple[list[Sequence[Item]], str]:
    """The pieces of `x, y | z; t` or `p \\| q`, and a character for each separator."""
    pieces: list[Sequence[Item]] = []
    separators = "".join(item.text for item in run if item.is_sign(",", ";"))
    found = ""
    for piece, after in zip(split(run, ",", ";"), [*separators, ""], strict=True):
        before, bar, rest = given(piece)
        pieces += [before, rest] if bar else [piece]
        found += bar + after
    return pieces, found


def given(run: Sequence[Item]) -> tuple[Sequence[Item], str, Sequence[Item]]:
    """What stands before and after a bar that has no partner. The middle is `|`, `‖` for a double bar, or empty."""
    for at, item in enumerate(run):
        if item.is_sign(r"\mid", r"\parallel") and 0 < at < len(run) - 1:
            return run[:at], "|" if item.text == r"\mid" else "‖", run[at + 1 :]
    for sign, separator in (("|", "|"), (r"\|", "‖")):
        bars = [at for at, item in enumerate(run) if item.is_sign(sign)]
        if sign == "|" and len(bars) == 2 and bars[0] + 1 == bars[1] and bars[0] > 0 and bars[1] < len(run) - 1:
            return run[: bars[0]], "‖", run[bars[1] + 1 :]
        for at in bars[::2] if len(bars) % 2 else ():
            if 0 < at < len(run) - 1 and _ends_operand(run[at - 1]) and not _needs_operand(run, at + 1, sign):
                return run[:at], separator, run[at + 1 :]
    return run, "", ()


def _ends_operand(item: Item) -> bool:
    return item.kind != "sign" or item.text in ("|", r"\|", "'", "!", r"\infty", r"\dots", r"\cdot")


def _needs_operand(run: Sequence[Item], at: int, bar: str) -> bool:
    """Whether the rest cannot start here: its first bar would have to close one that is open."""
    rest = run[at:]
    first = next((k for k, item in enumerate(rest) if item.is_sign(bar)), None)
    return rest[0].is_sign("_", "^") or bool(first and _ends_operand(rest[first - 1]))


def _label(script: Sequence[Item]) -> str:
    """A subscript that is a word or a sign is part of the name."""
    text = spelled(script)
    if len(script) == 1 and (script[0].kind in ("word", "text") or (script[0].kind == "sign" and text != r"\infty")):
        return rf"\mathrm{{{script[0].text}}}" if script[0].kind == "text" else text
    is_run = len(script) > 1 and text.isascii() and text.isalpha()
    return text if is_run and not set(text) <= _INDICES else ""


def _indices(p: Parser, script: Sequence[Item]) -> tuple[Expr, ...]:
    if all(item.kind == "name" for item in script):  # a_{ij}
        return tuple(letter(item.text) for item in script)
    return tuple(p.part(piece) for piece in split(script, ",") if piece)


def _marks(script: Sequence[Item]) -> tuple[str, Sequence[Item]]:
    """The primes, stars and words that begin a superscript, and the rest of it."""
    count = next((k for k, item in enumerate(script) if not item.is_sign(*_MARKS)), len(script))
    marks, rest = "".join(_MARKS[item.text] for item in script[:count]), script[count:]
    is_word = len(rest) == 1 and (
        rest[0].kind in ("word", "text") or rest[0].is_sign("+", "-", r"\pm", r"\max", r"\min")
    )
    return (marks + f"^{{{spelled(rest)}}}", ()) if is_word else (marks, rest)


def _upper_index(p: Parser, script: Sequence[Item]) -> tuple[tuple[Expr, ...], Sequence[Item]] | None:
    """The i of `x^{(i)}` or `\\theta^{[t+1]}`, and any transposition after it."""
    first, rest = script[0], script[1:]
    if not first.is_group("()", "[]") or (rest and spelled(rest) not in _TRANSPOSES):
        return None
    is_shift = re.fullmatch(r"[^-+]*([-+]\d+)?", spelled(first.inner)) and not any(i.is_sign("/") for i in first.inner)
    if first.text == "()" and not is_shift:
        p.guess("whether a superscript in brackets is a power")
        return None
    return tuple(map(p.part, split(first.inner, ","))), rest


def raised(p: Parser, base: Expr, script: Sequence[Item]) -> Expr | None:
    """The power or transposition, or None if the superscript is neither."""
    text = spelled(script)
    if not script:
        return base
    if text.removeprefix("-") in _TRANSPOSES and _transposes(p, base, text.removeprefix("-")):
        return node("transpose", node("power", base, node("neg", number(1))) if text[0] == "-" else base)
    exponent = p.attempt(lambda: p.whole(script))
    if exponent is None or exponent.is_proposition:
        return None
    if base.kind == "power" or (len(script) == 1 and script[0].kind == "number" and p.item.kind == "number"):
        p.guess("what a superscript holds")
    return node("power", base, exponent)


def _transposes(p: Parser, base: Expr, sign: str) -> bool:
    """`T` is as often a number of rounds."""
    if sign == r"\top":
        return True
    inner = base.args[0] if base.kind == "group" else base
    terms = inner.args if inner.kind in ("add", "div") else (inner,)
    if inner.key == "e" or any(term.kind == "number" for term in terms):
        return False
    is_count = sign in p.shared.calls.numbers
    return not is_count or (factors.starts(p) and inner.text not in (r"\gamma", r"\rho", r"\epsilon", r"\eta"))


def gradient(p: Parser) -> Expr:
    """`\\nabla f(x)` is a function of its own. What follows any other ∇ or ∂ is opaque."""
    start = p.at
    while p.accept(r"\nabla", r"\partial"):
        p.scripts()
    prefix = p.run[start : p.at]
    if p.item.kind in ("name", "word") and not operators.stands(p):
        return symbol(p, spelled(prefix) + " ", [p.item.text, *names(prefix)])
    if factors.starts(p) or p.item.is_sign("|", r"\|"):
        factors.factor(p)
    if factors.starts(p):
        p.guess("how far a gradient reaches")
    return p.since(start)
