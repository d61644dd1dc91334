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
N = r"n \in \mathbb{Z}; n \ge 1"


def look(claim, assume="", effort=2):
    assume = [part for part in assume.split("; ") if part] if isinstance(assume, str) else assume
    reading = Scope().read(assume=assume, formulas=[claim])
    props = [prop for assumption in reading.assumptions for prop in assumption.props]
    return search([*props, *reading.implicit, *reading.inhabited], conjunction(reading.formulas[0]), effort)


def reports(truth, effort):
    for case in (case for case in CASES if case["truth"] == truth):
        try:
            yield case["id"], look(case["claim"], case["assume"], effort)
        except ReadError:
            continue


def test_true_cases_have_models_and_raise_no_alarm():
    found = dict(reports("true", 1))
    assert len(found) > 200
    assert [name for name, r in found.items() if r.counterexample or r.undefined or not r.models] == []


def test_false_cases_are_refuted():
    found = dict(reports("false", 2))
    assert sum(r.counterexample is not None for r in found.values()) >= 0.97 * len(found) > 130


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


def test_a_huge_sum_is_abandoned():
    assert not look(r"\sum_{i=1}^{10^{12}} i \le 0", effort=1).counterexample


def test_the_report_is_repeatable_and_the_precision_is_restored():
    before = ctx.prec
    assert look(r"e^x \le 1 + x + x^2") == look(r"e^x \le 1 + x + x^2")
    assert ctx.prec == before


def test_an_unknown_effort_is_refused():
    with pytest.raises(UsageError, match="0, 1 or 2"):
        search([], TRUE, 3)
