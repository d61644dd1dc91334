"""A user's own theorems: the items of a proof, what is admitted, and the graph."""

from pathlib import Path

import networkx
import pytest

import proofkit
from proofkit import Library, admit, cases, chain, conclude, have, induction, obtain, step, theorem, use, witness
from proofkit.checking.judge import Judgement, judge
from proofkit.errors import CycleError, UsageError
from proofkit.results import Display, Result, Verdict
from proofkit.theory import narrowing

EXAMPLE = Path(__file__).parents[2] / "examples" / "my_theorems.py"
X = [r"X \text{ random}", r"X \ge 0"]
HALF = r"\mathbb{P}(X \ge 2) \le \mathbb{E}[X] / 2"


def verify(*theorems):
    library = Library([*Library.load().theorems.values(), *theorems])
    return library.verify([each.name for each in theorems])


def verdict(**arguments):
    return verify(theorem("mine", **arguments))["mine"]


def test_the_example_file(short_hunt):
    library = Library.load([EXAMPLE])
    results = library.verify(library.declared_in(EXAMPLE))
    assert {name: str(results[name].verdict) for name in library.declared_in(EXAMPLE)} == {
        "fourth_moment": "proved",
        "odd_numbers": "proved",
        "hinge_dominates": "proved",
        "empirical_minimizer": "proved",
        "sub_gaussian_tail": "conditional",
    }
    graph = proofkit.dependency_graph(results.values())
    assert graph.has_edge("markov", "fourth_moment")
    assert networkx.is_directed_acyclic_graph(graph)
    assert set(results["markov"].axioms) <= set(results["fourth_moment"].axioms)


def test_what_rests_on_an_admitted_fact_is_conditional_and_says_so(short_hunt):
    results = verify(
        theorem("first", assume=X, claim=HALF, proof=[admit(HALF, name="a guess")]),
        theorem("second", assume=X, claim=HALF, proof=[conclude(by="first")]),
    )
    assert [(str(results[n].verdict), results[n].admitted) for n in ("first", "second")] == [
        ("conditional", ("a guess",))
    ] * 2
    assert "`first`" in results["second"].reason


def test_an_admitted_fact_that_is_false_is_refuted():
    result = verdict(claim=r"0 \le x^2", proof=[admit(r"x \le x^2")])
    assert result.verdict == "refuted"
    assert result.counterexample


def test_a_failed_theorem_fails_those_that_use_it():
    results = verify(
        theorem("first", assume=X, claim=HALF, proof=[have(r"\mathbb{E}[X] \le 1")]),
        theorem("second", assume=X, claim=HALF, proof=[conclude(by="first")]),
    )
    assert (results["first"].verdict, results["second"].verdict) == ("refuted", "open")
    assert results["second"].reason == "it rests on `first`, which is refuted"


def test_a_circle_is_refused_by_name():
    with pytest.raises(CycleError, match=r"`(hen|egg)` uses `(hen|egg)` uses `(hen|egg)`"):
        verify(
            theorem("hen", assume=X, claim=HALF, proof=[conclude(by="egg")]),
            theorem("egg", assume=X, claim=HALF, proof=[conclude(by="hen")]),
        )
    with pytest.raises(CycleError, match="`itself` uses `itself`"):
        verify(theorem("itself", assume=X, claim=HALF, proof=[conclude(by="itself")]))


def test_edges_come_from_the_proof_and_not_from_the_hints():
    assert "chebyshev" not in verdict(claim=r"x \le x + 1", proof=[conclude(by="chebyshev")]).uses


