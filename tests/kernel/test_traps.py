"""Attempts to make the kernel state something false."""

import copy
import pickle

import pytest

from proofkit import kernel
from proofkit.axioms import AXIOMS, sampled_indices
from proofkit.errors import KernelError, TermError
from proofkit.kernel import Fact, Source
from proofkit.notation import Scope
from proofkit.terms import BOOL, REAL, VECTOR, App, Bind, Bound, Type, Var, app, bind, fresh, function, set_of
from proofkit.terms.build import FALSE, ONE, ZERO, add, call, div, eq, le, lt, member, ne, sub

x, y, n = map(Var, "xyn")
S = Var("S", set_of(REAL))
THEORIES = ["linear", "mixed", "real"]


def read(*texts):
    return [links[0] for links in Scope().read(formulas=texts).formulas]


def decided(claim, *assumptions):
    goal, *props = read(claim, *assumptions)
    facts = [kernel.assume(prop) for prop in props]
    return [fact for theory in THEORIES if (fact := kernel.decide(goal, facts, theory))]


@pytest.mark.parametrize(
    "claim",
    [
        "x/x = 1",
        "x/0 = 0",
        "0/x = 0",
        r"x \cdot (1/x) \ge 1",
        r"x^{-1} \cdot x = 1",
        r"0^{-1} = 0",
        r"\sqrt{x} \ge 0",
        r"\sqrt{x}^2 = x",
        r"\sqrt{x^2} = x",
        r"f(1) \cdot x \le 1",
        r"n \le n^2",
        r"\lfloor x \rfloor = x",
        r"\lceil x \rceil = \lfloor x \rfloor + 1",
        r"\sum_{i=5}^{2} 1 = -2",
        r"\sum_{i=1}^n a_i = \sum_{i=1}^n a_j",
        "0.1 + 0.2 > 0.3",
    ],
)
def test_the_oracle_does_not_prove(claim):
    assert not decided(claim)


def test_division_of_whole_numbers_is_not_floored():
    assert not decided("n/2 = 0", r"n \in \mathbb{Z}", "n = 1")
    assert not decided(r"n/m \in \mathbb{Z}", r"n \in \mathbb{Z}", r"m \in \mathbb{Z}", "m > 0")
    assert decided("n/2 = 0.5", r"n \in \mathbb{Z}", "n = 1")


def test_the_oracle_records_every_premise_that_it_needs():
    facts = decided("0 < y", "0 < x", "x < y", "z = 3")
    assert len(facts) == 3
    assert all(fact.hyps >= set(read("0 < x", "x < y")) for fact in facts)
    assert all(read(r"n \in \mathbb{Z}")[0] in fact.hyps for fact in decided(r"1 \le n", r"n \in \mathbb{Z}", "0 < n"))


def test_a_name_is_never_read_as_solver_input():
    odd = Var("x) (assert false) (")
    assert kernel.decide(lt(odd, ZERO)) is None


def test_field_equality_keeps_every_divisor_as_a_hypothesis():
    assert kernel.field(div(x, x), ONE).hyps == {ne(x, ZERO)}
    assert kernel.field(div(ONE, div(ONE, x)), x).hyps == {ne(x, ZERO), ne(div(ONE, x), ZERO)}
    assert kernel.field(*read(r"0 \cdot (1/x) = 0")[0].args).hyps == {ne(x, ZERO)}


@pytest.mark.parametrize("claim", ["(x + y)^2 = x^2 + y^2", "1/(x - x) = 1/(y - y)", "x^y x = x^{y + 1}", "1/0 = 0"])
def test_field_equality_refuses(claim):
    with pytest.raises(KernelError):
        kernel.field(*read(claim)[0].args)


def test_a_variable_with_a_hypothesis_is_not_arbitrary():
    with pytest.raises(KernelError):
        kernel.generalize(x, kernel.assume(lt(ZERO, x)))
    with pytest.raises(KernelError):
        kernel.congruent_under("sum", x, kernel.reflexive(S), kernel.assume(eq(x, ONE)))


