"""Each guard of the kernel on its own. `benchmarks/mutations.py` shows that none can be removed unnoticed."""

from fractions import Fraction

import pytest

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import solver
from proofkit.notation import Scope
from proofkit.terms import BOOL, REAL, Bind, Bound, Num, Var, app, bind, set_of
from proofkit.terms.build import ONE, ZERO, add, div, le, lt

x, y, n = map(Var, "xyn")
p, S, LOOSE, HALF = Var("p", BOOL), Var("S", set_of(REAL)), Bound(0, REAL), Num(Fraction(1, 2))
read = Scope().term
WHOLE = r"{} \in \mathbb{{Z}}".format


def cut_out(kind, body):
    """A binder whose body mentions one further out, which is missing."""
    return Bind(kind, x, S if kind == "sup" else None, body(Bound(1, REAL)))


def total(low, high, body=x, kind="sum"):
    return bind(kind, x, app("range", low, high), body)


@pytest.mark.parametrize(
    "rule",
    [
        lambda: kernel.field(LOOSE, LOOSE),
        lambda: kernel.decide(le(LOOSE, ZERO)),
        lambda: kernel.enclose(LOOSE, ZERO),
        lambda: kernel.differentiate(bind("lambda", x, None, ONE), LOOSE),
        lambda: kernel.mean_value(x, x, ZERO, LOOSE),
        lambda: kernel.instantiate(kernel.assume(bind("forall", x, None, p)), LOOSE),
        lambda: kernel.specialize(kernel.assume(bind("forall", x, None, le(x, y))), {y: LOOSE}),
        lambda: kernel.choose(cut_out("forall", lambda loose: le(loose, ZERO))),
        lambda: kernel.dual(cut_out("exists", lambda loose: le(loose, ZERO))),
        lambda: kernel.induction(bind("lambda", n, None, p), LOOSE),
        lambda: kernel.bounded(cut_out("sup", lambda loose: loose)),
    ],
)
def test_each_rule_refuses_a_loose_variable_before_it_can_be_captured(rule):
    with pytest.raises(KernelError, match="binder is missing"):
        rule()


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda: kernel.field(p, x), "about numbers"),
        (lambda: kernel.field(x, p), "about numbers"),
        (lambda: kernel.field(*[read("(a + b + c + d + f + g)^{40}")] * 2), "too large"),
        (lambda: kernel.derivative(x, ONE), "only a number"),
        (lambda: kernel.derivative(x, p), "only a number"),
        (lambda: kernel.derivative(lt(y, y), x), "only a number"),
        (lambda: kernel.derivative(bind("sup", y, S, x), x), "cannot be differentiated"),
        (lambda: kernel.enclose(x, ZERO, {x: (Fraction(1), Fraction(-1))}), "not empty"),
        (lambda: kernel.enclose(ZERO, total(n, ONE)), "number of terms"),
        (lambda: kernel.enclose(ZERO, total(ONE, n)), "number of terms"),
        (lambda: kernel.enclose(ZERO, total(HALF, ONE)), "number of terms"),
        (lambda: kernel.enclose(ZERO, total(ZERO, HALF)), "number of terms"),
        (lambda: kernel.enclose(ZERO, bind("sum", x, S, x)), "number of terms"),
        (lambda: kernel.enclose(ZERO, total(ONE, Num(21_000))), "too many"),
        (lambda: kernel.enclose(ZERO, total(ZERO, ONE, div(ONE, x))), "not certainly defined"),
        (lambda: kernel.enclose(ZERO, read(r"\log(1 - \pi)")), "not certainly defined"),
        (lambda: kernel.enclose(ZERO, read(r"\sqrt{1 - \pi}")), "not certainly defined"),
        (lambda: kernel.enclose(ZERO, read(r"(1 - \pi)^{1/2}")), "not certainly defined"),
        (lambda: kernel.symmetric(type("Forged", (), {"prop": app("eq", x, y)})), "not a fact"),
        (lambda: kernel.generalize(ONE, kernel.assume(p)), "not a variable"),
        (lambda: kernel.bounded(Bind("sup", x, bind("lambda", x, None, p), LOOSE)), "prove a bound"),
    ],
)
def test_a_call_that_does_not_fit_is_refused(rule, message):
    with pytest.raises(KernelError, match=message):
        rule()


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (total(Num(-2), Num(100)), 5047),
        (total(ONE, Num(5), kind="prod"), 120),
        (total(ONE, ZERO), 0),
        (total(ONE, ZERO, kind="prod"), 1),
        (read(r"\sum_{i=1}^3 \sum_{j=1}^i ij"), 25),
    ],
)
def test_a_sum_or_product_of_given_length_is_enclosed(term, value):
    assert kernel.enclose(Num(value - Fraction(1, 1000)), term)
    assert kernel.enclose(term, Num(value + Fraction(1, 1000)))
    assert not kernel.enclose(Num(value), term) and not kernel.enclose(term, Num(value))


