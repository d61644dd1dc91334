"""The rules for hypotheses, quantifiers, equality and induction."""

from collections.abc import Iterable, Mapping, Sequence

from proofkit.errors import KernelError
from proofkit.kernel.facts import Fact, Source, conclude, standalone
from proofkit.terms import (
    App,
    Bind,
    Term,
    Type,
    Var,
    app,
    bind,
    fresh,
    open_body,
    opened,
    substitute,
    substitute_types,
)
from proofkit.terms.build import ONE, add, call, closure, eq, implies, le, member, negate


def assume(prop: Term) -> Fact:
    """p ⊢ p"""
    return conclude(prop, hyps=[prop])


def cite(source: Source) -> Fact:
    """⊢ p, on the authority of `source`, which every fact derived from this one will name."""
    if source.kind not in ("axiom", "definition", "theorem", "admitted"):
        raise KernelError(f"a source of the kind `{source.kind}` cannot be cited")
    if source.prop.free:  # they could be generalized, which would say more than the source does
        raise KernelError(f"`{source.name}` cannot be cited: it has free variables")
    return conclude(source.prop, sources=[source])


def discharge(prop: Term, fact: Fact) -> Fact:
    """From Γ, p ⊢ q conclude Γ ⊢ p → q."""
    return conclude(implies(prop, fact.prop), fact, hyps=fact.hyps - {prop})


def apply(implication: Fact, premise: Fact) -> Fact:
    """From p → q, or p ⟺ q, and p conclude q."""
    match implication.prop:
        case App("implies" | "eq", (left, right)) if left == premise.prop:
            return conclude(right, implication, premise)
    raise KernelError(f"{premise.prop!r} is not the premise of {implication.prop!r}")


def generalize(variable: Var, fact: Fact, domain: Term | None = None) -> Fact:
    """From Γ, x ∈ S ⊢ p conclude Γ ⊢ ∀x ∈ S: p, if nothing else is known of x."""
    hyps = _release(variable, domain, fact)
    return conclude(bind("forall", variable, domain, fact.prop), fact, hyps=hyps)


def instantiate(fact: Fact, value: Term) -> Fact:
    """From ∀x: p conclude p(t), and from ∀x ∈ S: p conclude t ∈ S → p(t)."""
    standalone(value)
    return conclude(_instance(_binder(fact.prop, "forall"), value), fact)


def specialize(fact: Fact, values: Mapping[Var, Term], types: Mapping[Type, Type] | None = None) -> Fact:
    """Replace type variables and then free variables, in the hypotheses too."""
    values, types = dict(values), dict(types or {})
    standalone(*values.values())
    if types and not all(type_.is_variable and not type_.args for type_ in types):
        raise KernelError("only a type variable can be replaced")

    def replace(term: Term) -> Term:
        return substitute(substitute_types(term, types) if types else term, values)

    return conclude(replace(fact.prop), fact, hyps=map(replace, fact.hyps))


def choose(universal: Term) -> Fact:
    """⊢ p(c) → ∀x: p, where c is a counterexample if there is any. This is how a witness is named."""
    standalone(universal)
    binder = _binder(universal, "forall")
    variable = fresh(binder.variable, binder)
    choice = bind("choice", variable, None, negate(_instance(binder, variable)))
    return conclude(implies(_instance(binder, choice), universal))


def dual(existential: Term) -> Fact:
    """⊢ (∃x: p) ⟺ ¬∀x: ¬p"""
    standalone(existential)
    binder = _binder(existential, "exists")
    variable, body = opened(binder)
    return conclude(eq(existential, negate(bind("forall", variable, binder.domain, negate(body)))))


