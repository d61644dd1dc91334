"""Small steps of logic and algebra. z3 proves each pattern once, so a use costs only a substitution."""

from functools import cache, lru_cache

from proofkit import kernel
from proofkit.errors import InternalError
from proofkit.kernel import Fact
from proofkit.tactics.derived import chain, cut, schema, truism
from proofkit.tactics.rules import Rule
from proofkit.terms import BOOL, App, Bind, Term, Var, app, open_body, parts
from proofkit.terms.build import ZERO, eq, implies, le, lt, negate


def infer(assume: str, claim: str, /, *facts: Fact, **values: Term) -> Fact:
    """An instance of `claim` from instances of `assume`. `values` gives the letters that the facts do not."""
    return follow(schema(assume, claim), *facts, **values)


def follow(rule: Rule, /, *facts: Fact, **values: Term) -> Fact:
    found = {variable: values[variable.name] for variable in rule.variables if variable.name in values}
    for premise, fact in zip(rule.premises, facts, strict=True):
        _match(premise, fact.prop, found)
    return chain(_specialized(rule.fact, tuple(found.items())), *facts)


@lru_cache(maxsize=2048)
def _specialized(fact: Fact, values: tuple[tuple[Var, Term], ...]) -> Fact:
    return kernel.specialize(fact, dict(values))


def _match(pattern: Term, term: Term, found: dict[Var, Term]) -> None:
    if isinstance(pattern, Var):
        found.setdefault(pattern, term)
    elif isinstance(pattern, App):
        for inner, part in zip(pattern.args, parts(term), strict=False):
            _match(inner, part, found)


def above(term: Term, strict: bool) -> Term:
    """That the term is positive, or that it is not negative."""
    return (lt if strict else le)(ZERO, term)


def is_strict(prop: Term) -> bool:
    return isinstance(prop, App) and prop.op == "lt"


def order(strict: bool) -> str:
    return "<" if strict else r"\le"


def subject(fact: Fact) -> Term:
    """The right side of an inequality."""
    return parts(fact.prop)[1]


def weakened(fact: Fact, strict: bool) -> Fact:
    return infer("a < b", r"a \le b", fact) if is_strict(fact.prop) and not strict else fact


def carried(fact: Fact, equation: Fact) -> Fact:
    """From 0 ≤ a and a = b conclude 0 ≤ b, and likewise with <."""
    relation = order(is_strict(fact.prop))
    return infer(f"0 {relation} a; a = b", f"0 {relation} b", fact, equation)


def as_gap(fact: Fact) -> Fact:
    """From a ≤ b conclude 0 ≤ b − a, and likewise with <."""
    relation = order(is_strict(fact.prop))
    return infer(f"a {relation} b", f"0 {relation} b - a", fact)


def from_gap(fact: Fact) -> Fact:
    """From 0 ≤ b − a conclude a ≤ b, and likewise with <."""
    relation = order(is_strict(fact.prop))
    return infer(f"0 {relation} b - a", f"a {relation} b", fact)


def discharged(fact: Fact, *proofs: Fact) -> Fact:
    """The fact with those of its hypotheses that are proved replaced by what their proofs rest on."""
    for proof in proofs:
        if proof.prop in fact.hyps and proof.prop not in proof.hyps:
            fact = cut(fact, proof)
    return fact


@cache
def _witness_rules() -> tuple[Rule, Rule]:
    p, q, r = (Var(name, BOOL) for name in "pqr")
    return truism([implies(p, q), negate(q)], negate(p)), truism([p, eq(p, negate(q)), implies(negate(r), q)], r)


def whichever(existence: Fact, variable: Var, consequence: Fact) -> Fact:
    """From ∃x: p(x) and p(x) ⊢ q conclude q, where nothing else is known of x."""
    if not isinstance(existence.prop, Bind):
        raise InternalError(f"{existence.prop!r} is not existential")
    contrapose, conclude = _witness_rules()
    denial = negate(consequence.prop)
    implication = kernel.discharge(open_body(existence.prop, variable), consequence)
    nowhere = kernel.generalize(variable, follow(contrapose, implication, kernel.assume(denial)))
    return follow(conclude, existence, kernel.dual(existence.prop), kernel.discharge(denial, nowhere))


def opposite(prop: Term) -> Term:
    """The negation, with no `not` in front of an inequality."""
    match prop:
        case App("le" | "lt" as op, (a, b)):
            return app("lt" if op == "le" else "le", b, a)
        case App("not", (inner,)):
            return inner
    return negate(prop)
