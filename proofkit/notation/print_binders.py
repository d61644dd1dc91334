"""Printing of binders, and of the notations that stand for them: E, P, norms, sizes and subsets."""

import re
from collections.abc import Sequence

from proofkit.notation.inference import Extent
from proofkit.notation.layout import Level, Piece, bars, fenced, script
from proofkit.terms import (
    REAL,
    App,
    Bind,
    Bound,
    Form,
    Num,
    Term,
    Var,
    bind,
    mentions,
    open_body,
    opened,
    stem,
    subterms,
)
from proofkit.terms.build import TRUE, call
lazy from proofkit.notation.printer import Printer


def relation(p: Printer, term: Bind) -> tuple[str, str, str] | None:
    match term.form.style, term:
        case "subset", Bind("forall", Term() as a, App("in", (Bound(0), b))) if not b.loose and a.type.name == "set":
            return p.text(a, Level.SETS), r"\subset", p.text(b, Level.SETS)
        case _, Bind("exists", Term() as a, App("true")) if a.type.name == "set":
            return p.text(a, Level.SETS), r"\ne", r"\emptyset"
        case "entrywise", Bind("forall", _, App("eq")):
            sides = _vectors(p, term, "eq")
            return (sides[0].text, "=", sides[1].text) if sides else None
    return None


def special(p: Printer, term: Term) -> Piece | None:
    style = term.form.style
    match term:
        case Bind("sum", Term() as members, Num(1)) if style == "size" or isinstance(members, Var):
            return bars(p.text(members, Level.SETS))
        case App("series", (function, start)):
            return _series(p, function, start)
        case App("derivative", (function, point)):
            return _derivative(p, function, point)
        case App("neg", (Bind("sup", _, App("neg")) as highest,)):
            with p.names.inside(highest) as (variable, body):
                lowest = body.args[0] if isinstance(body, App) else body
                return _big(p, "min" if style == "min" else "inf", highest, variable, lowest)
        case App("sqrt", (Bind("sum", _, App("pow", (_, Num(2)))) as total,)) if style.startswith("norm"):
            return _norm(_vectors(p, total, "pow"), "_2" if style == "norm_2" else "")
        case Bind("sum" | "sup" as kind, _, App("abs")) if style == "norm":
            return _norm(_vectors(p, term, "abs"), "_1" if kind == "sum" else r"_\infty")
        case Bind("sum", _, App("mul")) if style == "inner" and (pair := _vectors(p, term, "mul")):
            return Piece(fenced(f"{pair[0].text}, {pair[1].text}", r"\langle", r"\rangle"))
        case Bind("filter", Term() as a, App("not", (App("in", (Bound(0), b)),))) if style and not b.loose:
            return Piece(rf"{p.text(a, Level.SUM)} \setminus {p.text(b, Level.SUM)}", Level.SETS)
        case Bind("filter", Term() as a, App("in", (Bound(0), b))) if style and not b.loose:
            return Piece(rf"{p.text(a, Level.SUM)} \cap {p.text(b, Level.SUM)}", Level.SETS)
        case Bind("expect" | "forall", Term() as law, _) if law.type.name == "law":
            return _over_outcomes(p, term)
    return None


def _norm(vectors: Sequence[Piece] | None, order: str) -> Piece | None:
    return Piece(fenced(vectors[0].text, r"\|", r"\|") + order) if vectors else None


def _vectors(p: Printer, term: Bind, op: str) -> list[Piece] | None:
    """The vectors whose entries are the operands of the body, if the binder runs over their dimension."""
    index, body = opened(term)
    match term.domain:
        case App("range", (Num(1), size)) if isinstance(body, App):
            operands = body.args[:1] if op == "pow" else body.args
            found = [piece for operand in operands if (piece := _vector(p, operand, index, size))]
            return found if len(found) == len(operands) else None
    return None


def _extent(p: Printer, term: Term) -> Extent | None:
    if isinstance(term, App) and term.op == "apply":
        outer = _extent(p, term.args[0])
        return outer.inner if outer else None
    entry = p.names.entry(term) if isinstance(term, Var) else None
    return entry.extent if entry and entry.meaning == entry.variable else None


def _vector(p: Printer, entry: Term, index: Var, size: Term) -> Piece | None:
    """The vector expression whose entry at `index` is `entry`."""
    match entry:
        case App("apply", (vector, at)) if at == index and index not in vector.free:
            extent = _extent(p, vector)
            return p.piece(vector) if extent and extent.size and extent.size.term == size else None
        case App("add" | "sub" as op, (a, b)):
            left, right = _vector(p, a, index, size), _vector(p, b, index, size)
            sign = "+" if op == "add" else "-"
            return Piece(f"{left.text} {sign} {right.at(Level.TERM).text}", Level.SUM) if left and right else None
        case App("mul", (scale, b)) if index not in scale.free and (right := _vector(p, b, index, size)):
            factor, right = p.piece(scale).closed(Level.PRODUCT), right.at(Level.FACTOR)
            gap = r" \cdot " if "(" in right.text and not p.is_known_number(scale) else " "
            return Piece(factor + gap + right.text, Level.PRODUCT if gap == " " else Level.TERM, right.open)
        case Bind("sum", Term() as domain, _) if index not in domain.free:
            with p.names.inside(entry) as (variable, body):
                inner = _vector(p, body, index, size)
                if inner:
                    return Piece(rf"\sum{_limits(p, entry, variable)} {inner.at(Level.TERM).text}", Level.FACTOR, True)
    return None