def test_each_step_has_its_own_verdict_after_one_has_failed():
    result = verdict(assume="x > 0", claim="x < 3x", proof=[chain("x < 4x", "< 2x", "< 3x")])
    [display] = [block for block in result.proof if isinstance(block, Display)]
    assert [str(line.result.verdict) for line in display.lines] == ["proved", "refuted", "proved"]
    assert (result.verdict, result.steps) == ("refuted", 3)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"claim": r"0 \le x", "proof": [cases({"x > 0": [], "x = 0": []})]}, "refuted"),
        ({"claim": r"0 \le x^2", "proof": [cases({"x > 0": [], "x < 0": []})]}, "refuted"),
        ({"claim": r"n \le n^2", "assume": r"n \ge 0", "proof": [induction("n")]}, "refuted"),
        ({"claim": r"\exists y: y > x", "proof": [witness("x")]}, "refuted"),
        ({"claim": r"\exists y: y > x", "proof": [witness("x + 1")]}, "proved"),
        ({"claim": r"\exists y: y \cdot 0 = 0", "proof": [witness("1/x")]}, "conditional"),
        ({"claim": "x = x", "proof": [obtain("x", "x > 0")]}, "unread"),
        ({"claim": "x = x", "proof": [have("y > 0", assume="y > 1"), have("y > 0")]}, "refuted"),
        ({"claim": r"\exists c: |X| \le c \text{ surely}", "assume": X, "proof": [witness("|X|")]}, "unread"),
        ({"claim": "n = 0", "assume": [r"n \in \mathbb{N}", r"n \le 0"], "proof": [induction("n")]}, "proved"),
        ({"claim": "x / x = 1"}, "conditional"),
        ({"claim": "x = 1", "assume": ["x > 2", "x < 2"]}, "open"),
        ({"claim": r"x \le", "proof": []}, "unread"),
        ({"claim": "x = x", "proof": [conclude(), have("x = x")]}, "unread"),
    ],
)
def test_verdicts(arguments, expected, short_hunt):
    assert verdict(**arguments).verdict == expected


@pytest.mark.parametrize(("claim", "expected"), [("x > 0", "proved"), ("x > w", "tested")])
def test_a_step_that_drowns_in_facts_is_tried_with_fewer(claim, expected, monkeypatch):
    def easily_swamped(setting, *rest):
        return Judgement(Result(Verdict.TESTED)) if len(setting.context.facts) > 3 else judge(setting, *rest)

    monkeypatch.setattr(narrowing, "judge", easily_swamped)
    assume = ["x > 1", "x > z", "z > w", "u > 0", "v > 0"]
    assert verdict(assume=assume, claim=claim).verdict == expected


def test_a_hint_that_fits_but_for_a_hypothesis_names_it(monkeypatch):
    monkeypatch.setattr(proofkit.models, "search", lambda *_: proofkit.models.Report(1))
    monkeypatch.setattr(proofkit.models, "breaks", lambda *_: False)
    assert "`markov` needs" in verdict(assume=X[0], claim=HALF, proof=[conclude(by="markov")]).reason


@pytest.mark.parametrize(
    ("hint", "remedy"), [("markow", "did you mean `markov`"), (use("markov", q="1"), "has no symbol `q`")]
)
def test_a_wrong_hint_gets_its_place_and_a_remedy(hint, remedy):
    result = verdict(claim="x = x", proof=[step("x + 0 = x", by=hint)])
    assert result.verdict == "unread"
    assert remedy in result.reason
    assert f"{Path(__file__).name}:" in result.reason


@pytest.mark.parametrize(
    "declare",
    [
        lambda: theorem("two words", claim="x = x"),
        lambda: theorem("mine", claim="\frac{1}{2} < 1"),
        lambda: theorem("mine", claim="\nu > 0"),
        lambda: theorem("mine", claim="x = x", proof=[3]),
        lambda: Library([theorem("twice", claim="x = x")] * 2),
        lambda: Library([theorem("fubini", claim="x = x")]),
    ],
)
def test_a_wrong_declaration_is_refused_with_its_place(declare):
    with pytest.raises(UsageError, match=rf"{Path(__file__).name}:\d+"):
        declare()


def test_an_induction_shows_its_goals_with_the_numerals_added():
    result = verdict(
        assume=[r"n \in \mathbb{N}", "a_1 > 0", r"\forall k: a_{k + 1} \ge a_k"],
        claim="a_{n + 1} > 0",
        proof=[induction("n")],
    )
    assert result.verdict == "proved"
    assert result.proof[0].body[1].body[-1].formulas == ("a_{n + 2} > 0",)
