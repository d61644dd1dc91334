"""Prove a relation between sums, expectations or suprema by going inside them."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import partial, reduce
from typing import Protocol

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.binders import LINEAR, lift
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, detach, function_of, need, schema
from proofkit.tactics.leaves import by_scalar, outer_binders
from proofkit.tactics.moves import Mover
from proofkit.tactics.normal import normal_form, same
from proofkit.tactics.polynomial import content, expand, monomial_term, scale, sum_of, term_of, times, total, without
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import backward, congruence, continuing, establish, ring, side
from proofkit.tactics.tangents import tilts, weights, with_multipliers
from proofkit.terms import REAL, App, Bind, Bound, Num, Term, Var, app, bind, open_body, parts, subterms
from proofkit.terms.build import ONE, ZERO, add, div, eq, head, le, lt, member, mul, ne, operands, sub
from proofkit.terms.constants import is_arithmetic
from proofkit.terms.types import set_of

_SIGNS = {"le": r"\le", "lt": "<", "eq": "="}


class Solver(Protocol):
    def __call__(self, context: Context, goal: Term) -> Fact | None: ...

    def at_leaf(self, context: Context, goal: Term) -> Fact | None:
        """Without opening any binder."""


def descend(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Try the goal as it is written and in normal form, first whichever is the plainer."""
    normal = context.reducing(goal, balanced(context, goal))
    with suppress(StuckError, KernelError):
        if fact := _less_a_hypothesis(context, goal, solve):
            return fact
    with suppress(StuckError, KernelError):
        if is_wrapped(goal) <= is_wrapped(normal) and (fact := _by_structure(context, goal, solve)):
            return fact
    views = dict.fromkeys([goal, normal])
    for view in sorted(views, key=lambda v: (is_wrapped(v), max(1, len({each.domain for each in _binders(v, "sum")})))):
        if fact := _descend(context, view, solve):
            return fact if view == goal else restate(context, fact, goal)
    return None


