"""The numeric checker, on claims written as a user would write them."""

import json
from pathlib import Path

import pytest
from flint import ctx

from proofkit.errors import ReadError, UsageError
from proofkit.models import search
from proofkit.notation.scope import Scope
from proofkit.terms.build import TRUE, conjunction

FILES = sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]
HARD = [json.loads(line) for line in (Path(__file__).parent / "hard.jsonl").read_text("utf-8").splitlines()]
N = r"n \in \mathbb{Z}; n \ge 1"


def look(claim, assume="", effort=2, share=1.0):
    assume = [part for part in assume.split("; ") if part] if isinstance(assume, str) else assume
    reading = Scope().read(assume=assume, formulas=[claim])
    props = [prop for assumption in reading.assumptions for prop in assumption.props]
    return search([*props, *reading.implicit, *reading.inhabited], conjunction(reading.formulas[0]), effort, share)


def reports(truth, effort, share=1.0):
    for case in (case for case in CASES if case["truth"] == truth):
        try:
            yield case["id"], look(case["claim"], case["assume"], effort, share)
        except ReadError:
            continue


def test_true_cases_have_models_and_raise_no_alarm():
    found = dict(reports("true", 1, 0.25))
    assert len(found) > 200
    assert [name for name, r in found.items() if r.counterexample or r.undefined or not r.models] == []


def test_false_cases_are_refuted():
    found = dict(reports("false", 2))
    assert sum(r.counterexample is not None for r in found.values()) >= 0.98 * len(found) > 130


def test_hard_cases_are_refuted():
    """Model-labelled: tight points, narrow windows, large n, tiny gaps, equations, large arrays and skewed laws."""
    cases = [case for case in HARD if case["truth"] == "false"][::5]
    missed = [case["id"] for case in cases if not look(case["claim"], case["assume"]).counterexample]
    assert len(missed) <= 0.05 * len(cases), missed


def test_their_true_neighbours_raise_no_alarm():
    for k, case in enumerate(case for case in HARD if case["truth"] == "true"):
        report = look(case["claim"], case["assume"], 2 if k % 16 == 0 else 1, 0.4)
        assert not (report.counterexample or report.undefined), case["id"]


def test_undefined_cases_are_noticed():
    found = dict(reports("undefined", 1))
    assert found
    assert [name for name, r in found.items() if not r.undefined or r.counterexample] == []


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (r"e^x > ex", ""),
        (r"x \log x > -\frac{1}{e}", "x > 0"),
        (r"(x - 0.73219)^2 \ge 10^{-10}", ""),
        (r"\log n \le 15", N),
        (r"\sqrt{1 + x} \ge 1 + \frac{x}{2}", r"0 < x < 10^{-12}"),
        (r"\sum_{i=1}^n a_i \le 5", N + r"; 0 \le a_i \le 1"),
        (r"\mathbb{E}[X^3] \le 10", r"X \text{ random}; \mathbb{E}[X] = 0; \mathbb{E}[X^2] \le 1"),
        (r"a_n \le a_1", N + r"; a_{t+1} = 2 a_t"),
    ],
)
def test_counterexamples_that_plain_sampling_misses(claim, assume):
    assert look(claim, assume).counterexample


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (r"R \le 0", r"\forall s > 0: R \le s"),
        (r"b_n \le 1", N + r"; b_t \le a_{t+1}; a_t \le 1"),
        (r"a_n \le a_1", N + r"; a_{t+1} \le a_t"),
        (r"f(e^x) \le 1", r"\forall z: f(z) \le 1"),
        (r"|A| \le 2^n", N + r"; A \subset \mathbb{R}^n; \forall a \in A: a_i \in \{0, 1\}"),
        (r"\sqrt{2}\sqrt{3} \le \sqrt{6}", ""),
    ],
)
def test_traps_raise_no_alarm(claim, assume):
    report = look(claim, assume, 1)
    assert report.models
    assert not report.counterexample
    assert not report.undefined


def test_sides_are_in_the_order_written():
    found = look(r"1 \ge x", "x = 2").counterexample
    assert (found.values, found.left, found.right) == ({"x": "2"}, "1", "2")


def test_outcomes_are_folded_into_the_law():
    found = look(r"\mathbb{E}[X^2] \le \mathbb{E}[X]^2", r"X \text{ random}").counterexample
    assert list(found.values) == ["X"]
    assert found.values["X"].count("with probability") == 2