def _peel(p: Printer, term: Bind) -> tuple[list[Var], Term]:
    """The declared outcomes that `term` binds first, in the order of their declaration, and what lies under them."""
    order, outcomes = list(p.context.laws), list[Var]()
    body: Term = term
    while isinstance(body, Bind) and body.kind == term.kind:
        later = order[order.index(outcomes[-1]) + 1 :] if outcomes else order
        fitting = [o for o in later if p.context.laws[o] == body.domain and o not in body.free]
        outcome = next((o for o in fitting if o.name == stem(body.variable) or o.name.startswith("@")), None)
        if outcome is None or (outcomes and not (mentions(body.body) and outcomes[0] in body.free)):
            break
        outcomes.append(outcome)
        body = open_body(body, outcome)
    return outcomes, body


def _subscript(p: Printer, outcomes: Sequence[Var], body: Term, style: str) -> str | None:
    """What E needs under it to bind just these outcomes, if anything will do."""
    present = [outcome for outcome in p.context.laws if outcome in body.free]
    if (present or list(p.context.laws)[:1]) == list(outcomes) and style != "listed" and not p.explicit_laws:
        return ""
    random = [(name, e) for name, entries in p.context.entries.items() for e in entries if e.outcome]
    free = p.context.unfold(body).free
    owners = [(name, e) for name, e in random if e.outcome in outcomes]
    names = list(dict.fromkeys([name for name, e in owners if e.variable in free] or [name for name, _ in owners[:1]]))
    named = [e.outcome for name, e in sorted(random, key=lambda pair: pair[1].indices) if name in names]
    meant = [outcome for outcome in present if outcome in named] or named[:1]
    return "_" + script(",".join(names)) if meant == list(outcomes) else None


def _over_outcomes(p: Printer, term: Bind) -> Piece | None:
    outcomes, body = _peel(p, term)
    if not outcomes:
        return None
    if term.kind == "forall":
        every = outcomes == [outcome for outcome in p.context.laws if outcome in body.free]
        return Piece(p.text(body, Level.RELATION) + r" \text{ surely}", Level.NOT) if every else None
    under = _subscript(p, outcomes, body, term.form.style if term.form.style != "variance" else "")
    if under is None:
        return None
    match body:
        case App("pow", (App("sub", (value, mean)), Num(2))) if term.form.style == "variance":
            expected = value
            for outcome in reversed(outcomes):
                expected = bind("expect", outcome, p.context.laws[outcome], expected)
            if mean == expected:
                return Piece(rf"\mathrm{{Var}}{under}{fenced(p.text(value))}")
    return _expected(p, under, body)


def _expected(p: Printer, under: str, body: Term) -> Piece:
    match body:
        case App("ite", (event, Num(1), Num(0))) as indicator if indicator.form.style != "indicator":
            return Piece(rf"\mathbb{{P}}{under}{fenced(p.text(event))}")
    return Piece(rf"\mathbb{{E}}{under}{fenced(p.text(body), '[', ']')}")


def _guard(p: Printer, variable: Var, condition: Term) -> str | None:
    """The condition, if it can stand for the variable too, as `s > 0` does."""
    name = p.names.name(variable)
    if condition.form.style == "interval" and isinstance(condition, App) and condition.op == "and":
        text = p.text(condition)
        outside = sum(variable in part.free for side in condition.args if isinstance(side, App) for part in side.args)
        return text if outside == 2 and re.match(re.escape(name) + r" \\in (\\left)?[\[(]", text) else None
    sides = p.sides(condition)
    fits = sides and sides[0] == name and sides[1] in ("<", ">", r"\le", r"\ge", r"\ne", r"\subset")
    return " ".join(sides) if sides and fits else None


def _limits(p: Printer, term: Bind, variable: Var) -> str:
    name, domain = p.names.name(variable), term.domain
    if isinstance(domain, App) and domain.op == "range":
        low, high = map(p.text, domain.args)
        if term.kind != "sup":
            return f"_{{{name}={low}}}^{script(high)}"
        if domain.form.style == "between" and (variable in p.subscripts or (term.form.style and name in "ijklmn")):
            return rf"_{{{low} \le {name} \le {high}}}"
    if domain is None or domain.type.name != "function":
        return f"_{{{_ranging(p, term, variable)}}}"
    condition = call(domain, variable)
    if condition == TRUE:
        return "_" + script(name)
    short = variable not in p.subscripts and _guard(p, variable, condition)
    return f"_{{{short or f'{name} : {p.text(condition)}'}}}"


