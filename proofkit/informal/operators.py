"""Expectations, variances, probabilities and indicators."""

import re
from collections.abc import Sequence

from proofkit.informal import factors, symbols
from proofkit.informal.cursor import split, unbraced
from proofkit.informal.items import Item, spelled
from proofkit.informal.tree import Expr, joined, node
lazy from proofkit.informal.grammar import Parser

_FONT = r"(?:\\math(?:bb|bf|rm)\{%s\})"
_SPELLINGS = {
    "mean": re.compile(_FONT % "E" + r"|E|\\mathrm\{Ex\}"),
    "variance": re.compile(r"\\mathbb\{V\}|\\mathrm\{[Vv]ar\}"),
    "covariance": re.compile(r"\\mathrm\{[Cc]ov\}"),
    "probability": re.compile(_FONT % "P" + r"|[Pp]|\\Pr|\\mathrm\{Pr(ob)?\}"),
    "indicator": re.compile(_FONT % "[1I]" + r"|[1I]|\\chi|\\mathrm\{[Ii]nd\}"),
}
NAMES = frozenset({"Pr", "Prob", "Var", "var", "Cov", "cov"})
_BRACKETS = ("()", "[]", r"\{\}")
EVENT = re.compile(r"(\\[a-z]+\{)*[A-Z]\W*( sub\d)?")  # the keys of symbols that can be events


def _kind(item: Item) -> str:
    text = spelled([item._replace(kind="word") if item.kind == "text" else item]) if not item.inner else ""
    return next((kind for kind, pattern in _SPELLINGS.items() if pattern.fullmatch(text)), "")


def stands(p: Parser) -> bool:
    """Whether the next item can only be one of these operators."""
    return bool(_kind(p.item)) and len(p.item.text) > 1 and p.item.text != r"\chi"


def operator(p: Parser) -> Expr | None:
    """None if the letter is an ordinary one here."""
    if not (kind := _kind(p.item)):
        return None
    is_plain = not stands(p)
    p.take()
    below, above = p.scripts()
    if above and not spelled(above).isdigit():
        return None
    if kind == "indicator":
        tree = _indicator(p, below)
    elif kind == "probability":
        tree = _probability(p, below, is_plain)
    else:
        tree = _moment(p, kind, below, is_plain)
    return node("power", tree, p.part(above)) if tree and above else tree


def _operand(p: Parser) -> Sequence[Item]:
    """What the next brackets hold, or nothing if there are none."""
    run = unbraced([p.item])
    if len(run) != 1 or not run[0].is_group(*_BRACKETS):
        return ()
    p.take()
    inner = unbraced(run[0].inner)
    is_doubled = len(inner) == 1 and inner[0].is_group(*_BRACKETS)
    return inner[0].inner if is_doubled else inner


def _event(p: Parser, run: Sequence[Item], is_plain: bool) -> Expr | None:
    tree = p.attempt(lambda: p.statement(run))
    if tree is None:
        relates = any(item.is_sign("=", "<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\exists") for item in run)
        return p.part(run) if relates or (not is_plain and any(item.kind == "text" for item in run)) else None
    while tree.kind == "group":
        tree = tree.args[0]
    is_compound = tree.kind == "operation" or (tree.kind == "bind" and tree.text in ("bigcup", "bigcap"))
    head = tree.args[0] if tree.kind == "power" else tree
    is_named = head.kind == "symbol" and EVENT.fullmatch(head.key) and (not is_plain or p.shared.calls.has_events)
    return tree if tree.is_proposition or is_compound or is_named else None


def _indicator(p: Parser, below: Sequence[Item]) -> Expr | None:
    below = below[0].inner if len(below) == 1 and below[0].is_group(*_BRACKETS) else below
    event = _event(p, below, True) if below else _event(p, _operand(p), True)
    return event and node("indicator", event)


def _probability(p: Parser, below: Sequence[Item], is_plain: bool) -> Expr | None:
    inner, _, conditions = symbols.given(_operand(p))
    event = _event(p, inner, is_plain) if inner else None
    return event and _averaged(p, "mean", below, conditions, node("indicator", event))


def _moment(p: Parser, kind: str, below: Sequence[Item], is_plain: bool) -> Expr | None:
    is_round, start = p.item.is_group("()"), p.at
    inner, _, conditions = symbols.given(_operand(p))
    if is_plain and not (inner and (not is_round or _is_random(inner) or _has_law(below))):
        return None
    if kind == "covariance":
        pair = [p.part(piece) for piece in split(inner, ",")]
        centred = [node("add", x, node("neg", _averaged(p, "mean", below, conditions, x))) for x in pair]
        return _averaged(p, "mean", below, conditions, node("mul", *centred)) if len(pair) == 2 else None
    body = p.part(inner) if inner else None
    if body and is_round and kind == "mean" and not conditions and p.item.is_sign("^"):
        p.guess("whether a power is inside an expectation")
        body = None if body.kind == "add" else body
    if body and is_round and kind == "mean" and body.kind == "add" and p.item.is_group("()"):
        p.guess("how far an expectation reaches")
        body = None
    if body is None:
        p.at = start
        parts = [factors.factor(p)]
        while factors.starts(p) and not stands(p):
            parts.append(factors.factor(p))
        body = joined("mul", parts)
        if parts[1:] or p.item.is_sign(r"\cdot", "/"):
            p.guess("how far an expectation reaches")
    return _averaged(p, kind, below, conditions, body)


def _is_random(run: Sequence[Item]) -> bool:
    return any(item.text in tuple("XYZ") or _is_random(item.inner) for item in run)


def _has_law(below: Sequence[Item]) -> bool:
    return any(item.is_sign(r"\sim") for item in below)


def _averaged(p: Parser, kind: str, below: Sequence[Item], conditions: Sequence[Item], body: Expr) -> Expr:
    """`x \\sim D, y \\sim Q` is one mean inside another. Variables with no law between them have a joint one."""
    below, _, also = symbols.given(below) if not _has_law(below) else (below, "", ())
    known = [p.part(piece) for run in (conditions, also) for piece in split(run, ",") if piece]
    stages: list[tuple[list[Expr], list[Expr]]] = [([], [])]
    for piece in filter(None, split(below, ",", r"\\")):
        variables, *laws = split(piece, r"\sim")
        stages[-1][0].extend(_variables(p, variables))
        if laws:
            stages[-1][1].append(p.part(laws[-1]))
            stages.append(([], []))
    stages = [stage for stage in stages if stage[0]] or stages[:1]
    if kind == "variance" and len(stages) > 1:
        stages = [([each for stage in stages for each in stage[0]], [each for stage in stages for each in stage[1]])]
    for over, law in reversed(stages):
        body = node(kind, node("over", *over), node("law", *law), node("given", *known), body)
    return body


def _variables(p: Parser, run: Sequence[Item]) -> list[Expr]:
    if len(run) == 1 and run[0].is_group("()"):
        return [each for piece in split(run[0].inner, ",") for each in _variables(p, piece)]
    tree = p.part(run)
    return list(tree.args) if tree.kind == "mul" else [tree]
