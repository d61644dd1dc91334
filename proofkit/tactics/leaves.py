"""The end of a search: hand the goal, and all that is known about its atoms, to z3 or to the scalar prover."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.asking import decide
from proofkit.tactics.closed_sums import closed_form
from proofkit.tactics.context import Context
from proofkit.tactics.derived import detach, equalities, function_of, rewrite, right, schema, split, witnessed
from proofkit.tactics.extrema import peaks
from proofkit.tactics.ground import Grounding
from proofkit.tactics.limits import limits
from proofkit.tactics.nests import is_nest, reordered
from proofkit.tactics.normal import normal_form, normalize
from proofkit.tactics.polynomial import sum_of
from proofkit.tactics.relations import at_rates, exponential_moments, relations, sums_below_maxima, supporting_lines
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.side import establish, is_nonlinear, side
from proofkit.terms import REAL, App, Bind, Num, Term, app, bind, open_body, opened, subterms
from proofkit.terms.build import ONE, TRUE, ZERO, contains, head, le, lt, member, operands, sub

_ROUNDS = 7
_COUNTS = ("binom", "factorial")


def by_logic(context: Context, goal: Term, hints: Sequence[Rule] = (), thorough: bool = True) -> Fact | None:
    """Logic and linear arithmetic. To be `thorough` is to look inside sums and suprema, and to take more instances."""
    context = context.derive(*_normal_sides(context, goal), *_pascal(context, goal), *_least_bounds(context, goal))
    grounding = Grounding(context, goal, lambda atom: _about(context, atom, thorough), hints, 400 if thorough else 80)
    quantified = contains(goal, "forall", "exists")
    grounding.grow()
    for _ in range(_ROUNDS if quantified and thorough else 1 + thorough):
        grew = grounding.grow()
        context.spend(1 + len(grounding.facts) / 10)
        if fact := decide(goal, grounding.facts):
            return fact
        if not grew:
            break
    if not is_nonlinear(goal) or not thorough:
        return None
    context.spend(3 + len(grounding.facts) / 10)
    return decide(goal, grounding.facts, "mixed", work=30_000)


def by_scalar(context: Context, goal: Term, effort: int, hints: Sequence[Rule] = ()) -> Fact | None:
    """Algebra and analysis, with each binder term as an unknown number."""
    laws, budget = context.laws, context.session.budget
    facts = scalar_facts(context, goal, hints)
    props = [goal, *(fact.prop for fact in facts)]
    props += [_respelt_binders(context, goal)] if is_nonlinear(goal) or len(outer_binders(goal)) == 1 else []
    binders = [binder for prop in props for binder in outer_binders(prop)]
    moments = list(exponential_moments(context, binders, goal))
    binders += [binder for fact in moments for binder in outer_binders(normal_form(context, operands(fact.prop)[0]))]
    related = [*relations(context, binders, any(map(is_nonlinear, props))), *supporting_lines(context, goal), *moments]
    if related := [*related, *at_rates(context, outer_binders(goal)), *sums_below_maxima(context, binders)]:
        context = context.derive(*related)
        facts = scalar_facts(context, goal, hints)
    ways = [
        partial(prove_scalar, goal, facts, laws, budget, effort),
        partial(_respelt, context, goal, facts, effort, hints),
    ]
    counts = any(head(term) in _COUNTS for term in _opaque_atoms(goal))  # unrelated until they are spelt out
    return next(filter(None, (way() for way in ways[:: -1 if counts else 1])), None)


def _respelt_binders(context: Context, goal: Term) -> Term:
    return sum_of(normal_form(context, binder) for binder in outer_binders(goal))


def _respelt(context: Context, goal: Term, facts: list[Fact], effort: int, hints: Sequence[Rule]) -> Fact | None:
    """With the unknowns in normal form, which shows how they are related."""
    normal = _respelling(context, goal)
    if right(normal) != goal:
        facts = [*facts, *scalar_facts(context, right(normal), hints)]
    respelt = [kernel.apply(_respelling(context, fact.prop), fact) for fact in facts]
    if right(normal) == goal and all(new.prop == old.prop for new, old in zip(respelt, facts, strict=True)):
        return None
    respelt = list({fact.prop: fact for fact in respelt}.values())
    fact = prove_scalar(right(normal), respelt, context.laws, context.session.budget, effort)
    return fact and kernel.apply(kernel.symmetric(normal), fact)


def scalar_facts(context: Context, goal: Term, hints: Sequence[Rule] = ()) -> list[Fact]:
    """The hypotheses, and their instances at the goal's atoms, that have no quantifier."""
    grounding = Grounding(context, goal, lambda atom: _bounds(context, atom), hints, shown=partial(side, context))
    for _ in range(3):
        if not grounding.grow():
            break
    return [fact for fact in _detached(context, grounding.facts) if not _has_quantifier(fact.prop)]


