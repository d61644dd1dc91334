"""Sums of unspecified sequences, on which the numeric checker is silent."""

import pytest

from proofkit import prove

A, B = r"\sum_{k=1}^{\infty} a_k", r"\sum_{k=1}^{\infty} b_k"


@pytest.mark.parametrize(
    ("claim", "needed", "others"),
    [
        (rf"{A} \ge a_1", r"a_i \ge 0", [rf"{A} \le 1"]),
        (rf"{A} \le 1", r"0 \le a_i", [r"a_i \le b_i", rf"{B} \le 1"]),
        (r"\sum_{k=1}^{\infty} (2a_k + b_k) = 5", f"{B} = 3", [f"{A} = 1"]),
        (r"\sum_{k=2}^{\infty} a_k = 1 - a_1", f"{A} = 1", []),
    ],
)
def test_it_is_proved_only_with_every_assumption(claim, needed, others, short_hunt):
    assert str(prove(claim, [needed, *others]).verdict) == "proved"
    assert str(prove(claim, others).verdict) != "proved"


def test_a_sum_that_may_diverge_is_conditional():
    assert str(prove(rf"{A} \ge 0", [r"a_i \ge 0"]).verdict) == "conditional"