def _ranging(p: Printer, term: Bind, variable: Var) -> str:
    if term.domain is None:
        return p.names.name(variable)
    sign = r"\sim" if term.domain.type.name == "law" else r"\in"
    return f"{p.names.name(variable)} {sign} {p.text(term.domain, Level.SETS)}"


def _big(p: Printer, sign: str, term: Bind, variable: Var, body: Term, limits: str = "") -> Piece:
    operand = p.piece(body).at(Level.TERM)
    loose_end = isinstance(body, App) and body.op == "mul" and variable not in body.args[1].free and operand.open
    text = fenced(operand.text) if loose_end else operand.text
    return Piece(f"\\{sign}{limits or _limits(p, term, variable)} {text}", Level.FACTOR, open=True)


def _as_binder(function: Term, letter: str) -> Bind:
    """The function with its variable shown, even if it is only a name."""
    if isinstance(function, Bind) and function.kind == "lambda":
        return function
    return Bind("lambda", Var(letter), None, App("apply", (function, Bound(0, REAL)), Form("index")))


def _series(p: Printer, function: Term, start: Term) -> Piece:
    terms, low = _as_binder(function, "k"), p.text(start)
    with p.names.inside(terms) as (variable, body):
        return _big(p, "sum", terms, variable, body, rf"_{{{p.names.name(variable)}={low}}}^{{\infty}}")


def _derivative(p: Printer, function: Term, point: Term) -> Piece:
    if isinstance(point, Var) and point not in function.free:
        name, body, where = p.names.name(point), p.text(call(function, point)), ""
    else:  # only proofs and unfolded definitions have a derivative at some other point
        with p.names.inside(_as_binder(function, "x")) as (variable, inner):
            name, body = p.names.name(variable), p.text(inner)
        where = rf"\big|_{{{name} = {p.text(point)}}}"
    return Piece(rf"\frac{{d}}{{d {name}}}{fenced(body)}{where}", Level.FACTOR, open=True)


def _quantified(p: Printer, term: Bind, variable: Var, body: Term) -> Piece:
    heading = _ranging(p, term, variable)
    joiner = "implies" if term.kind == "forall" else "and"
    guarded = term.form.style == "guard" and term.domain is None and isinstance(body, App) and body.op == joiner
    if guarded and isinstance(body, App) and (guard := _guard(p, variable, body.args[0])):
        heading, body = guard, body.args[1]
    return Piece(f"\\{term.kind} {heading}: {p.text(body)}", Level.QUANTIFIER)


def binder(p: Printer, term: Bind) -> Piece:
    is_law = term.domain is not None and term.domain.type.name == "law"
    p.explicit_laws += is_law
    with p.names.inside(term, shadow=is_law and not _binds_inside(term)) as (variable, body):
        piece = _opened(p, term, variable, body)
    p.explicit_laws -= is_law
    return piece


def _binds_inside(term: Bind) -> bool:
    """Whether an E in the body might need the name of a random variable."""
    return any(isinstance(part, Bind) and part.kind == "expect" for part in subterms(term.body))


def _opened(p: Printer, term: Bind, variable: Var, body: Term) -> Piece:
    name = p.names.name(variable)
    match term.kind:
        case "sum" | "prod" | "sup":
            return _big(p, "max" if (term.kind, term.form.style) == ("sup", "max") else term.kind, term, variable, body)
        case "forall" | "exists" if term.form.style in ("bigcup", "bigcap") and p.piece(body).level >= Level.FACTOR:
            return _big(p, term.form.style, term, variable, body)
        case "forall" | "exists":
            return _quantified(p, term, variable, body)
        case "expect":
            return _expected(p, _limits(p, term, variable), body)
        case "lambda":
            return Piece(rf"{name} \mapsto {p.text(body)}", Level.QUANTIFIER)
        case "vector":
            return Piece(fenced(p.text(body)) + _limits(p, term, variable), Level.FACTOR)
        case "filter":
            return Piece(fenced(f"{_ranging(p, term, variable)} : {p.text(body)}", r"\{", r"\}"))
        case "image":
            return Piece(fenced(f"{p.text(body, Level.SETS)} : {_ranging(p, term, variable)}", r"\{", r"\}"))
    return Piece(fenced(rf"\text{{some }} {name} : {p.text(body)}"))  # a choice, which only proofs contain


def product_law(p: Printer, laws: Term) -> Piece:
    index = laws.variable if isinstance(laws, Bind) else Var("i", REAL)
    with p.names.inside(Bind("forall", index, None, TRUE)) as (variable, _):  # only to find the index a name
        each = p.piece(call(laws, variable)).at(Level.TERM)
        return Piece(rf"\bigotimes_{script(p.names.name(variable))} {each.text}", Level.FACTOR, open=True)
