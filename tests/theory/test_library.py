"""The shipped theorems are proved, and their false variants are not."""

from dataclasses import replace

import pytest

from proofkit import Library, models
from proofkit.tactics.budget import Budget

CORE = [
    "markov",
    "chebyshev",
    "chernoff",
    "union_bound",
    "hoeffding_lemma",
    "hoeffding",
    "hoeffding_two_sided",
    "massart",
    "symmetrization",
    "growth_bound",
    "sauer_shelah",
    "sauer_bound",
    "pac_realizable",
]
LIBRARY = Library.load()


def test_everything_is_proved_from_the_axioms_and_has_a_model():
    results = LIBRARY.verify()
    assert set(CORE) <= results.keys()
    assert {name: r.reason for name, r in results.items() if r.verdict != "proved" or r.admitted} == {}
    assert [name for name, result in results.items() if not result.models and result.kind != "definition"] == []
    assert all(results[name].axioms and results[name].steps for name in CORE)
    assert results["massart"].steps <= 25
    assert sum(results[name].steps for name in ("pajor", "sauer_shelah")) <= 60
    assert {"chernoff", "hoeffding_lemma"} <= set(results["hoeffding"].uses)
    assert "massart" in results["growth_bound"].uses
    assert "union_bound" in results["pac_realizable"].uses
    assert any("supremum" in sentence for sentence in results["symmetrization"].regularity)
    assert not any("supremum" in sentence for sentence in results["massart"].regularity)


# For each theorem: a better constant, as an edit of the claim, and a hypothesis that cannot be dropped.
VARIANTS = {
    "markov": (("{t}", "{2t}"), r"X \ge 0"),
    "chebyshev": (("{t^2}", "{2t^2}"), "t > 0"),
    "chernoff": (("e^{-st}", r"\frac{1}{2} e^{-st}"), r"s \ge 0"),
    "union_bound": ((r"\le \sum", r"\le \frac{9}{10} \sum"), r"I \text{ finite}"),
    "hoeffding_lemma": (("/ 8", "/ 9"), r"a \le X \le b"),
    "hoeffding": (("2t^2", "3t^2"), r"t \ge 0"),
    "hoeffding_two_sided": ((r"\le 2 \exp", r"\le \exp"), r"\forall i \in [n]: a \le X_i \le b"),
    "massart": ((r"\sqrt{2 \log", r"\sqrt{\log"), r"\forall a \in A: \|a\| \le r"),
    "symmetrization": ((r"\le 2 ", r"\le \frac{1}{2} "), r"n \ge 1"),
    "growth_bound": ((r"2 \log", r"\log"), r"\forall f \in \mathcal{F}: f(z) \in \{-1, 1\}"),
    "sauer_shelah": (("k=0", "k=1"), "Shatters"),
    "sauer_bound": (("{en}", "{n}"), "Shatters"),
    "pac_realizable": ((r"1 - \delta", r"1 - \delta / 100"), r"m \ge \frac"),
}


def variant(name, change):
    theorem = LIBRARY.theorems[name]
    (old, new), needed = VARIANTS[name]
    if change == "constant":
        changed = replace(theorem, claim=theorem.claim.replace(old, new))
    elif change == "hypothesis":
        changed = replace(theorem, assume=tuple(each for each in theorem.assume if needed not in each))
    else:
        left, sign, right = theorem.reading.scope.sides(theorem.reading.formulas[0][0])
        changed = replace(theorem, claim=left + (r" \ge " if sign == r"\le" else r" \le ") + right)
    assert changed != theorem
    return changed


@pytest.mark.parametrize("change", ["relation", "constant", "hypothesis"])
@pytest.mark.parametrize("name", CORE)
def test_a_broken_theorem_is_not_proved(name, change):
    library = Library([*LIBRARY.theorems.values(), replace(variant(name, change), name="broken")])
    assert library.verify_alone("broken").verdict != "proved"


@pytest.mark.parametrize("change", ["relation", "constant"])
@pytest.mark.parametrize("name", CORE)
def test_the_kernel_rejects_it_without_the_numeric_checker(name, change, monkeypatch):
    monkeypatch.setattr(models, "search", lambda *_: models.Report(1))
    monkeypatch.setattr(models, "breaks", lambda *_: False)
    monkeypatch.setattr(Budget.__init__, "__defaults__", (1200, 15))
    library = Library([*LIBRARY.theorems.values(), replace(variant(name, change), name="broken")])
    assert library.verify_alone("broken").verdict == "tested"
