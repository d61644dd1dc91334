"""The library serves `prove` and `check`."""

import pytest

from proofkit import prove
from proofkit.notation import Scope
from proofkit.repairs.hypotheses import misapplied
from proofkit.theory.claims import premises

N = [r"n \in \mathbb{Z}", r"n \ge 1"]
INDEPENDENT, RANGE, POSITIVE = r"X_i \text{ independent}", r"0 \le X_i \le 1", "t > 0"
TAIL = r"\mathbb{P}(\sum_{i=1}^n (X_i - \mathbb{E}[X_i]) \ge t) \le "
HOEFFDING = TAIL + "e^{-2t^2/n}"


@pytest.mark.parametrize(
    ("claim", "assume", "title"),
    [
        (HOEFFDING, [RANGE], "Hoeffding's inequality"),
        (
            TAIL + r"\exp(-\frac{t^2}{2(v + t/3)})",
            [r"X_i - \mathbb{E}[X_i] \le 1", r"\sum_{i=1}^n \mathrm{Var}(X_i) \le v", "v > 0"],
            "Bernstein's inequality",
        ),
    ],
)
def test_a_theorem_is_found_with_no_hint(claim, assume, title):
    result = prove(claim, [*N, INDEPENDENT, POSITIVE, *assume])
    assert (result.verdict, result.reason) == ("proved", title)


@pytest.mark.parametrize(
    ("claim", "assume", "needed"),
    [
        (HOEFFDING, [r"X_i \text{ random}", RANGE], INDEPENDENT),
        (TAIL + "e^{-2t^2/(n (b - a)^2)}", [INDEPENDENT, "a < b"], r"a \le X_i \le b"),
    ],
)
def test_a_misapplied_theorem_names_the_missing_hypothesis(claim, assume, needed):
    sentence = misapplied(premises(Scope(), [*N, POSITIVE, *assume]), claim, ())
    assert sentence == f"Hoeffding's inequality would give it, but needs ${needed}$"


def test_a_wrong_constant_is_not_blamed_on_a_hypothesis():
    assert not misapplied(premises(Scope(), [*N, INDEPENDENT, RANGE, POSITIVE]), TAIL + "e^{-9t^2/n}", ())
