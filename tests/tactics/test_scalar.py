"""The scalar prover: each method on a true claim, and on false claims too close for its samples to notice."""

import random
from collections.abc import Sequence
from functools import cache

import pytest

from proofkit import kernel
from proofkit.axioms import Statement
from proofkit.kernel import Fact
from proofkit.resources import folder
from proofkit.tactics.budget import Budget, ExhaustedError
from proofkit.tactics.rules import Laws
from proofkit.tactics.scalar import prove_scalar
from proofkit.tactics.scalar.samples import sample
from proofkit.terms import Num, Term, Var, app
from proofkit.terms.build import ZERO, le, lt
from proofkit.theory import Library

WHOLE = r"n \in \mathbb{Z}; n \ge 0"
UNIT = r"0 \le p \le 1"
KL = r"p \ln\frac{p}{q} + (1 - p) \ln\frac{1 - p}{1 - q}"


@cache
def names() -> list[str]:
    return Library.load().declared_in(folder("theorems") / "laws" / "scalar.py")


@cache
def laws() -> Laws:
    return Laws(map(Library.load().theorems.__getitem__, names()))


def checked(goal: Term, props: Sequence[Term], effort: int, units: float = 4000) -> Fact | None:
    props = [*props, *kernel.definedness(goal)]
    fact = prove_scalar(goal, list(map(kernel.assume, props)), laws(), Budget(units), effort)
    assert fact is None or (fact.prop == goal and fact.hyps <= set(props))
    return fact


def prove(claim: str, assume: str, effort: int = 1, units: float = 4000) -> Fact | None:
    statement = Statement(name="", claim=claim, assume=tuple(filter(None, assume.split(";"))))
    return checked(statement.conclusion, statement.premises, effort, units)


CHEAP = {
    "algebra": (r"\sqrt{a + b} \le \sqrt{a} + \sqrt{b}", r"a \ge 0; b \ge 0"),
    "normal form of logs": (r"\log\frac{12 a^2}{b} = 2 \log(2a) + \log 3 - \log b", "a > 0; b > 0"),
    "normal form of powers": (r"a^{\log b} = b^{\log a}", "a > 0; b > 0"),
    "equation": (r"\frac{a}{s} + bs = 2 \sqrt{ab}", r"a > 0; b > 0; s = \sqrt{a/b}"),
    "logs of the goal": (r"N e^{-am} \le \delta", r"N \ge 1; a > 0; \delta > 0; m \ge \frac{\log(N/\delta)}{a}"),
    "logs of a hypothesis": (r"R \le \frac{\log N}{s} + s", r"s > 0; N \ge 1; e^{sR} \le N e^{s^2}"),
    "tangent": (r"(1 + d/n)^n (d/n)^{-d} \le (en/d)^d", r"1 \le d \le n"),
    "product of signs": (r"1 \le (d/n)^{k - d}", r"k \le d; 1 \le d \le n"),
    "base that may be 0": (r"(1 - p)^n \le e^{-pn}", f"{UNIT}; {WHOLE}"),
    "digits": (r"\pi^e < e^\pi", ""),
    "rounding": (r"\lfloor n/2 \rfloor + \lceil n/2 \rceil = n", WHOLE),
    "opaque atom": (r"\log \mathbb{E}[X] \le \mathbb{E}[X] - 1", r"X \text{ random}"),
    "logic": (r"e^x \ne x \land (x < 0 \lor 1 \le e^x)", ""),
}
EXPENSIVE = {
    "second derivative": (r"e^{-ph} (1 - p + p e^h) \le e^{h^2/8}", UNIT),
    "new variable": (r"\frac{e^{sa} + e^{-sa}}{2} \le e^{s^2 a^2/2}", ""),
    "chord": (r"e^{ph} \le 1 - p + p e^h", UNIT),
    "anchor at a parameter": (rf"{KL} \ge 2 (p - q)^2", "0 < p < 1; 0 < q < 1"),
    "strict": (r"\log x < x - 1", "x > 1"),
    "tight at infinity": (r"(1 + 1/n)^{n + 1/2} \ge e", r"n \ge 1"),
    "irrational turning point": (r"e^x \le 1 + x + (e - 2) x^2", r"x \le 1"),
    "least value of either sign": (r"x \ge a \log x", r"a > 0; x > 0; x \ge 2a \log a"),
    "implicit bound": (r"x \le 4a \log(2a)", r"a \ge 1; x > 0; x \le a \log x"),
    "box": ("x^y + y^x > 1", r"1/2 \le x \le 1; 1/2 \le y \le 1"),
    "first whole values": (r"n + 1 \le 2^n", WHOLE),
    "negative base": (r"|x^n| \le 1", rf"|x| \le 1; {WHOLE}"),
    "cases of a minimum": (r"1 - e^{-x} \ge (1 - 1/e) \min(1, x)", r"x \ge 0"),
}
FALSE = [
    (r"e^{-ph} (1 - p + p e^h) \le e^{h^2/8.001}", UNIT),
    (rf"{KL} \ge 2.001 (p - q)^2", "0 < p < 1; 0 < q < 1"),
    (r"x^x \ge 0.69221", "x > 0"),
    (r"\log(3x) < 3x - 1", "x > 0"),
    (r"n + 1 \le 2^n", r"n \ge 0"),
    ("p^n < 1", rf"0 \le p < 1; {WHOLE}"),
    (r"\sqrt{x^2} = x", "x > -0.0001"),
    (r"\frac{1}{x} \le 1000", r"x \ne 0; x \le 1"),
]


