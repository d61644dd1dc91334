"""Bring hypotheses about random variables, such as E[X_i] = μ and 0 ≤ X_i ≤ 1, to bear on normal forms."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from proofkit import kernel
from proofkit.axioms import sampled_indices
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.binders import LINEAR
from proofkit.tactics.context import Context
from proofkit.tactics.derived import chain, detach, need, right
from proofkit.tactics.leaves import at_least_term, members, outer_binders
from proofkit.tactics.matching import replace
from proofkit.tactics.normal import normalize
from proofkit.tactics.polynomial import expand, rank, scale, term_of, total
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.side import ring, side
from proofkit.terms import REAL, Bind, Term, Var, bind, fresh, opened, subterms
from proofkit.terms.build import ONE, TRUE, ZERO, call, eq, head, le, member, mul, operands, sub


def with_equations(context: Context) -> Context:
    """The context in which each equation about a sum or an expectation rewrites the largest one that it mentions."""
    if context.oriented is None:
        oriented = context.add(*(marginal for fact in context.facts for marginal in _marginals(context, fact)))
        oriented = oriented.add(*(sign for fact in context.facts for sign in _sign_of_bound(context, fact)))
        oriented = oriented.add(*(each for fact in context.facts for each in _termwise(context, fact)))
        for fact in context.facts:
            with suppress(StuckError, KernelError):
                oriented = oriented.rewriting(_orient(oriented, fact))
        context.oriented = oriented.oriented = oriented
    return context.oriented


def _marginals(context: Context, fact: Fact) -> Iterator[Fact]:
    """What holds surely of one entry of a sample holds for each outcome of that entry's law."""
    if head(fact.prop) != "forall" or "surely_entry" not in context.laws:
        return
    rule, law = context.rule(fact), context.laws["surely_entry"]
    drawn = [p for p in rule.premises if head(p) == "possible" and head(operands(p)[1]) == "product"]
    if len(drawn) != 1 or not isinstance(sample := operands(drawn[0])[0], Var) or sample not in rule.variables:
        return
    entries = {t for t in subterms(rule.conclusion) if head(t) == "apply" and operands(t)[0] == sample}
    entry, z = next(iter(entries), sample), fresh(Var("z", sample.type.args[1]))
    if len(entries) != 1 or entry.loose or sample in (prop := replace(rule.conclusion, entry, z)).free:
        return
    product = operands(drawn[0])[1]
    with suppress(KernelError):
        surely = kernel.generalize(sample, chain(rule.fact, *map(kernel.assume, rule.premises)), product)
        laws, index = operands(product)[0], operands(entry)[1]
        instance = chain(law.at(D=laws, k=index, p=bind("lambda", z, None, prop), z=z), surely)
        outcome = kernel.assume(operands(instance.prop)[0])
        marginal = kernel.generalize(z, chain(instance, outcome), call(laws, index))
        unused = {v: ONE for v in rule.variables if v.type == REAL and v not in marginal.prop.free}
        for premise in reversed([premise for premise in rule.premises if premise != drawn[0]]):
            marginal = kernel.discharge(premise, marginal)
        marginal = kernel.specialize(marginal, unused)  # entries that share a law: the first speaks for all
        while unused and head(marginal.prop) == "implies" and (known := side(context, operands(marginal.prop)[0])):
            marginal = chain(marginal, known)
        for variable in reversed([v for v in rule.variables if v in marginal.prop.free]):
            marginal = kernel.generalize(variable, marginal)
        yield marginal


def _sign_of_bound(context: Context, fact: Fact) -> Iterator[Fact]:
    """What bounds a size, for every member of a set, is not negative."""
    if head(fact.prop) != "forall" or head((rule := context.rule(fact)).conclusion) != "le":
        return
    size, bound = operands(rule.conclusion)
    if head(size) in ("abs", "sqrt") and bound.free.isdisjoint(rule.variables) and not side(context, le(ZERO, bound)):
        values: dict[Var, Term] = {variable: ONE for variable in rule.variables if variable.type == REAL}
        for x, domain in (operands(premise) for premise in rule.premises if head(premise) == "in"):
            if isinstance(x, Var) and x.type != REAL and domain.free.isdisjoint(rule.variables):
                for value, _ in members(context, Bind("forall", x, domain, TRUE), arbitrary=True):
                    values[x] = value
        with suppress(StuckError):
            instance = detach(rule.instance(values), len(rule.premises), partial(side, context))
            sign = need(side(context, le(ZERO, operands(instance.prop)[0])))
            yield need(kernel.decide(le(ZERO, bound), [instance, sign]))


def _termwise(context: Context, fact: Fact) -> Iterator[Fact]:
    """What bounds a maximum, for every member of a set or every index, bounds each of its terms."""
    if head(fact.prop) != "forall" or head((rule := context.rule(fact)).conclusion) != "le":
        return
    maximum, bound = operands(rule.conclusion)
    if isinstance(maximum, Bind) and maximum.kind == "sup" and maximum.domain and head(maximum.domain) == "range":
        index, body = opened(maximum)
        premises = [*rule.premises, member(index, maximum.domain)]
        with suppress(StuckError):
            known = [chain(rule.fact, *map(kernel.assume, rule.premises)), at_least_term(context, maximum, index)]
            each = need(kernel.decide(le(body, bound), [*known, kernel.assume(premises[-1])]))
            for premise in reversed(premises):
                each = kernel.discharge(premise, each)
            for variable in (index, *reversed(rule.variables)):
                each = kernel.generalize(variable, each)
            yield each


def _orient(context: Context, fact: Fact) -> Rule:
    if head(fact.prop) not in ("forall", "eq") or not any(head(term) in LINEAR for term in subterms(fact.prop)):
        raise StuckError
    rule = context.rule(fact)
    if head(rule.conclusion) != "eq" or operands(rule.conclusion)[0].type != REAL or not outer_binders(rule.conclusion):
        raise StuckError
    premises = (*rule.premises, *sampled_indices(rule.conclusion))
    inside, equation = context.add(*map(kernel.assume, premises)), chain(rule.fact, *map(kernel.assume, rule.premises))
    difference = normalize(inside, sub(*kernel.sides(equation)))
    polynomial = expand(right(difference))
    alone = [m[0][0] for m in polynomial if len(m) == 1 and m[0][1] == 1 and head(m[0][0]) in LINEAR]
    atom = max(alone, key=rank, default=None)
    if atom is None:
        raise StuckError
    number = polynomial[((atom, 1),)]
    value = term_of(total([scale(polynomial, -1 / number), {((atom, 1),): number / number}]))
    if any(term == atom for term in subterms(value)):
        raise StuckError
    split = ring(inside, right(difference), mul(term_of({(): number}), sub(atom, value)))
    solved = need(kernel.decide(eq(atom, value), [equation, difference, split]))
    for premise in reversed(premises):
        solved = kernel.discharge(premise, solved)
    oriented = Rule("", rule.variables, frozenset(), premises, eq(atom, value), solved)
    # The law of an entry of an iid sample does not depend on its index, so the first will do.
    return oriented.partly({v: ONE for v in rule.variables if v not in atom.free and v.type == REAL}, ())
