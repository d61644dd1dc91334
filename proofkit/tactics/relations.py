"""How the sums, expectations and function values of a step are related, as facts for the scalar prover."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from flint import arb

from proofkit.kernel import Fact
from proofkit.tactics.binders import LINEAR
from proofkit.tactics.closed_sums import termwise
from proofkit.tactics.context import Context
from proofkit.tactics.derived import detach, function_of, witnessed
from proofkit.tactics.normal import normal_form
from proofkit.tactics.polynomial import cancel, expand, term_of
from proofkit.tactics.rules import StuckError
from proofkit.tactics.scalar.abstraction import Abstraction
from proofkit.tactics.scalar.samples import Points
from proofkit.tactics.side import establish, side
from proofkit.terms import REAL, Bind, Num, Term, Var, app, bind, fresh, open_body, opened, substitute, subterms
from proofkit.terms.build import ONE, call, contains, div, head, mul, operands, sub
from proofkit.terms.constants import degree

_MOST_FUNCTIONS = 5
_LINES = {"convex": "supporting_line", "concave": "supporting_line_concave"}


def relations(context: Context, binders: Sequence[Bind], is_nonlinear: bool) -> Iterator[Fact]:
    """Cauchy–Schwarz and the triangle inequality, among binders that have a domain in common."""
    linear = [binder for binder in dict.fromkeys(binders) if binder.kind in LINEAR and binder.body != ONE]
    for (kind, domain), count in Counter((binder.kind, binder.domain) for binder in linear).items():
        if count > 1 and domain is not None:
            alike = [binder for binder in linear if (binder.kind, binder.domain) == (kind, domain)]
            for law, values in (*_of_squares(context, alike, is_nonlinear), *_of_sizes(alike)):
                with suppress(StuckError):
                    yield establish(context, f"{kind}_{law}", side, **values, **{LINEAR[kind]: domain})
            for values in _of_products(alike) if is_nonlinear else ():
                with suppress(StuckError):
                    yield establish(context, f"{kind}_geometric_mean", termwise, **values, **{LINEAR[kind]: domain})


def sums_below_maxima(context: Context, binders: Sequence[Bind]) -> Iterator[Fact]:
    """For a sum and a maximum over one set: if they have the same symbols, or are both of sizes."""
    for total, maximum in itertools.permutations(dict.fromkeys(binders), 2):
        if (total.kind, maximum.kind) != ("sum", "sup") or not total.domain or total.domain != maximum.domain:
            continue
        with suppress(StuckError):
            if total.free == maximum.free and total.body != ONE:
                yield establish(context, "sum_below_maximum", S=total.domain, f=function_of(maximum))
            elif head(total.body) == head(maximum.body) == "abs":
                f, g = (bind("lambda", x, None, operands(size)[0]) for x, size in map(opened, (total, maximum)))
                yield establish(context, "hoelder_by_maximum", S=total.domain, f=f, g=g)


def exponential_moments(context: Context, binders: Sequence[Bind], goal: Term) -> Iterator[Fact]:
    """What a known bound on E e^Y says of E Y, for a goal that has no such moment."""
    for mean in dict.fromkeys(binders) if contains(goal, "expect") and not contains(goal, "exp") else ():
        if mean.kind == "expect" and mean.domain and head(mean.body) == "exp":
            outcome, body = opened(mean)
            with suppress(StuckError):
                yield establish(
                    context, "jensen_exp", D=mean.domain, f=bind("lambda", outcome, None, operands(body)[0])
                )


def _squared(body: Term) -> Term | None:
    half, odd = divmod((head(body) == "pow" and degree(operands(body)[1])) or 1, 2)
    if half < 1 or odd:
        return None
    return operands(body)[0] if half == 1 else app("pow", operands(body)[0], Num(half))


def _of_squares(context: Context, binders: Sequence[Bind], is_nonlinear: bool) -> Iterator[tuple[str, dict[str, Term]]]:
    """For each two of: the constant 1, what is squared, and a size that is averaged, if their product is of use."""

    def atoms(binder: Term) -> set[Term]:
        return {atom for m in expand(normal_form(context, binder)) for atom, _ in m if isinstance(atom, Bind)}

    present, x = {atom for binder in binders for atom in atoms(binder)}, fresh(binders[0].variable)
    has_sizes = any(head(term) == "abs" for binder in binders for term in subterms(binder.body))
    functions = {bind("lambda", binders[0].variable, None, ONE): None}
    for variable, body in map(opened, binders):
        if _squared(body) or head(body) in ("abs", "sqrt") or (head(body) == "ite" and is_nonlinear):
            functions[bind("lambda", variable, None, _squared(body) or body)] = None
    for variable, body in map(opened, binders):  # the other factor of a product, if one factor is squared elsewhere
        for one, other in itertools.permutations(operands(body)) if head(body) == "mul" and is_nonlinear else ():
            if bind("lambda", variable, None, one) in list(functions)[1:]:
                functions[bind("lambda", variable, None, other)] = None
    for f, g in itertools.combinations(list(functions)[:_MOST_FUNCTIONS], 2):
        if atoms(bind(binders[0].kind, x, binders[0].domain, mul(call(f, x), call(g, x)))) & present:
            yield "cauchy_schwarz", {"f": f, "g": g}
        if has_sizes:
            yield "cauchy_schwarz_absolute", {"f": f, "g": g}


def _of_sizes(binders: Sequence[Bind]) -> Iterator[tuple[str, dict[str, Term]]]:
    sizes = {operands(binder.body)[0] for binder in binders if head(binder.body) == "abs"}
    yield from (("absolute", {"f": function_of(binder)}) for binder in binders if binder.body in sizes)


def _of_products(binders: Sequence[Bind]) -> Iterator[dict[str, Term]]:
    """Each three bodies of which one seems to be the geometric mean of the others. A body may be the constant 1."""
    x, rename = fresh(binders[0].variable), Abstraction()
    bodies = [ONE, *(open_body(binder, x) for binder in binders[: _MOST_FUNCTIONS + 1])]
    plain = {body: rename(body) for body in bodies}
    points = Points({name: [arb(1) / (k + 3), arb(k + 2) / 17] for k, name in enumerate(rename.names.values())}, 2)
    for f, g in itertools.combinations(bodies, 2):
        for h in (h for h in bodies if h not in (f, g) and not all(each == ONE or _squared(each) for each in (f, g))):
            gaps = points.values(sub(mul(plain[h], plain[h]), mul(plain[f], plain[g])))
            if all(gap.is_finite() and gap.contains(0) for gap in gaps) and points.signs(plain[h]) - {0}:
                yield {name: bind("lambda", x, None, body) for name, body in zip("fgh", (f, g, h), strict=True)}


def at_rates(context: Context, binders: Sequence[Bind]) -> Iterator[Fact]:
    """A hypothesis on E e^{sX} for every s, at each s for which that is one of the binders."""
    means = [binder for binder in binders if binder.kind == "expect" and head(binder.body) == "exp"]
    for rule in (context.rule(fact) for fact in context.facts if means and head(fact.prop) == "forall"):
        known = operands(rule.conclusion)[0] if head(rule.conclusion) == "le" else None
        if not isinstance(known, Bind) or head(known.body) != "exp" or [v.type for v in rule.variables] != [REAL]:
            continue
        outcome, body = opened(known)
        unit = substitute(operands(body)[0], {rule.variables[0]: ONE})
        for mean in (mean for mean in means if mean.domain == known.domain):
            with suppress(StuckError):
                rate = term_of(cancel(expand(div(operands(open_body(mean, outcome))[0], unit))))
                if outcome not in rate.free:
                    yield detach(rule.instance({rule.variables[0]: rate}), len(rule.premises), partial(side, context))


def supporting_lines(context: Context, goal: Term) -> Iterator[Fact]:
    """For a function that is convex or concave: the line that touches it at each place where the goal reads it."""
    shapes = [(fact.prop, _LINES[fact.prop.form.style]) for fact in context.facts if fact.prop.form.style in _LINES]
    reads = (operands(term) for term in subterms(goal) if head(term) == "apply" and not term.loose) if shapes else ()
    for function, place in list(dict.fromkeys(reads))[:_MOST_FUNCTIONS]:
        for shape, law in shapes:
            if isinstance(function, Var) and function in shape.free:
                with suppress(StuckError):
                    yield witnessed(establish(context, law, side, **{r"\phi": function, "m": place}))
