"""With the cache or without, in one process or several, the output is the same."""

from pathlib import Path

import pytest

from proofkit.work import Desk
from proofkit.work import desk as desks

NOTES = r"""\section{One}
Let $x > 0$ and $y = 2x$. Then
\[ x^3 \ge 0 \]
and so
\[ y + x = 3x \]
\section{Two}
% proofkit: assume a \ge 1
\[ a^2 \ge a \]
\[ (a-2)^2 = a^2 - 3a + 4 \]
"""
THEOREMS = r"""from proofkit import *
lemma("first", assume="x > 1", claim="x^2 > 1")
theorem("second", assume="y > 1", claim="y^2 > 1", proof=[conclude(by="first")])
"""


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    """The questions that were not found in a cache, which starts empty."""
    monkeypatch.setenv("PROOFKIT_CACHE_DIR", str(tmp_path / "cache"))
    questions, work = [], Desk.work
    monkeypatch.setattr(Desk, "work", lambda desk, *arguments: questions.append(arguments[0]) or work(desk, *arguments))
    return questions


@pytest.mark.parametrize(
    ("old", "new", "most"),
    [
        ("", "", 0),
        (r"\section{One}", "Moved\n\ndown.\n\\section{One}", 0),
        ("a^2 - 3a", "a^2 - 4a", 1),
        ("y + x = 3x", "y + x + z = 3x + z", 1),
        ("y = 2x", "y = 5x", 1),
        ("x > 0", "x < 0", 2),
        (r"a \ge 1", r"a \ge 0", 4),
    ],
)
def test_an_edit_is_seen_and_costs_only_the_steps_that_it_touches(run, asked, old, new, most):
    Path("a.tex").write_text(NOTES)
    before = run("check", "a.tex", "--json").json
    asked.clear()
    Path("a.tex").write_text(NOTES.replace(old, new))
    cached = run("check", "a.tex", "--json").json
    assert len(asked) <= most
    assert cached == run("check", "a.tex", "--json", "--no-cache").json
    assert (cached != before) == bool(old)


def test_no_cache_writes_nothing(run):
    Path("a.tex").write_text(r"\[ x^2 \ge 0 \]")
    run("check", "a.tex", "--no-cache")
    assert not Path("cache").exists()


def test_a_theorem_is_checked_again_when_a_statement_that_it_cites_changes(run, asked):
    Path("mine.py").write_text(THEOREMS)
    first = run("verify", "mine.py", "--json")
    asked.clear()
    assert run("verify", "mine.py", "--json").json == first.json
    assert not asked
    Path("mine.py").write_text(THEOREMS.replace('"x > 1"', '"x > 0"'))
    assert (first.status, run("verify", "mine.py").status) == (0, 1)
    assert [question.name for question in asked] == ["first", "second"]


def test_workers_give_the_same_results_in_the_same_order(run, monkeypatch):
    Path("mine.py").write_text(THEOREMS + 'lemma("third", claim="z^2 + 1 > 0")\nprint("loaded")')
    Path("a.tex").write_text("".join(NOTES.replace("3x", f"{k}x").replace("3a", "4a") for k in (3, 4, 5)))
    calls = [("check", "a.tex", "--json", "--no-cache"), ("verify", "mine.py", "--json", "--no-cache")]
    alone = [run(*call) for call in calls]
    monkeypatch.setenv("PROOFKIT_WORKERS", "2")
    monkeypatch.setattr(desks, "BUSY_SECONDS", 0)
    assert [run(*call) for call in calls] == alone
