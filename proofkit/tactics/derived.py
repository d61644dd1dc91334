"""Small rules derived from the kernel's."""

from collections.abc import Callable, Mapping
from functools import cache

from proofkit import kernel
from proofkit.axioms import Statement
from proofkit.errors import InternalError
from proofkit.kernel import Fact
from proofkit.tactics.rules import Rule, StuckError
from proofkit.terms import BOOL, App, Bind, Term, Var, app, bind, fresh, opened
from proofkit.terms.build import closure, conjunction, free_variables, member, negate, operands

Prover = Callable[[Term], Fact | None]


def truism(premises: list[Term], conclusion: Term) -> Rule:
    """A fact of plain logic or algebra. z3 proves it once, and each use is then a substitution."""
    prop = closure([], premises, conclusion)
    fact = kernel.decide(prop) or kernel.decide(prop, theory="real")
    if fact is None:
        raise InternalError(f"z3 did not prove {prop!r}")
    return Rule("", tuple(free_variables([prop])), frozenset(), tuple(premises), conclusion, fact)


@cache
def schema(assume: str, claim: str) -> Rule:
    """A truism in LaTeX, with its hypotheses separated by `;`."""
    statement = Statement(name="", assume=tuple(filter(None, assume.split(";"))), claim=claim)
    return truism(list(statement.premises), statement.conclusion)


@cache
def _conjunction_rules() -> tuple[Rule, Rule, Rule]:
    p, q = Var("p", BOOL), Var("q", BOOL)
    both = app("and", p, q)
    return truism([p, q], both), truism([both], p), truism([both], q)


def conjoin(first: Fact, second: Fact) -> Fact:
    return chain(_conjunction_rules()[0].at(p=first.prop, q=second.prop), first, second)


def split(fact: Fact) -> list[Fact]:
    """The conjuncts of a fact."""
    match fact.prop:
        case App("and", (p, q)):
            return [part for rule in _conjunction_rules()[1:] for part in split(chain(rule.at(p=p, q=q), fact))]
        case Bind("forall", domain, App("and")) as universal:
            variable = fresh(universal.variable)
            instance = kernel.instantiate(fact, variable)
            instance = instance if domain is None else chain(instance, kernel.assume(member(variable, domain)))
            return [kernel.generalize(variable, part, domain) for part in split(instance)]
    return [fact]


def witnessed(existential: Fact) -> Fact:
    """From ∃x ∈ S: p conclude c ∈ S ∧ p(c), for a c that is chosen."""
    dual = kernel.dual(existential.prop)
    chosen = kernel.choose(operands(right(dual))[0])
    instance = operands(chosen.prop)[0]
    parts = operands(instance) if isinstance(existential.prop, Bind) and existential.prop.domain else (instance,)
    return need(kernel.decide(conjunction([*parts[:-1], operands(parts[-1])[0]]), [existential, dual, chosen]))


def chain(implication: Fact, *premises: Fact) -> Fact:
    for premise in premises:
        implication = kernel.apply(implication, premise)
    return implication


def cut(fact: Fact, proof: Fact) -> Fact:
    """Replace a hypothesis of `fact` by what its proof rests on."""
    return kernel.apply(kernel.discharge(proof.prop, fact), proof)


def need(fact: Fact | None) -> Fact:
    if fact is None:
        raise StuckError
    return fact


def detach(implication: Fact, count: int, prove: Prover) -> Fact:
    """What is left of `implication` once its first `count` premises are proved."""
    for _ in range(count):
        implication = kernel.apply(implication, need(prove(operands(implication.prop)[0])))
    return implication


def function_of(binder: Bind) -> Term:
    """The binder's body, as a function of its variable."""
    variable, body = opened(binder)
    return bind("lambda", variable, None, body)


def right(equation: Fact) -> Term:
    return kernel.sides(equation)[1]


def equalities(first: Fact, *rest: Fact) -> Fact:
    """From a = b, b = c, … conclude that the first equals the last."""
    for fact in rest:
        left, middle = kernel.sides(fact)
        if left != middle:
            first = kernel.transitive(first, fact)
    return first


def rewrite(term: Term, equations: Mapping[Term, Fact]) -> Fact:
    """`term = term'`, where each occurrence of an equation's left side has become its right side."""
    if term in equations:
        return equations[term]
    if any(old.size < term.size and old.free <= term.free for old in equations):
        if isinstance(term, App):
            return kernel.congruent(term.op, [rewrite(arg, equations) for arg in term.args])
        if isinstance(term, Bind):
            variable, body = opened(term)
            domains = None if term.domain is None else rewrite(term.domain, equations)
            return kernel.congruent_under(term.kind, variable, domains, rewrite(body, equations))
    return kernel.reflexive(term)


def transport(fact: Fact, equation: Fact) -> Fact:
    """The fact with the equation's right side for its left."""
    return kernel.apply(rewrite(fact.prop, {kernel.sides(equation)[0]: equation}), fact)


def by_witness(existential: Bind, value: Term, fact: Fact) -> Fact:
    """∃x ∈ S: p, from t ∈ S ∧ p(t)."""
    dual = kernel.dual(existential)
    universal = operands(right(dual))[0]
    instance = kernel.discharge(universal, kernel.instantiate(kernel.assume(universal), value))
    return need(kernel.decide(existential, [dual, instance, fact]))


def by_obtaining(existential: Fact, variable: Var, condition: Term, fact: Fact) -> Fact:
    """q, from ∃x: p and a proof of q that assumes p of an otherwise arbitrary x."""
    dual = kernel.dual(existential.prop)
    goal = fact.prop
    refuted = need(kernel.decide(negate(condition), [kernel.discharge(condition, fact), kernel.assume(negate(goal))]))
    never = kernel.discharge(negate(goal), kernel.generalize(variable, refuted))
    return need(kernel.decide(goal, [existential, dual, never]))