def _respelling(context: Context, prop: Term) -> Fact:
    equations = {atom: _spelled_out(context, atom) for atom in _opaque_atoms(prop)}
    return rewrite(prop, {atom: equation for atom, equation in equations.items() if right(equation) != atom})


def _opaque_atoms(term: Term) -> list[Term]:
    if isinstance(term, Bind):
        return list(outer_binders(term))
    is_atom = head(term) in _COUNTS or (head(term) == "apply" and term.type == REAL)
    return [term] if is_atom else [atom for arg in operands(term) for atom in _opaque_atoms(arg)]


def _spelled_out(context: Context, atom: Term) -> Fact:
    """The normal form, with binomial coefficients as factorials where they are not 0."""
    fact, formulas = normalize(context, atom), {}
    for term in _opaque_atoms(right(fact)):
        with suppress(StuckError):
            if head(term) == "binom":
                formulas[term] = establish(context, "binomial_formula", n=operands(term)[0], k=operands(term)[1])
    fact = equalities(fact, rewrite(right(fact), formulas))
    return equalities(fact, normalize(context, right(fact)))


def _pascal(context: Context, goal: Term) -> Iterator[Fact]:
    """Pascal's rule for each binomial coefficient of the goal in a row n + 1, or beside one of the row above."""
    if not contains(goal, "binom"):
        return
    props = [normal_form(context, goal), *(fact.prop for fact in context.facts)]
    binomials = [term for prop in props for term in _opaque_atoms(prop) if head(term) == "binom"]
    for n, k in dict.fromkeys(map(operands, binomials)):
        above = normal_form(context, sub(n, ONE))
        with suppress(StuckError):
            if above.size < n.size or any(operands(other)[0] == above for other in binomials):
                rule = establish(context, "pascal", n=above, k=k)
                yield kernel.apply(normalize(context, rule.prop), rule)


def _least_bounds(context: Context, goal: Term) -> Iterator[Fact]:
    """For an event that a supremum exceeds a level: then one of its terms does."""
    tests = (operands(term)[0] for term in subterms(goal) if head(term) == "ite" and not term.loose)
    for sides in dict.fromkeys(operands(test) for test in tests if head(test) in ("le", "lt") and head(goal) != "eq"):
        for supremum, level in (sides, sides[::-1]):
            if isinstance(supremum, Bind) and supremum.kind == "sup" and _over_set(supremum):
                with suppress(StuckError):
                    rule = context.laws["sup_bound"].at(S=supremum.domain or ZERO, f=function_of(supremum), M=level)
                    yield detach(rule, 1, partial(side, context))


def outer_binders(term: Term) -> list[Bind]:
    """The numbers in a term that are given by a binder, other than those inside another."""
    if isinstance(term, Bind):
        return [term] if term.type == REAL and term.kind != "choice" else []
    return [binder for arg in operands(term) for binder in outer_binders(arg)]


def _detached(context: Context, facts: list[Fact]) -> Iterator[Fact]:
    """The facts, less the premises that plainly hold, and in their conjuncts."""
    for fact in facts:
        while head(fact.prop) == "implies" and not _has_quantifier(fact.prop):
            if (premise := side(context, operands(fact.prop)[0])) is None:
                break
            fact = kernel.apply(fact, premise)
        yield from split(fact)


def _has_quantifier(prop: Term) -> bool:
    return head(prop) in ("forall", "exists") or (prop.type != REAL and any(map(_has_quantifier, operands(prop))))


def _normal_sides(context: Context, goal: Term) -> list[Fact]:
    if head(goal) not in ("le", "lt", "eq") or operands(goal)[0].type != REAL:
        return []
    small, large = operands(goal)
    return [normalize(context, sub(large, small))]


def _about(context: Context, atom: Term, thorough: bool) -> Iterator[Fact]:
    if atom.type == REAL and right(equation := normalize(context, atom)) != atom:
        yield equation
    if thorough and is_nest(atom):
        yield reordered(context, atom)
    yield from _bounds(context, atom, thorough)