def test_each_rule_keeps_the_hypotheses_that_it_does_not_release():
    fact = kernel.assume(app("eq", y, ONE))
    kept = kernel.discharge(p, fact), kernel.generalize(x, fact), kernel.congruent_under("lambda", x, None, fact)
    assert [each.hyps for each in kept] == [{fact.prop}] * 3


def test_the_statement_of_induction():
    fact = kernel.induction(bind("lambda", n, None, le(ZERO, n)), x)
    counts = rf"\forall n: ({WHOLE('n')} \implies (x \le n \implies #))"
    step, goal = (counts.replace("#", end) for end in (r"(0 \le n \implies 0 \le n + 1)", r"0 \le n"))
    assert fact.prop == read(rf"{WHOLE('x')} \implies (0 \le x \implies (({step}) \implies ({goal})))")


def test_the_statement_of_the_mean_value_theorem():
    ordered, rest = kernel.mean_value(app("sqrt", x), x, y, n).prop.args
    continuous, (smooth, somewhere) = rest.args[0], rest.args[1].args
    assert ordered == lt(y, n)
    assert continuous == read(r"\forall x: (y \le x \implies (x \le n \implies 0 \le x))")
    assert smooth == read(r"\forall x: (y < x \implies (x < n \implies 0 < x))")
    assert somewhere.kind == "exists"


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        (r"\binom{x}{y}", [WHOLE("x"), r"0 \le x", WHOLE("y")]),
        ("x!", [WHOLE("x"), r"0 \le x"]),
        (r"\sum_{i=x}^y i", [WHOLE("x"), WHOLE("y"), r"\{x, \dots, y\} \text{ finite}"]),
        ("x^{-1/2}", ["0 < x"]),
        ("x^y", [rf"0 < x \lor (0 \le x \land 0 \le y) \lor ({WHOLE('y')} \land (0 \le y \lor x \ne 0))"]),
        (
            r"\sum_{k=x}^\infty \frac{1}{k}",
            [
                WHOLE("x"),
                rf"\forall k: ({WHOLE('k')} \implies (x \le k \implies k \ne 0))",
                rf"\exists M: \forall n: ({WHOLE('n')} \implies (\sum_{{k=x}}^n |\frac{{1}}{{k}}|) \le M)",
            ],
        ),
        (r"\sup_{s < x} s", [r"\exists s: s < x", r"\exists M: \forall s: (s < x \implies s \le M)"]),
    ],
)
def test_all_that_a_value_needs(text, conditions):
    assert kernel.definedness(read(text)) == list(map(read, conditions))


def test_a_coin_needs_a_probability():
    assert kernel.definedness(app("bernoulli", x)) == [le(ZERO, x), le(x, ONE)]


def test_z3_gives_no_value_to_a_quotient_by_zero():
    zero = kernel.assume(app("eq", y, ZERO))
    assert not kernel.decide(app("eq", div(x, y), div(add(x, ZERO), y)), [zero], "real")


def test_only_a_first_line_that_says_unsat_is_a_proof(monkeypatch):
    monkeypatch.setattr(solver, "ask", lambda script: ["unknown", "unsat"])
    assert kernel.decide(le(x, x)) is None
