import math
from pathlib import Path

import pytest


def test_how_many_examples(run):
    done = run("eval", "pac_realizable", "|H|=2^1000", "ε=0.1", "δ=0.001", "--solve", "m")
    assert (done.status, done.out.splitlines()[0]) == (0, "m = 7001")


def test_a_bound_as_json(run):
    found = run("eval", "markov", "E[X]=1", "t=3", "--json").json
    assert (found["bound"], found["rounding"]) == ("0.333334", "rounded up")
    assert r"X \ge 0" in found["assuming"]


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("eval markov E[X]=1 t=-1", 1, "outside the hypotheses of `markov`: $t > 0$"),
        ("eval markov E[X]=1", 2, "needs a value for `t`"),
        ("eval markov t=1 q=2", 2, "no quantity `q`; it has `t`, `E[X]`"),
        ("eval markov t=1 t=2", 2, "given twice"),
        ("eval markov t=q", 2, "mentions `q`"),
        ("eval markov t=1 X~Cauchy", 2, "Bernoulli(p)"),
        ("eval markov E[X]=1 --solve t", 2, "--bound"),
        ("eval markov --solve t --bound 0.1", 2, "needs a value for `E[X]`"),
        ("eval markov E[X]=1 --solve t --bound -1", 1, "no value of $t$ was found"),
        ("eval growth_function n=1", 2, "is a definition"),
        ("eval t=1", 2, "name a theorem"),
        ("plot markov E[X]=1 --over t=2..1", 2, "not a range"),
        ("plot markov E[X]=1 --over t=-2..-1", 1, "outside the hypotheses"),
        ("plot markov E[X]=1 --over t=1..2 -o a.gif", 2, ".svg, .pdf or .png"),
        ("plot markov E[X]=1 --over t=1..2 --steps", 2, "a law"),
    ],
)
def test_refusals(run, command, status, message):
    done = run(*command.split())
    assert (done.status, done.out) == (status, "")
    assert message in done.err


def test_an_unproved_bound_is_not_computed(run):
    Path("mine.py").write_text('from proofkit import theorem\ntheorem("wrong", claim="x^2 < 2x")')
    done = run("eval", "mine.py", "x=1")
    assert (done.status, done.out) == (1, "")
    assert "`wrong` is refuted" in done.err


def test_bounds_beside_the_exact_quantity(run):
    found = run("plot", "markov", "chernoff", "s=1", "X~Bernoulli(0.3)", "--over", "t=0..3", "--json").json
    markov, chernoff, exact = (dict(zip(found["x"], curve["values"], strict=True)) for curve in found["curves"])
    assert (markov[0], markov[2], exact[0.5], exact[2]) == (None, 0.15, 0.3, 0)
    assert chernoff[2] == pytest.approx(math.exp(-2) * (0.7 + 0.3 * math.e), rel=1e-5)


def test_sample_sizes_against_a_parameter(run):
    found = run("plot", "pac_realizable", "H=2^20", "delta=0.05", "--over", "eps=0..0.3", "--solve", "m", "--json").json
    expected = [math.ceil(math.log(2**20 / 0.05) / x) if x else None for x in found["x"]]
    assert found["curves"][0]["values"] == expected


def test_what_a_value_means_is_said(run):
    assert "says nothing" in run("eval", "markov", "E[X]=2", "t=1").out
    assert "says nothing" not in run("eval", "markov", "E[X]=1", "t=2").out
    assert "give a value to `E[X]`" in run("eval", "markov", "t=2").out
    assert r"with $\mathbb{E}[X] = 1$, $t = 2$" in run("eval", "markov", "E[X]=1", "t=2").out


def test_a_letter_that_the_bound_does_not_need_stays_assumed(run):
    found = run("eval", "bernstein", "t=10", "v=25", "b=0", "--json").json
    assert (found["bound"], r"n \ge 1" in found["assuming"]) == ("0.135336", True)


def test_theorems_that_use_different_letters(run):
    values = ["H=1000", "delta=0.05", "--over", "eps,gamma=0.05..0.1", "--solve", "m,n", "--json"]
    curves = run("plot", "pac_realizable", "sample_complexity", *values).json["curves"]
    assert [curve["values"][0] for curve in curves] == [199, 2120]


def test_the_step_that_loses_most(run):
    done = run("plot", "hoeffding_lemma", "a=0", "b=1", "X~Bernoulli(0.1)", "--over", "s=-3..3", "--steps")
    assert [line for line in done.out.splitlines() if "the most" in line and "e^{h^2/8}" in line]
    assert "loses the most" in Path("plot.svg").read_text("utf-8")
