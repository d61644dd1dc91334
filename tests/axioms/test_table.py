from dataclasses import replace

import pytest

from proofkit import models
from proofkit.axioms import AXIOMS, DEFINITIONS

EVERY = {**AXIOMS, **DEFINITIONS}


def test_the_axioms_are_few():
    assert len(AXIOMS) <= 40


@pytest.mark.parametrize("name", EVERY)
def test_it_holds_on_finite_models(name):
    report = models.search(EVERY[name].premises, EVERY[name].conclusion, 1)
    assert report.counterexample is None
    assert report.models >= 1


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("exp_add", "e^x e^y", "e^x + e^y"),
        ("exp_tangent", r"\le", "<"),
        ("power_step", "n + 1", "n + 2"),
        ("pascal", "k - 1", "k + 1"),
        ("sum_linear", r"c \cdot (\sum", r"(\sum"),
        ("sum_monotone", r"\le", "<"),
        ("sum_subset", r"\mathbb{1}[x \in S] \cdot", ""),
        ("sum_last_entry", "v[n + 1 := b]", "v[n := b]"),
        ("product_last", "f(b)", "f(a)"),
        ("sin_half_turn", r"-\sin", r"\sin"),
        ("expect_monotone", r"\le", r"\ge"),
        ("expect_coordinate", "D_k", "D_{k + 1}"),
        ("expect_rademacher", "f(-1)", "f(0)"),
        ("expect_bernoulli", "(1 - p)", "p"),
        ("in_filter", r"\land", r"\lor"),
        ("update_entry", "i = k", r"i \ne k"),
    ],
)
def test_the_models_would_notice_a_slip(name, old, new):
    assert old in EVERY[name].claim
    wrong = replace(EVERY[name], claim=EVERY[name].claim.replace(old, new))
    assert models.search(wrong.premises, wrong.conclusion, 2).counterexample