def _bounds(context: Context, atom: Term, thorough: bool = True) -> list[Fact]:
    """A binder term's sign, and for a sum or supremum that it is at least each of its terms."""
    if head(atom) in _COUNTS:
        signs = [sign for low in (ONE, ZERO) if (sign := side(context, le(low, atom)))]
        return signs[:1]
    if not isinstance(atom, Bind) or atom.type != REAL:
        return []
    context = context.home(atom)
    if (atom, thorough) not in context.bounds:
        context.bounds[atom, thorough] = list(_find_bounds(context, atom, thorough))
    return context.bounds[atom, thorough]


def _find_bounds(context: Context, atom: Bind, thorough: bool) -> Iterator[Fact]:
    if atom.domain is None:
        return
    if sign := side(context, le(ZERO, atom)) if atom.kind != "sup" else None:
        yield (side(context, le(ONE, atom)) if atom.body == ONE else None) or side(context, lt(ZERO, atom)) or sign
    if not thorough:
        return
    if atom.kind == "sum":
        with suppress(StuckError):
            yield closed_form(context, atom)
    if atom.kind == "prod" and sign and (at_most_one := side(context, le(atom, ONE))):
        yield at_most_one
    if atom.kind == "expect":
        yield from _sure_bounds(context, atom, atom.domain)
        yield from _complement(context, atom, atom.domain)
    if atom.kind == "sup" and _over_set(atom):
        with suppress(StuckError):
            yield from split(witnessed(establish(context, "sup_attained", S=atom.domain, f=function_of(atom))))
    if atom.kind == "sup" or (atom.kind == "sum" and sign and atom.body != ONE):
        _, variable = context.enter(atom.variable, None)
        with suppress(StuckError):
            yield kernel.generalize(variable, at_least_term(context, atom, variable))


def _complement(context: Context, probability: Bind, law: Term) -> Iterator[Fact]:
    """P(a < b) = 1 − P(b ≤ a), which the normal form does not show."""
    outcome, body = opened(probability)
    match body:
        case App("ite", (App("lt", (a, b)), Num(1), Num(0))):
            other = sub(ONE, app("ite", le(b, a), ONE, ZERO))
            pointwise = schema("", r"\mathbb{1}[a < b] = 1 - \mathbb{1}[b \le a]").at(a=a, b=b)
            if right(pointwise) == other:
                equation = kernel.congruent_under("expect", outcome, kernel.reflexive(law), pointwise)
                yield equalities(equation, normalize(context, right(equation)))


def _sure_bounds(context: Context, expectation: Bind, law: Term) -> Iterator[Fact]:
    """The constants between which the integrand lies bound its expectation too."""
    inside, variable = context.enter(expectation.variable, law)
    ends = limits(inside, open_body(expectation, variable), {variable})
    for name, value in zip(("expect_at_least", "expect_at_most"), ends, strict=True):
        with suppress(StuckError):
            if value is not None:
                yield establish(context, name, D=law, f=function_of(expectation), c=value)


def members(context: Context, binder: Bind, arbitrary: bool = False) -> Iterator[tuple[Term, Fact]]:
    """The members of the binder's domain that are at hand, or failing those perhaps an arbitrary one."""
    stated = (operands(fact.prop)[0] for fact in reversed(context.facts) if head(fact.prop) in ("in", "possible"))
    entered = (outer.variable for outer in context.lineage() if outer.variable is not None)
    guessed = []
    if binder.domain is not None and not _over_set(binder):
        x, body = opened(binder)
        guessed = peaks(context, x, member(x, binder.domain), body)
    values = [value for value in dict.fromkeys([*entered, *stated, *guessed]) if value.type == binder.variable.type]
    found = [(value, fact) for value in values if (fact := side(context, member(value, binder.domain)))]
    yield from found
    inhabited = bind("exists", binder.variable, binder.domain, TRUE) if _over_set(binder) else None
    if arbitrary and not found and inhabited and (fact := context.lookup(inhabited)):
        membership = split(witnessed(fact))[0]
        yield operands(membership.prop)[0], context.remember(membership)


def _over_set(binder: Bind) -> bool:
    return binder.domain is not None and binder.domain.type.name == "set"


def at_least_term(context: Context, binder: Bind, value: Term) -> Fact:
    """`value ∈ domain → body(value) ≤ binder`, for a supremum or a sum of terms that are not negative."""
    domain = binder.domain or ZERO
    if domain.type.name == "function":
        rule, values = context.laws["sup_upper"], {"p": domain}
    else:
        rule, values = context.laws["sup_member" if binder.kind == "sup" else "sum_member"], {"S": domain}
    return detach(
        rule.at(f=function_of(binder), y=value, **values),
        len(rule.premises) - 1,
        lambda premise: side(context, premise),
    )