def test_contradictory_assumptions_have_no_model():
    assert look("x = 0", "x < y; y < x", 1).models == 0


@pytest.mark.parametrize(
    ("claim", "assume", "values"),
    [
        (r"f(1) \le 1", "f(1) = 2", {"f(1)": "2"}),
        (r"a_n \le 1", "n = 3; a_n = 2", {"n": "3", "a_3": "2"}),
        (r"\phi(1) \le 0", r"\phi \text{ convex}", {r"\phi(x)": "max(0, x)"}),
        (
            r"\sup_{h \in H} h(x) \le 0",
            r"\forall h \in H: h(z) = 1",
            {"H": "{h_1}", "h_1(z_1)": "1", "x": "z_1"},
        ),
    ],
)
def test_functions_are_shown_by_their_entries(claim, assume, values):
    assert look(claim, assume).counterexample.values == values


def test_sides_that_all_but_agree_are_shown_by_their_difference():
    assert look(r"1 + e^{-x} \le 1", "x = 100").counterexample.right == "less by about 3.72008e-44"


def test_a_huge_sum_is_enclosed_or_abandoned():
    assert look(r"\sum_{i=1}^{10^{12}} i \le 5 \cdot 10^{23}").counterexample
    assert not look(r"\sum_{i=1}^{10^{12}} i \le 5 \cdot 10^{23} + 5 \cdot 10^{11}").counterexample
    assert not look(r"\sum_{i=1}^{10^{12}} i \le 500000000000500000000000", effort=1).counterexample
    assert not look(r"\sum_{i=1}^{10^{12}} a_i \le 0", effort=1).counterexample


@pytest.mark.parametrize("equation", [r"\frac{1}{x^2 - 2} = 0", r"\lfloor x \rfloor = \frac{1}{2}"])
def test_a_jump_across_zero_is_not_a_root(equation, short_hunt):
    assert look("x = 0", equation).models == 0


@pytest.mark.parametrize(
    ("body", "value"),
    [
        (r"\left(\sum_{i=1}^4 X_i\right)^2", r"\frac{8}{3}"),
        (r"\max_{1 \le i \le 4} X_i", r"\frac{65}{81}"),
        (r"\sum_{i=1}^4 \sum_{j=1}^4 X_i X_j", r"\frac{8}{3}"),
        (r"\sum_{i=1}^4 i X_i", r"\frac{10}{3}"),
        (r"X_1 \sum_{i=1}^4 X_i", r"\frac{2}{3}"),
        (r"\sum_{i=1}^3 X_i \cdot \sum_{j=1}^4 X_j", "2"),
        (r"\sum_{i=1}^4 X_i X_{i+1}", r"\frac{4}{9}"),
        (r"\sum_{i=1}^4 \sum_{j=1}^i X_j", r"\frac{10}{3}"),
    ],
)
def test_expectations_are_exact_whether_or_not_the_order_of_the_sample_matters(body, value):
    coins = r"X_i \text{ iid}; X_i \sim \mathrm{Bernoulli}(1/3)"
    assert look(rf"\mathbb{{E}}\left[{body}\right] \ne {value}", coins, 1).counterexample


def test_the_report_is_repeatable_and_the_precision_is_restored():
    before = ctx.prec
    assert look(r"e^x \le 1 + x + x^2") == look(r"e^x \le 1 + x + x^2")
    assert ctx.prec == before


def test_an_unknown_effort_is_refused():
    with pytest.raises(UsageError, match="0, 1 or 2"):
        search([], TRUE, 3)


@pytest.mark.parametrize(
    "term",
    [
        r"\frac{1}{k}",
        r"\frac{\log k}{\sqrt{k + 1}}",
        "e^{-k/500}",
        "|k - 3000|",
        "(k - 2500)^3",
        "k^{-1.5}",
        r"\min(k, 99) + \max(k, 99)^2",
    ],
)
def test_a_long_sum_is_enclosed(term):
    """Against the same terms added one by one, in runs that are short enough for that."""
    whole = rf"\sum_{{k=1}}^{{6000}} {term}"
    runs = rf"\left(\sum_{{k=1}}^{{3000}} {term}\right) + \sum_{{k=3001}}^{{6000}} {term}"
    assert not look(f"{whole} = {runs}", effort=2, share=0.2).counterexample
    assert look(rf"{whole} \ge 1.05 \cdot \left({runs}\right)").counterexample
