"""The shipped theorems are proved from the axioms."""

import re
from pathlib import Path

import pytest

from proofkit import Library, kernel
from proofkit.axioms import AXIOMS, DEFINITIONS
from proofkit.resources import folder
from proofkit.work import Desk

LIBRARY = Library.load()
DOCS = Path(__file__).parents[2] / "docs"
# Its hypotheses hold of the zero sequence alone, which no search draws.
WITHOUT_A_MODEL = ["terms_must_shrink"]


@pytest.fixture(scope="module")
def results():
    with Desk.opened() as desk:  # with the cache that all the tests share
        return LIBRARY.verify(desk=desk)


def test_everything_is_proved_from_the_axioms_and_has_a_model(results):
    assert {name: r.reason for name, r in results.items() if r.verdict != "proved" or r.admitted} == {}
    assert [name for name, r in results.items() if not r.models and r.kind != "definition"] == WITHOUT_A_MODEL
    assert all(r.axioms and r.steps and r.about for r in results.values() if r.kind == "theorem")

    assert max(r.steps for r in results.values() if r.kind == "theorem") <= 15

    assert {"chernoff", "hoeffding_lemma"} <= set(results["hoeffding"].uses)
    assert {"massart", "growth_function"} <= set(results["growth_bound"].uses)
    assert {"union_bound", "risk"} <= set(results["uniform_convergence"].uses)
    assert any("supremum" in sentence for sentence in results["symmetrization"].regularity)
    assert not any("supremum" in sentence for sentence in results["massart"].regularity)


def test_every_file_is_listed():
    root = folder("theorems")
    files = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.py"))
    assert files == sorted((root / "contents.txt").read_text().split())


def test_a_sampled_index_is_not_printed_as_a_hypothesis():
    theorem = LIBRARY.theorems["mcdiarmid"]
    assert len(theorem.hypotheses) == len(theorem.assume) - 1
    assert "sampled" not in " ".join(theorem.hypotheses)


def test_the_manual_lists_every_theorem_and_definition():
    listed = re.findall(r"(?m)^\| `(\w+)` \|", (DOCS / "library.md").read_text("utf-8"))
    shown = [name for name, each in LIBRARY.theorems.items() if each.kind in ("theorem", "definition")]
    assert sorted(listed) == sorted(shown)


def test_the_manual_says_what_is_trusted():
    page = (DOCS / "trust.md").read_text("utf-8")
    assert f"{len(AXIOMS)} axioms and {len(DEFINITIONS)} definitions" in page
    helpers = {"Fact", "Source", "definedness", "derivative", "sides"}  # which make no fact
    assert {name for name in kernel.__all__ if f"`{name}`" not in page} <= helpers