@pytest.mark.parametrize("method", CHEAP)
def test_cheap_methods(method: str) -> None:
    assert prove(*CHEAP[method], effort=0)


@pytest.mark.parametrize("method", EXPENSIVE)
def test_expensive_methods(method: str) -> None:
    assert prove(*EXPENSIVE[method])


@pytest.mark.parametrize(("claim", "assume"), FALSE)
def test_false_claims_are_not_proved(claim: str, assume: str) -> None:
    assert prove(claim, assume) is None


def test_a_plainly_false_goal_costs_little() -> None:
    assert prove(r"e^x \le 1 + x", "x > 0", units=5) is None


def test_the_budget_stops_the_search() -> None:
    with pytest.raises(ExhaustedError):
        prove(*EXPENSIVE["second derivative"], units=10)


def test_irrelevant_facts_are_left_out() -> None:
    fact = prove(r"\log x \le x", r"x > 0; y > 2; A \text{ finite}; z \in A")
    assert fact and {variable.name for prop in fact.hyps for variable in prop.free} == {"x"}


def test_a_law_that_is_missing_is_skipped() -> None:
    assert prove_scalar(lt(ZERO, app("exp", Var("x"))), [], Laws(), Budget(), 1) is None


def test_the_laws_are_proved() -> None:
    assert {str(result.verdict) for result in Library.load().verify(names()).values()} == {"proved"}


def random_term(generator: random.Random, depth: int) -> Term:
    if not depth or generator.random() < 0.15:
        return generator.choice([Var("x"), Var("x"), Var("y"), Num(generator.randint(0, 3))])
    op = generator.choice(["add", "sub", "mul", "div", "pow", "min", "exp", "log", "sqrt", "abs", "floor"])
    arity = 1 if op in ("exp", "log", "sqrt", "abs", "floor") else 2
    return app(op, *(random_term(generator, depth - 1) for _ in range(arity)))


def test_no_random_claim_is_proved_and_false_at_a_point() -> None:
    generator, proved = random.Random(0), 0
    for _ in range(80):
        goal = generator.choice([le, lt])(random_term(generator, 2), random_term(generator, 2))
        props = [le(random_term(generator, 1), Var("x"))]
        if checked(goal, props, 1):
            proved += 1
            assert not sample([*props, *kernel.definedness(goal)], [Var("y"), Var("x")], Budget().spend).refutes(goal)
    assert proved > 10
