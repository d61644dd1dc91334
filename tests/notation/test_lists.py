r"""An assumption on `a_1, \dots, a_n` says nothing of other entries."""

import pytest

from proofkit import prove

COUNTS = [r"n \in \mathbb{Z}", r"m \in \mathbb{Z}", r"n \ge 2", r"m \ge 1"]
SIGNED, SAMPLE = r"a_1, \dots, a_n \ge 0", r"X_1, \dots, X_n \text{ iid}"


@pytest.mark.parametrize(
    ("claim", "listed"),
    [
        (r"a_{n+1} \ge 0", SIGNED),
        (r"a_{2n} \ge 0", SIGNED),
        (r"a_0 \ge 0", SIGNED),
        (r"a_m \ge 0", SIGNED),
        (r"\sum_{i=1}^m a_i \ge 0", SIGNED),
        (r"\sum_{i=0}^n a_i \ge 0", SIGNED),
        (r"\sum_{i=1}^n a_{i+1} \ge 0", SIGNED),
        (r"a_4 \ge 0", r"a_1, \dots, a_3 \ge 0"),
        ("E[X_{n+1}] = E[X_1]", SAMPLE),
    ],
)
def test_an_entry_outside_the_list_is_refused(claim, listed):
    result = prove(claim, [listed, *COUNTS])
    assert str(result.verdict) == "unread"
    assert "outside the list" in result.reason


@pytest.mark.parametrize(
    ("claim", "listed"),
    [
        (r"a_1 + a_n + a_i \ge 0", SIGNED),
        (r"a_1 + \dots + a_n \ge 0", SIGNED),
        (r"\sum_{i \in [n]} a_i \ge 0", SIGNED),
        (r"\sum_{i=1}^{n-1} a_i a_{i+1} \ge 0", SIGNED),
        (r"E[\sum_{i=1}^n X_i] = n E[X_1]", SAMPLE),
    ],
)
def test_entries_inside_it_have_the_property(claim, listed):
    assert str(prove(claim, [listed, *COUNTS]).verdict) == "proved"
