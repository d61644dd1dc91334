import pytest

from proofkit.errors import UsageError
from proofkit.render.renaming import Renaming, renamed


def rename(result, *wishes):
    notes = []
    [done] = renamed([result], list(map(Renaming.read, wishes)), notes.append)
    return done, notes


def test_every_formula_is_renamed_and_no_word(course):
    done, notes = rename(course[2], "n=m", "eps=σ", r"A=\mathcal{A}")
    assert done.statement == r"\frac{M}{m} \le \frac{r \sqrt{2 \log |\mathcal{A}|}}{m}"
    assert r"\sigma_i \text{ Rademacher}" in done.hypotheses
    assert r"random signs only as much as $\sqrt{\log |\mathcal{A}|}$" in done.about
    assert done.about.startswith("A finite set")
    assert r"\epsilon" not in repr(done.proof)
    assert notes == []


@pytest.mark.parametrize(
    ("statement", "wishes", "expected"),
    [
        (r"\sum_{i=1}^n i \le n^2", ["n=i"], r"\sum_{n=1}^i n \le i^2"),
        (r"n \le n + m^2", ["n=m"], r"m \le m + n^2"),
        (r"a \le a + b^2 + c^2", ["a=b", "b=c"], r"b \le b + c^2 + a^2"),
        (r"x^n \le \hat{R} + R", [r"n=\mathcal{N}", "R=L"], r"x^{\mathcal{N}} \le \hat{L} + L"),
        (r"\ln n \le\delta n", ["delta=d", "n=nu"], r"\ln \nu \le d \nu"),
    ],
)
def test_no_symbol_is_captured(statement, wishes, expected, theorem):
    assert rename(theorem("t", statement=statement), *wishes)[0].statement == expected


def test_a_displaced_symbol_is_reported(theorem):
    assert rename(theorem("t", statement=r"n \le m"), "n=m")[1] == ["`t` already has m, which becomes n there"]


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        (["n"], "write it as in"),
        (["n=2n"], "not one letter"),
        ([r"n=\input"], "not one letter"),
        (["n=e"], "fixed meaning"),
        (["q=r"], "`q` is not a symbol"),
        (["other:n=r"], "a theorem `other`"),
        (["n=r", "x=r"], "the same name"),
        (["n=d"], "no longer read as what was checked"),
    ],
)
def test_refusals(wishes, message, theorem):
    with pytest.raises(UsageError) as caught:
        rename(theorem("t", statement=r"n \le \frac{d}{d x}(x^2)"), *wishes)
    assert message in str(caught.value)