def _less_a_hypothesis(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Take off a multiple of a known inequality, such as an induction hypothesis, if that leaves a shallower goal."""
    if head(goal) != "le":
        return None
    gap = sub(*operands(goal)[::-1])
    difference = expand(normal_form(context, gap))
    deepest = max(difference, key=lambda monomial: _nesting(monomial_term(monomial)), default=())
    for fact in context.facts if _nesting(monomial_term(deepest)) > 1 else ():
        slack = sub(*operands(fact.prop)[::-1]) if head(fact.prop) == "le" else ZERO
        known = expand(normal_form(context, slack))
        if deepest in known and (factor := difference[deepest] / known[deepest]) > 0:
            rest, k = term_of(total([difference, scale(known, -factor)])), monomial_term((), factor)
            if _nesting(rest) < _nesting(monomial_term(deepest)) and (proof := solve(context, le(ZERO, rest))):
                return kernel.decide(goal, [fact, proof, need(same(context, gap, add(rest, mul(k, slack))))])
    return None


def is_wrapped(goal: Term) -> bool:
    """Whether a sum stands under a root, as in the square of a norm."""
    atoms = (atom for each in operands(goal) for monomial in expand(each) for atom, _ in monomial)
    return any(head(atom) == "sqrt" and outer_binders(atom) for atom in atoms)


def balanced(context: Context, goal: Term) -> Term:
    """The relation in normal form, with each term on the side where it is positive."""
    small, large = operands(goal)
    difference = expand(normal_form(context, sub(large, small)))
    positive = {monomial: number for monomial, number in difference.items() if number > 0}
    return app(head(goal), term_of(total([positive, scale(difference, -1)])), term_of(positive))


def restate(context: Context, fact: Fact, goal: Term) -> Fact | None:
    """The goal, from a relation of the same kind whose sides differ by as much."""
    (a, b), (c, d) = operands(goal), operands(fact.prop)
    sign = _SIGNS[head(goal)]
    equation = same(context, sub(b, a), sub(d, c))
    return equation and chain(
        schema(f"b - a = d - c; c {sign} d", f"a {sign} b").at(a=a, b=b, c=c, d=d), equation, fact
    )


def through(
    context: Context, goal: Term, changed: Term, solve: Callable[[Context, Term], Fact | None], equal: bool = False
) -> Fact | None:
    """The goal from `changed`, a copy in which a part has been replaced by one that `side` knows to be no better."""
    (a, b), (c, d) = operands(goal), operands(changed)
    link = "eq" if equal else "le"
    left = side(context, app(link, a, c))
    right = left and side(context, app(link, d, b))
    middle = right and solve(context, context.reducing(goal, changed))
    if not (left and middle and right):
        return None
    outer, inner = _SIGNS[link], _SIGNS[head(goal)]
    rule = schema(f"a {outer} c; c {inner} d; d {outer} b", f"a {inner} b")
    return chain(rule.at(a=a, b=b, c=c, d=d), left, middle, right)


def _descend(context: Context, goal: Term, solve: Solver) -> Fact | None:
    # Only the first way depends on how the sides are written, so the others are tried once for each difference.
    small, large = operands(goal)
    tried = (head(goal), term_of(expand(sub(large, small))), solve)
    ways = [
        _by_structure,
        *(() if tried in context.failures else (_by_common_factor, _by_binders, _without_logarithms)),
    ]
    context.failures.add(tried)
    failed = False
    try:
        for way in ways:
            with suppress(StuckError, KernelError):
                if fact := way(context, goal, solve):
                    return fact
        failed = True
    finally:
        if not failed:
            context.failures.discard(tried)
    return None


def _by_binders(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Open the binder that has the most inside it: going in loses information, and the others may be needed there."""
    if found := _small_supremum(context, goal):  # this loses nothing, so nothing else need be tried
        return _below_supremum(context, goal, *found, solve)
    if fact := _above_supremum(context, goal, solve):
        return fact
    inner = [each for each in outer_binders(goal) if each.kind in LINEAR]  # as in φ(E X), which only a tangent opens
    listed = sorted(_binders(goal, "prod", *LINEAR) or inner, key=_nesting)
    binders = {(each.kind, each.domain): each for each in listed}
    deepest = max(map(_nesting, [*listed, *_binders(goal, "sup")]), default=0)
    for binder in sorted(binders.values(), key=_nesting, reverse=True):
        if 0 < _nesting(binder) == deepest or binder.kind != "sum":
            way = _inside_product if binder.kind == "prod" else _inside_linear
            with suppress(StuckError):
                if fact := way(context, goal, binder, solve):
                    return fact
    for binder in _inner_sums(listed):
        with suppress(StuckError):
            if ("sum", binder.domain) not in binders and (fact := _inside_linear(context, goal, binder, solve)):
                return fact
    for binder in binders.values() if head(goal) == "le" else ():
        with suppress(StuckError):
            if binder.kind in LINEAR and (fact := _with_hypotheses(context, goal, binder, solve)):
                return fact
    return None


def _without_logarithms(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Compare the exponentials of the sides, if that frees sums or expectations from logarithms."""
    difference = expand(sub(*operands(goal)[::-1]))
    logs = {m: atom for m in difference for atom, k in m if k == 1 and head(atom) == "log" and _is_linear_in_log(atom)}
    units = {monomial_term(without(m, (atom, 1)), abs(difference[m])) for m, atom in logs.items()}
    if head(goal) != "le" or len(units) != 1 or not side(context, lt(ZERO, unit := units.pop())):
        return None
    rest = _share(term_of({m: number for m, number in difference.items() if m not in logs}), unit)
    small, large = ([operands(atom)[0] for m, atom in logs.items() if sign * difference[m] > 0] for sign in (-1, 1))
    if not small or not (large or not outer_binders(rest)):  # otherwise a tangent does better
        return None
    freed = le(reduce(mul, small), reduce(mul, [*large, app("exp", rest)]))
    return by_scalar(context.derive(need(solve(context, context.reducing(goal, freed)))), goal, 0)


def _is_linear_in_log(logarithm: Term) -> bool:
    argument = operands(logarithm)[0]
    return isinstance(argument, Bind) and argument.kind in LINEAR and argument.body != ONE


def _inner_sums(binders: list[Bind]) -> list[Bind]:
    """One for each domain over which a double sum could be taken first."""
    bodies = (each.body for each in binders if each.kind == "sum")
    sums = (body for body in bodies if isinstance(body, Bind) and body.kind == "sum")
    return list({each.domain: each for each in sums if each.domain and not each.domain.loose}.values())


def _with_hypotheses(context: Context, goal: Term, binder: Bind, solve: Solver) -> Fact | None:
    _, variable = context.enter(binder.variable, binder.domain)
    for stronger, used in with_multipliers(context, goal, binder, variable):
        if fact := _inside_linear(context, stronger, binder, solve, final=True):
            return kernel.decide(goal, [fact, *used], "mixed")
    return None


def _nesting(term: Term) -> int:
    inner = max(map(_nesting, parts(term)), default=0)
    return inner + (isinstance(term, Bind) and term.type == REAL and term.body != ONE)


def _by_structure(context: Context, goal: Term, solve: Solver) -> Fact | None:
    small, large = operands(goal)
    if head(goal) != "eq":  # the terms of a normal form stand in no meaningful order, so are not paired off
        unordered = head(large) == "add" and (small == ZERO or normal_form(context, large) == large)
        unordered = unordered and head(small) not in ("abs", "max")
        return backward(context, goal, side if unordered else continuing(goal, solve))
    pairs = zip(operands(small), operands(large), strict=False)
    if is_arithmetic(small) and sum(a != b and not same(context, a, b) for a, b in pairs) > 1:
        return None
    return congruence(context, small, large, solve)


def _by_common_factor(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Drop a factor of both sides."""
    small, large = (expand(each) for each in operands(goal))
    if len(small) != 1 or len(large) != 1 or head(goal) == "lt":
        return None
    number, common = next(iter(small.values())), content({**small, **large})[1]
    common = tuple(pair for pair in common if all(pair in monomial for monomial in (*small, *large)))
    if not common and abs(number) == 1:
        return None
    c = monomial_term(common, abs(number))
    a, b = (term_of(times(each, {without((), *common): 1 / abs(number)})) for each in (small, large))
    rule = schema("a = b", "ca = cb") if head(goal) == "eq" else schema(r"0 \le c; a \le b", r"ca \le cb")
    fact = detach(rule.at(a=a, b=b, c=c), len(rule.premises) - 1, lambda premise: side(context, premise))
    return restate(context, detach(fact, 1, partial(continuing(goal, solve), context)), goal)


def _binders(goal: Term, *kinds: str) -> list[Bind]:
    """The binder terms that are factors of a term on either side."""
    atoms = (atom for each in operands(goal) for monomial in expand(each) for atom, power in monomial if power > 0)
    return list(dict.fromkeys(atom for atom in atoms if isinstance(atom, Bind) and atom.kind in kinds))


def _inside_linear(context: Context, goal: Term, binder: Bind, solve: Solver, final: bool = False) -> Fact | None:
    """Write each side as one sum or expectation like `binder`, and compare the bodies."""
    kind, domain = binder.kind, binder.domain
    if head(goal) == "lt" or domain is None:
        return None
    inside, variable = context.enter(binder.variable, domain)
    for bodies, rests, tilted in _bodies(context, goal, binder, domain, variable):
        # To set each term against a whole sum is a guess, which must leave room for the other ways.
        guess = not tilted and any(each.domain == domain for body in bodies for each in outer_binders(body))
        with suppress(StuckError), context.session.budget.half() if guess else nullcontext():
            rest = rests and need((solve.at_leaf if final else solve)(context, app(head(goal), *rests)))
            each = app(head(goal), *bodies)
            pointwise = need(
                solve.at_leaf(inside, each) if final or tilted else solve(inside, inside.reducing(goal, each))
            )
            if head(goal) == "eq":
                fact = kernel.congruent_under(kind, variable, kernel.reflexive(domain), pointwise)
            else:
                context.remember(kernel.generalize(variable, pointwise, domain))
                f, g = (bind("lambda", variable, None, body) for body in bodies)
                fact = establish(context, f"{kind}_monotone", f=f, g=g, **{LINEAR[kind]: domain})
            return need(restate(context, _added(fact, rest) if rest else fact, goal))
    return None


def _inside_product(context: Context, goal: Term, binder: Bind, solve: Solver) -> Fact | None:
    """Write each side as one product like `binder`, and compare the factors."""
    domain = binder.domain or ZERO
    if head(goal) != "le" or head(domain) != "range":
        return None
    _, variable = context.enter(binder.variable, domain)
    count = normal_form(context, bind("sum", variable, domain, ONE))

    def factor(term: Term) -> Term:
        match term:
            case Bind("prod") if term.domain == domain:
                return open_body(term, variable)
            case App("mul", (a, b)):
                return mul(factor(a), factor(b))
            case App("pow", (base, exponent)) if same(context, exponent, count):
                return base
            case App("exp", (exponent,)):
                pieces, rest = lift(exponent, "sum", domain, variable)
                return app("exp", sum_of([*pieces, *[_share(term_of(rest), count)] * bool(rest)]))
        if term != ONE:
            raise StuckError
        return ONE

    f, g = (bind("lambda", variable, None, factor(each)) for each in operands(goal))
    low, high = operands(domain)
    return restate(context, establish(context, "product_monotone", solve, a=low, b=high, f=f, g=g), goal)


def _bodies(
    context: Context, goal: Term, binder: Bind, domain: Term, variable: Var
) -> Iterator[tuple[list[Term], list[Term] | None, bool]]:
    """The two bodies; what is left outside them, unless it can be spread over the terms; and whether to stop there."""
    lifted = [lift(each, binder.kind, domain, variable) for each in operands(goal)]
    bodies, rests = [sum_of(pieces) for pieces, _ in lifted], [term_of(rest) for _, rest in lifted]
    count = ONE if binder.kind == "expect" else normal_form(context, bind("sum", variable, domain, ONE))
    opened = any(pieces for pieces, _ in lifted)
    balanced_outside, spreads = rests[0] == rests[1], side(context, ne(count, ZERO))
    if opened and balanced_outside:
        yield bodies, None, False
    elif opened and spreads:
        shares = [[rest if count == ONE else _share(rest, count)] * (rest != ZERO) for rest in rests]
        yield [sum_of([*pieces, *share]) for (pieces, _), share in zip(lifted, shares, strict=True)], None, False
    inner = set(subterms(binder.body))
    fixed = [bool(means := outer_binders(each)) and inner.issuperset(means) for each in operands(goal)]
    if spreads and fixed.count(True) == 1:  # to the body, as in E[X; X ≤ E X], that side is a constant
        wholes = zip(bodies, rests, operands(goal), fixed, strict=True)
        yield [_share(whole, count) if kept else add(b, _share(r, count)) for b, r, whole, kept in wholes], None, False
    if spreads and _is_double(binder):  # its two variables are alike, so each takes half of a single one
        singles = [not any(each.domain == domain for each in outer_binders(body)) for body in bodies]
        if any(singles):
            spread = zip(bodies, rests, operands(goal), singles, strict=True)
            halved = [
                (div(b, Num(2)), div(add(r, whole), Num(2))) if single else (b, r) for b, r, whole, single in spread
            ]
            yield [add(body, _share(rest, count)) for body, rest in halved], None, False
    for weight in weights(context, binder, variable) if opened and not balanced_outside else ():
        yield [add(body, mul(weight, rest)) for body, rest in zip(bodies, rests, strict=True)], None, False
    for index in _exceptions(context, domain) if opened and not balanced_outside else ():
        here = app("ite", eq(variable, index), ONE, ZERO)
        yield [add(body, mul(here, rest)) for body, rest in zip(bodies, rests, strict=True)], None, False
    if head(goal) == "le":
        pieces, outside = lift(sub(*operands(goal)[::-1]), binder.kind, domain, variable, alone=True)
        body, rest = sum_of(pieces), term_of(outside)
        for weight in (*weights(context, binder, variable), *[div(ONE, count)] * bool(spreads)):
            for tilt in tilts(context, rest, body, binder, variable, weight):
                yield [ZERO, sum_of([body, mul(weight, rest), tilt])], None, True
    if opened and not balanced_outside and binder.kind == "sum":
        yield bodies, rests, False


def _is_double(binder: Bind) -> bool:
    inner = binder.body
    return isinstance(inner, Bind) and (inner.kind, inner.domain) == (binder.kind, binder.domain) and inner.loose > 0


def _exceptions(context: Context, domain: Term) -> list[Term]:
    """The indices that a hypothesis singles out, as in i ≠ k → a_i = b_i."""
    quantified = (term for fact in context.facts if head(fact.prop) == "forall" for term in subterms(fact.prop))
    pairs = (operands(term) for term in quantified if head(term) == "eq")
    indices = (k for i, k in pairs if isinstance(i, Bound) and isinstance(k, Var) and domain.type == set_of(k.type))
    return [k for k in dict.fromkeys(indices) if side(context, member(k, domain))]


def _share(rest: Term, count: Term) -> Term:
    return term_of(expand(div(rest, count)))


def _added(first: Fact, second: Fact) -> Fact:
    (a, c), (b, d), sign = operands(first.prop), operands(second.prop), _SIGNS[head(first.prop)]
    return chain(schema(f"a {sign} c; b {sign} d", f"a + b {sign} c + d").at(a=a, b=b, c=c, d=d), first, second)


def _small_supremum(context: Context, goal: Term) -> tuple[Bind, Term] | None:
    """A supremum on the smaller side, and its coefficient there."""
    a, b = operands(goal)
    difference = expand(sub(b, a))
    for supremum in _binders(goal, "sup") if head(goal) == "le" else ():
        k = term_of({without(m, (supremum, 1)): -number for m, number in difference.items() if (supremum, 1) in m})
        if side(context, lt(ZERO, k)) and sum(supremum in dict(m) for m in difference) == len(expand(k)):
            return supremum, k
    return None


def _below_supremum(context: Context, goal: Term, supremum: Bind, k: Term, solve: Solver) -> Fact:
    """A supremum is at most what each of its terms is."""
    a, b = operands(goal)
    domain = supremum.domain or ZERO
    limit = b if a == supremum and k == ONE else _share(add(sub(b, a), mul(k, supremum)), k)
    law, name = ("sup_bound", "S") if domain.type.name == "set" else ("sup_least", "p")
    least = establish(context, law, continuing(goal, solve), f=function_of(supremum), M=limit, **{name: domain})
    equation = ring(context, sub(b, a), mul(k, sub(limit, supremum)))
    rule = schema(r"0 < k; s \le m; b - a = k \cdot (m - s)", r"a \le b")
    return chain(rule.at(a=a, b=b, k=k, s=supremum, m=limit), need(side(context, lt(ZERO, k))), least, equation)


def _above_supremum(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """A supremum on the larger side, under whatever binders, is at least its term at any member that is at hand."""
    for changed, _ in Mover(goal, (), side, unasked=False).changed_goals(context):
        if fact := through(context, goal, changed, solve):
            return fact
    return None