def test_a_bound_variable_cannot_escape_through_its_domain():
    domain = app("range", x, x)
    with pytest.raises(KernelError):
        kernel.generalize(x, kernel.assume(member(x, domain)), domain)


def test_membership_is_released_only_for_the_domain_that_is_bound():
    with pytest.raises(KernelError):
        kernel.generalize(x, kernel.assume(member(x, S)), Var("T", set_of(REAL)))


def test_a_term_cut_from_under_its_binder_is_refused():
    loose, everything = Bound(0, REAL), kernel.assume(bind("forall", x, None, le(x, x)))
    for rule in (
        lambda: kernel.instantiate(everything, loose),
        lambda: kernel.specialize(kernel.reflexive(x), {x: loose}),
        lambda: kernel.assume(le(loose, x)),
        lambda: kernel.reflexive(loose),
        lambda: kernel.decide(le(loose, loose)),
        lambda: kernel.field(loose, loose),
    ):
        with pytest.raises(KernelError):
            rule()


def test_instantiation_does_not_capture():
    larger = kernel.assume(bind("forall", x, None, bind("exists", y, None, lt(x, y))))
    assert kernel.instantiate(larger, y).prop == bind("exists", n, None, lt(y, n))


def test_specializing_changes_the_hypotheses_too():
    assert kernel.specialize(kernel.assume(lt(ZERO, x)), {x: ZERO}).hyps == {lt(ZERO, ZERO)}


def test_only_a_type_variable_can_be_replaced():
    with pytest.raises(KernelError):
        kernel.specialize(kernel.reflexive(x), {}, {REAL: BOOL})


def test_a_witness_depends_on_what_it_was_chosen_for():
    def witness(value):
        return kernel.choose(bind("forall", y, None, le(y, value))).prop.args[0].args[0]

    assert x in witness(x).free
    assert witness(x) != witness(n)


def test_a_supremum_over_a_condition_is_not_taken_to_exist():
    with pytest.raises(KernelError):
        kernel.bounded(Scope().term(r"\sup_{s > 0} s"))
    assert {source.kind for source in kernel.bounded(bind("sup", x, S, x)).sources} == {"bounded"}


def test_a_condition_cannot_pass_for_a_set():
    with pytest.raises(TermError):
        kernel.specialize(kernel.bounded(bind("sup", x, S, x)), {S: bind("lambda", x, None, lt(ZERO, x))})


def test_induction_needs_a_whole_start_and_speaks_of_whole_numbers_only():
    principle = kernel.induction(bind("lambda", n, None, le(ZERO, n)), x).prop
    assert principle.args[0] == app("integer", x)
    assert (
        principle.args[1].args[1].args[1]
        == read(r"\forall n: (n \in \mathbb{Z} \implies (x \le n \implies 0 \le n))")[0]
    )


def test_sources_are_inherited_by_every_rule():
    source = Source("admitted", "guess", eq(ONE, ZERO))
    guess = kernel.cite(source)
    derived = [
        kernel.symmetric(guess),
        kernel.transitive(guess, kernel.reflexive(ZERO)),
        kernel.congruent("neg", [guess]),
        kernel.congruent_under("sum", x, kernel.reflexive(S), guess),
        kernel.congruent_under("sum", x, kernel.congruent("literal", [guess]), kernel.reflexive(x)),
        kernel.apply(kernel.discharge(eq(x, x), guess), kernel.reflexive(x)),
        kernel.instantiate(kernel.generalize(x, guess), y),
        kernel.specialize(guess, {x: y}),
        *(kernel.decide(FALSE, [guess], theory) for theory in THEORIES),
    ]
    assert all(fact.sources == {source} for fact in derived)


def test_a_source_with_a_free_variable_is_refused():
    with pytest.raises(KernelError):
        kernel.cite(Source("admitted", "positive", lt(ZERO, x)))