def induction(predicate: Term, start: Term) -> Fact:
    """⊢ a ∈ ℤ → P(a) → (∀ whole n ≥ a: P(n) → P(n+1)) → ∀ whole n ≥ a: P(n)"""
    standalone(predicate, start)
    n = fresh(Var("n"), predicate, start)
    counts = [app("integer", n), le(start, n)]
    step = closure([n], [*counts, call(predicate, n)], call(predicate, add(n, ONE)))
    premises = [app("integer", start), call(predicate, start), step]
    return conclude(closure([], premises, closure([n], counts, call(predicate, n))))


def bounded(supremum: Term) -> Fact:
    """⊢ ∃M ∀x ∈ S: f(x) ≤ M, recorded as a source: the convention that a supremum over a class exists.

    It is granted for sets alone. Every set is built from whole-number ranges, literals and unspecified
    classes, so it would be finite if those classes were. A condition such as s > 0 is not a set.
    """
    standalone(supremum)
    binder = _binder(supremum, "sup")
    if not (binder.domain and binder.domain.type.name == "set"):
        raise KernelError("a supremum over a condition is not taken to exist: prove a bound")
    variable, body = opened(binder)
    limit = fresh(Var("M"), supremum)
    prop = bind("exists", limit, None, bind("forall", variable, binder.domain, le(body, limit)))
    return conclude(prop, sources=[Source("bounded", "", supremum)])


def reflexive(term: Term) -> Fact:
    """⊢ t = t"""
    return conclude(eq(term, term))


def symmetric(fact: Fact) -> Fact:
    """From a = b conclude b = a."""
    left, right = sides(fact)
    return conclude(eq(right, left), fact)


def transitive(first: Fact, second: Fact) -> Fact:
    """From a = b and b = c conclude a = c."""
    (left, middle), (again, right) = sides(first), sides(second)
    if middle != again:
        raise KernelError(f"{middle!r} is not {again!r}")
    return conclude(eq(left, right), first, second)


def congruent(op: str, arguments: Sequence[Fact]) -> Fact:
    """From a = a' and b = b' conclude op(a, b) = op(a', b')."""
    arguments = tuple(arguments)
    pairs = [sides(argument) for argument in arguments]
    return conclude(eq(app(op, *(left for left, _ in pairs)), app(op, *(right for _, right in pairs))), *arguments)


def congruent_under(kind: str, variable: Var, domains: Fact | None, bodies: Fact) -> Fact:
    """From S = T and Γ, x ∈ S ⊢ f = g conclude Γ ⊢ binder(x ∈ S, f) = binder(x ∈ T, g).

    Every binder depends only on the values that its body takes on its domain.
    """
    old, new = (None, None) if domains is None else sides(domains)
    left, right = sides(bodies)
    prop = eq(bind(kind, variable, old, left), bind(kind, variable, new, right))
    fact = conclude(prop, bodies, hyps=_release(variable, old, bodies))
    return fact if domains is None else conclude(prop, fact, domains)


def sides(fact: Fact) -> tuple[Term, Term]:
    """The two sides of an equation."""
    match fact.prop:
        case App("eq", (left, right)):
            return left, right
    raise KernelError(f"{fact.prop!r} is not an equation")


def _binder(term: Term, kind: str) -> Bind:
    if isinstance(term, Bind) and term.kind == kind:
        return term
    raise KernelError(f"{term!r} does not begin with `{kind}`")


def _instance(binder: Bind, value: Term) -> Term:
    body = open_body(binder, value)
    return body if binder.domain is None else implies(member(value, binder.domain), body)


def _release(variable: Var, domain: Term | None, fact: Fact) -> Iterable[Term]:
    """The fact's hypotheses less `variable ∈ domain`. Neither they nor the domain may mention the variable."""
    if not isinstance(variable, Var):
        raise KernelError(f"{variable!r} is not a variable")
    hyps = fact.hyps if domain is None else fact.hyps - {member(variable, domain)}
    for term in hyps if domain is None else (domain, *hyps):
        if variable in term.free:
            raise KernelError(f"{variable!r} is not arbitrary: {term!r} depends on it")
    return hyps
