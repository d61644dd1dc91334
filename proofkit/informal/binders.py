"""Sums, extrema, limits, integrals, derivatives and quantifiers: what each binds, and how far it reaches."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from proofkit.errors import ReadError
from proofkit.informal import factors, symbols
from proofkit.informal.cursor import split, unbraced
from proofkit.informal.items import Item, names, spelled
from proofkit.informal.rewriting import instance
from proofkit.informal.spelling import spell
from proofkit.informal.tree import ANY, DOTS, INFINITY, Expr, conjoined, counted, joined, letter, node, number
lazy from proofkit.informal.grammar import Parser

_EXTREMA = ("sup", "inf", "max", "min")
_INTEGRALS = ("int", "iint", "iiint", "oint")
NAMES = frozenset(
    {*_EXTREMA, *_INTEGRALS, "sum", "prod", "lim", "limsup", "liminf", "bigcup", "bigcap", "arg"}
    | {f"arg{name}" for name in _EXTREMA}
)
Limit = tuple[Expr, Expr]  # a variable and its domain


def binder(p: Parser) -> Expr:
    start = p.at
    kind = factors.name_of(p.take())
    if kind == "arg" and factors.name_of(p.item) in _EXTREMA:
        kind += factors.name_of(p.take())
    below, above = p.scripts()
    if kind in _INTEGRALS:
        return _integral(p, below, above, start)
    if kind in _EXTREMA and not below and (extremum := p.attempt(lambda: _extremum(p, kind))):
        return extremum
    limits: list[Limit] = []
    with suppress(ReadError):
        limits = _limits(p, kind, below, above) if below else []
    body = _scoped(p, limits, p.signed)
    if not limits and not (below or above) and kind == "sum" and (index := _only_index(body, p.shared.bound)):
        limits = [(letter(index), ANY)]
    if not limits:
        p.guess(f"how far `{kind}` reaches")
        return p.since(start)
    return _released(p, _bound(kind, limits, body))


def _scoped(p: Parser, limits: Sequence[Limit], parse: Callable[[], Expr]) -> Expr:
    before = len(p.shared.bound)
    p.shared.bound += [variable.text for variable, _ in limits]
    body = parse()
    del p.shared.bound[before:]
    return body


def _bound(kind: str, limits: Sequence[Limit], body: Expr) -> Expr:
    if kind.startswith("arg") and len(limits) > 1:
        kind += " together"
    for variable, domain in reversed(limits):
        if not variable.is_letter:  # such as K_j, which from here on is one name
            name = letter(spell(variable))
            body, domain = (_renamed(part, variable, name) for part in (body, domain))
            variable = name
        body = node("bind", variable, domain, body, text=kind)
    return body


def _renamed(tree: Expr, old: Expr, new: Expr) -> Expr:
    def change(part: Expr) -> Expr | None:
        if part.kind == "hidden" and old.text in part.letters:
            return part.having(*part.args, new)
        is_old = part.kind == "symbol" and part.text == old.text and part.args[: len(old.args)] == old.args
        return new.having(*(slot.rewritten(change) for slot in part.args[len(old.args) :])) if is_old else None

    return tree.rewritten(change)


def _only_index(body: Expr, bound: Sequence[str]) -> str:
    subscripts = {name for part in body.walk() if part.kind in ("sub", "sup") for name in part.letters}
    indices = subscripts.intersection("ijkt", body.letters).difference(bound)
    return indices.pop() if len(indices) == 1 else ""


def _extremum(p: Parser, kind: str) -> Expr | None:
    """`\\max(a, b)`."""
    pieces = split(unbraced(p.item.inner), ",") if p.item.is_group("()", "[]", r"\{\}") else []
    p.take()
    values = [p.whole(piece) for piece in pieces]
    if len(values) < 2 or DOTS in values or any(value.is_proposition for value in values):
        return None
    return node("extremum", *values, text="max" if kind in ("max", "sup") else "min")


def _limits(p: Parser, kind: str, below: Sequence[Item], above: Sequence[Item]) -> list[Limit]:
    head, *conditions = split(unbraced(below), ":", r"\mid")
    trees = [p.whole(piece) for piece in split(head, ",", r"\\") if piece]
    upper = p.whole(above) if above else None
    if upper is None and DOTS in trees[1:-1] and trees[0].text == "=":  # i = 1, …, n
        trees, upper = trees[:1], trees[-1]
    limits: list[Limit] = []
    waiting: list[Expr] = []
    tests = [p.statement(condition) for condition in conditions]
    for tree in trees:
        if tree.kind == "symbol":
            waiting.append(tree)
        elif tree == DOTS:
            waiting = [letter(each.text) for each in waiting]
        elif tree.is_proposition and tree.letters <= {*p.shared.bound, *(v.text for v, _ in limits)} and limits:
            tests.append(tree)
        elif found := _limit(p, kind, tree, upper, [variable.text for variable, _ in limits]):
            shares = len(found) == 1 and found[0][1].kind != "where"
            limits += [(other, found[0][1] if shares else ANY) for other in waiting] + found
            waiting = []
        elif tree.is_proposition and (limits or waiting):
            tests.append(tree)
        else:
            raise p.error("a bound variable")
    whole = {each.text for each in waiting if each.is_letter}
    unranged = node("range", number(1), upper) if upper else ANY
    limits += [(each, unranged) for each in dict.fromkeys(waiting) if each.is_letter or each.text not in whole]
    if tests and limits:
        variable, domain = limits[-1]
        limits[-1] = variable, node("where", conjoined([*_as_test(variable, domain), *tests]))
    return limits


def _as_test(variable: Expr, domain: Expr) -> list[Expr]:
    if domain.kind == "range":
        return [
            node("relation", variable, node("tuple", domain.args[0], DOTS, domain.args[1], text=r"\{\}"), text=r"\in")
        ]
    return [node("relation", variable, *domain.args, text=r"\in")] if domain.kind == "in" else list(domain.args)


def _limit(p: Parser, kind: str, tree: Expr, upper: Expr | None, taken: Sequence[str]) -> list[Limit]:
    outer = [*p.shared.bound, *taken]
    if tree.kind == "tuple":
        return [(part, ANY) for part in tree.args if part.kind == "symbol"]
    if tree.kind == "logic" and len(tree.args) == 2 and tree.args[0].kind == "relation":  # 1 ≤ i ≤ n
        (low, variable), (_, high) = tree.args[0].args, tree.args[1].args
        is_whole = kind in ("sum", "prod") or variable.text in tuple("ijkst")
        if variable.is_letter and is_whole and {link.text for link in tree.args} == {r"\le"} and low.text in ("0", "1"):
            return [(variable, node("range", low, high))]
        return [(variable, node("where", tree))] if variable.kind == "symbol" else []
    if tree.kind == "logic":
        middle = [link.args[1] for link in tree.args[:-1] if link.kind == "relation" and link.args[1].is_letter]
        return [(each, node("where", tree) if each is middle[-1] else ANY) for each in middle]
    if tree.kind != "relation":
        return []
    left, right = tree.args
    if left.kind == "symbol" and left.text not in taken:
        if tree.text == "=" and upper:
            return [(left, node("range", right, upper))]
        if tree.text == r"\in" and kind in ("sum", "prod") and _is_entry(left, outer):
            return [(left.args[0].args[0], node("where", tree))]
        if tree.text in (r"\in", r"\to"):
            return [(left, _members(right))]
    if upper:
        return []
    if left.kind == "tuple":
        variables = [part.args[0].args[0] if _is_entry(part, outer) else part for part in left.args]
    elif left.kind in ("bars", "norm"):
        variables = [left.args[0]]
    elif {left.key, right.key} <= {"i", "j", "k"}:
        variables = [side for side in (left, right) if side.text not in outer]
    else:
        variables = [left] if left.text not in taken else []
    variables = list(dict.fromkeys(variables))
    if not all(variable.kind == "symbol" for variable in variables):
        return []
    return [(each, node("where", tree) if each is variables[-1] else ANY) for each in variables]


def _is_entry(tree: Expr, outer: Sequence[str]) -> bool:
    """As in `x_i \\in S`, where what varies is i."""
    indices = tree.args[0].args if tree.kind == "symbol" and len(tree.args) == 1 else ()
    return len(indices) == 1 and indices[0].key in ("i", "j") and indices[0].text not in outer


def _members(container: Expr) -> Expr:
    ends = counted(container)
    return node("range", *ends) if ends else node("in", container)


def _released(p: Parser, tree: Expr) -> Expr:
    """In `\\max_i a_i \\sum_j b_j` the second operator is a factor of its own."""
    variable, domain, body = tree.args
    if body.kind != "mul" or tree.text == "sum" or variable.text not in body.letters:
        return tree
    kept = max(k for k, part in enumerate(body.args, 1) if variable.text in part.letters)
    if kept == len(body.args):
        return tree
    p.guess(f"how far `{tree.text}` reaches")
    if body.args[kept].kind != "bind":
        return tree
    return node("mul", tree.having(variable, domain, joined("mul", list(body.args[:kept]))), *body.args[kept:])


def summed(p: Parser, terms: Sequence[Expr]) -> Expr:
    """The sum of the terms, in which a binder reaches through the last term that uses its variable."""
    done, rest = [], list(terms)
    while rest:
        first = rest.pop(0)
        done.append(_reach(p, first, rest) if rest else first)
    return joined("add", done)


def _reach(p: Parser, tree: Expr, rest: list[Expr]) -> Expr:
    """Move terms from `rest` into the binders at the right end of the tree."""
    if tree.kind == "bind" and tree.text != "int":
        variable, domain, body = tree.args
        reached = (k for k, term in enumerate(rest, 1) if variable.text in term.letters or tree.text.startswith("arg"))
        if count := max(reached, default=0):
            p.guess(f"how far `{tree.text}` reaches")
            body = summed(p, [body, *rest[:count]])
            del rest[:count]
            return tree.having(variable, domain, body)
    elif tree.kind not in ("mul", "neg"):
        return tree
    return tree.having(*tree.args[:-1], _reach(p, tree.args[-1], rest))


def dotted(p: Parser, kind: str, parts: Sequence[Expr], start: int) -> Expr:
    """`a_1 + \\dots + a_n` as a sum, if one index counts up through the terms that are shown. Else it is opaque."""
    if DOTS in (parts[-1], *parts[-1].args[:1]):
        p.shared.vague.append("dots with no last term")
    at = parts.index(DOTS) if parts.count(DOTS) == 1 else 0
    for skipped in range(at if at < len(parts) - 1 else 0):
        shown = [*parts[skipped:at], parts[at + 1]]
        index = next((name for name in "ijklm" if all(name not in part.letters for part in shown)), "i'")
        ends: set[tuple[Expr, Expr]] = set()
        general = _merged(shown[0], shown[-1], letter(index), ends)
        if len(ends) != 1:
            continue
        low, high = ends.pop()
        if not low.text.isdigit():
            continue
        expected = [_renamed(general, letter(index), number(int(low.text) + k)) for k in range(len(shown) - 1)]
        is_evident = len(shown) > 2 or not any(part == letter(index) for part in _outside_subscripts(general))
        if expected == shown[:-1] and is_evident and high.kind != "div":
            whole = node("group", node("bind", letter(index), node("range", low, high), general, text=kind))
            return joined("add" if kind == "sum" else "mul", [*parts[:skipped], whole, *parts[at + 2 :]])
    p.guess("what dots stand for")
    return p.opaque([Item("group", "()", 0, tuple(p.run[start : p.at]))])


def _outside_subscripts(tree: Expr) -> list[Expr]:
    return (
        [] if tree.kind in ("sub", "sup") else [tree, *(part for arg in tree.args for part in _outside_subscripts(arg))]
    )


def _merged(first: Expr, last: Expr, index: Expr, ends: set[tuple[Expr, Expr]]) -> Expr:
    if first == last:
        return first
    if (first.kind, first.text, len(first.args)) != (last.kind, last.text, len(last.args)):
        ends.add((first, last.args[0] if last.kind == "group" else last))
        return index
    return first.having(*(_merged(a, b, index, ends) for a, b in zip(first.args, last.args, strict=True)))


def _integral(p: Parser, below: Sequence[Item], above: Sequence[Item], start: int) -> Expr:
    """The integrand ends at the differential, which names the variable."""
    end, depth = p.at, 0
    while end < len(p.run) and (depth or not _is_differential(p.run, end)):
        depth += (factors.name_of(p.run[end]) == "int") - _is_differential(p.run, end)
        end += 1
    if end == len(p.run):
        p.signed()
        p.guess("how far an integral reaches")
        return p.since(start)
    integrand, is_nested = p.run[p.at : end], start > 0 and factors.name_of(p.run[start - 1]) == "int"
    p.at = end
    limits: list[Limit] = []
    while _is_differential(p.run, p.at) and not (limits and is_nested):
        p.take()
        measure = symbols.symbol(p)
        domain = node("range", p.part(below), p.part(above)) if above and below else ANY
        if measure.is_called or (domain is ANY and (below or above)):
            region = letter(spelled([*below, *above]) + (" " + measure.text if measure.is_called else ""))
            domain = node("in", region.having(node("hidden", *map(letter, names([*below, *above])))))
        points = [part for slot in measure.args if slot.kind == "call" for part in slot.args] or [measure]
        limits += [(point, domain) for point in points if point.kind == "symbol"]
    if integrand and integrand[-1].is_sign(r"\cdot"):
        integrand = integrand[:-1]
    body = _scoped(p, limits, lambda: p.part(integrand) if integrand else p.term() if factors.starts(p) else number(1))
    if len(limits) > 1 and (below or above):  # the region is not a product
        return p.since(start)
    return node("group", _bound("int", limits[::-1], body)) if limits else p.since(start)


def evaluated(p: Parser, tree: Expr, below: Sequence[Item], above: Sequence[Item]) -> Expr | None:
    """`F|_a^b`, if it is plain which letter of F takes the two values."""
    ends = [p.part(end) for end in (above, below) if end]
    free = tree.letters.intersection("xyztus").difference(*(end.letters for end in ends))
    if len(ends) < 2 or len(free) != 1 or any(end.is_proposition or INFINITY in end.walk() for end in ends):
        return None
    high, low = (instance(tree, {min(free): end}) for end in ends)
    return node("group", node("add", high, node("neg", low))) if high and low else None


def _is_differential(run: Sequence[Item], at: int) -> bool:
    return [item.kind for item in run[at : at + 2]] == ["name", "name"] and run[at].text == "d"


def derivative(p: Parser, top: Sequence[Item], bottom: Sequence[Item], start: int) -> Expr | None:
    """`\\frac{d}{dx} …` or `\\frac{\\partial …}{\\partial x}`, whose fraction has been consumed. None for any other."""
    if not (top and len(bottom) > 1 and top[0].text == bottom[0].text and top[0].text in ("d", r"\partial")):
        return None
    is_higher = len(top) > 2 and top[1].is_sign("^")
    variable = None if is_higher else p.attempt(lambda: p.whole(bottom[1:]))
    if top[0].text == "d" and (bottom[1].kind == "sign" or not (is_higher or (variable and variable.kind == "symbol"))):
        return None
    operand = top[3 if is_higher else 1 :]
    body = p.part(operand) if operand else p.term()
    if not operand and (body.kind == "mul" or p.item.is_sign("+", "-")):
        p.guess("how far a derivative reaches")
        return p.since(start) if body.kind == "mul" and _has_derivative(body) else _slope(p, variable, body, start)
    return _slope(p, variable, body, start)


def _has_derivative(tree: Expr) -> bool:
    return any(part.kind == "derivative" or re.search(r"\\partial|\\frac\{d", part.text) for part in tree.walk())


def _slope(p: Parser, variable: Expr | None, body: Expr, start: int) -> Expr:
    return node("derivative", variable, body) if variable and variable.kind == "symbol" else p.since(start)


def quantifier(p: Parser) -> Expr:
    kind, start = p.take().text[1:], p.at
    rest = p.run[start:]
    cuts = [k for k, item in enumerate(rest) if item.is_sign(":", r"\forall", r"\exists") or item.kind == "text"]
    cuts = cuts or [k for k, item in enumerate(rest) if item.is_sign(",") and rest[k - 1].kind != "name"]
    cuts = cuts or [k for k, item in enumerate(rest) if item.is_sign(",")][-1:]
    if not cuts:
        raise p.error("`:` after the quantifier's variable")
    limits = _limits(p, kind, rest[: cuts[0]], ())
    p.at = start + cuts[0] + (not rest[cuts[0]].is_sign(r"\forall", r"\exists"))
    return _bound(kind, limits, _scoped(p, limits, p.formula))