def test_rules_refuse_facts_that_do_not_fit():
    for rule in (
        lambda: kernel.apply(kernel.assume(app("implies", lt(x, y), FALSE)), kernel.assume(le(x, y))),
        lambda: kernel.transitive(kernel.reflexive(x), kernel.reflexive(y)),
        lambda: kernel.symmetric(kernel.assume(le(x, y))),
        lambda: kernel.instantiate(kernel.assume(bind("exists", x, None, lt(x, y))), ZERO),
        lambda: kernel.assume(add(x, y)),
    ):
        with pytest.raises(KernelError):
            rule()


def test_facts_cannot_be_made_or_changed_from_outside():
    fact = kernel.reflexive(x)
    for forge in (
        Fact,
        lambda: setattr(fact, "prop", FALSE),
        lambda: type("Forged", (Fact,), {}),
        lambda: copy.copy(fact),
        lambda: pickle.loads(pickle.dumps(fact)),
    ):
        with pytest.raises((KernelError, AttributeError, TypeError)):
            forge()


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("x/y", r"y \ne 0"),
        (r"\log x", "0 < x"),
        (r"\sqrt{x}", r"0 \le x"),
        ("x^{-2}", r"x \ne 0"),
        ("x^{1/2}", r"0 \le x"),
        ("n!", r"n \in \mathbb{Z}"),
        (r"\sum_{i=1}^n \frac{1}{i}", r"\forall i \in [n]: i \ne 0"),
        (r"\sum_{x \in S} 1", r"S \text{ finite}"),
        (r"\sup_{x \in S} x", r"S \ne \emptyset"),
        (r"\sup_{s > 0} s", r"\exists M: \forall s: (s > 0 \implies s \le M)"),
    ],
)
def test_definedness_asks_for(text, condition):
    claim, wanted = read(text + " = 0", condition)
    assert wanted in kernel.definedness(claim)


def test_definedness_is_guarded_by_what_comes_before():
    guarded = app("ite", lt(ZERO, x), div(ONE, x), div(ONE, sub(x, ONE)))
    assert kernel.definedness(guarded) == [
        app("implies", lt(ZERO, x), ne(x, ZERO)),
        app("implies", app("not", lt(ZERO, x)), ne(sub(x, ONE), ZERO)),
    ]


def test_one_name_at_two_types_is_two_variables():
    vector = Var("x", VECTOR)
    assert kernel.decide(eq(call(vector, ZERO), x)) is None
    assert kernel.decide(eq(Var("x", Type("'t")), Var("y", Type("'t")))) is None


def test_premises_that_come_one_by_one_are_not_lost():
    guess = kernel.assume(eq(ONE, ZERO))
    assert kernel.congruent("neg", iter([guess])).hyps == guess.hyps
    assert kernel.decide(FALSE, iter([guess])).hyps == guess.hyps


def test_a_variable_named_like_the_next_fresh_one_is_not_captured():
    foreseen = Var(f"x#{int(fresh(x).name.split('#')[1]) + 1}")
    _, universal = kernel.sides(kernel.dual(bind("exists", x, None, ne(x, foreseen))))
    assert foreseen in universal.free


def test_an_ill_typed_binder_cannot_change_its_type():
    g = Var("g", function(REAL, BOOL))
    odd = Bind("lambda", Var("b", BOOL), None, App("apply", (g, Bound(0, REAL))))
    assert kernel.sides(kernel.specialize(kernel.reflexive(odd), {g: g}))[0].type == odd.type


def test_a_convention_cannot_be_cited():
    with pytest.raises(KernelError):
        kernel.cite(Source("bounded", "", FALSE))


def test_only_finitely_many_entries_are_taken_to_be_sampled():
    """Otherwise the St Petersburg game, whose expectation is infinite, would make the axioms contradictory."""
    assert [premise.op for premise in AXIOMS["expect_coordinate"].premises] == ["sampled"]
    signs = [r"\epsilon_i \text{ Rademacher}"]
    texts = [r"P(\forall i \in [n]: \epsilon_i = 1) \le 1", r"P(\forall i: \epsilon_i = 1) \le 1"]
    finite, infinite = (links[0] for links in Scope().read(signs, (), texts).formulas)
    assert sampled_indices(finite) == read(r"\forall i \in [n]: i \text{ sampled}")
    assert sampled_indices(infinite) == []
