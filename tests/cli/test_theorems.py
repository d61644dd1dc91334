"""The commands that take theorems, with the real library."""

import os
from pathlib import Path

import pytest

MINE = r"""from proofkit import admit, chain, step, theorem

print("loading")
theorem("square", claim=r"2x \le x^2 + 1", proof=[chain(r"2x \le 2x + (x-1)^2", "= x^2 + 1")])
theorem("double", claim=r"4y \le 4y^2 + 1", proof=[chain(step(r"2 (2y) \le (2y)^2 + 1", by="square"))])
"""
WRONG = MINE + r'theorem("wrong", claim=r"x \le x^2", proof=[chain(r"x \le x^2")])'
LEANING = MINE + r'theorem("leaning", claim="-e^x < 2", proof=[admit("-e^x < 1", name="small")])'


def test_verify_a_library_theorem(run):
    done = run("verify", "markov", "--json", "--no-cache")
    [theorem] = done.json["theorems"]
    assert (done.status, theorem["name"], theorem["verdict"], theorem["admitted"]) == (0, "markov", "proved", [])
    assert theorem["steps"] > 0
    assert theorem["models"] > 0
    assert theorem["axioms"]


def test_verify_a_file(run):
    Path("mine.py").write_text(WRONG)
    done = run("verify", "mine.py", "--json")
    assert done.status == 1
    assert {t["name"]: t["verdict"] for t in done.json["theorems"]} == {
        "square": "proved",
        "double": "proved",
        "wrong": "refuted",
    }
    assert "mine.py:6: refuted" in run("verify", "mine.py").out


def test_admitted_is_conditional(run):
    Path("mine.py").write_text(LEANING)
    assert run("verify", "mine.py").status == 1
    done = run("render", "mine.py", "--to", "markdown")
    assert done.status == 0
    assert "admitted without proof: small" in done.out


@pytest.mark.parametrize(
    ("source", "message"),
    [("x = (", "mine.py:1"), ("\n1/0", "mine.py:2"), ("raise SystemExit(0)", "mine.py"), ("", "declares no theorem")],
)
def test_a_broken_file(run, source, message):
    Path("mine.py").write_text(source)
    done = run("verify", "mine.py")
    assert (done.status, done.out) == (2, "")
    assert message in done.err


@pytest.mark.parametrize(
    ("target", "message"), [("markow", "`markov`"), ("gone.py", "gone.py"), ("a.tex", "proofkit check")]
)
def test_an_unknown_target(run, target, message):
    done = run("verify", target)
    assert done.status == 2
    assert message in done.err


def test_unproved_is_not_written(run):
    Path("mine.py").write_text(WRONG)
    Path("out.tex").write_text("old")
    for command in (["render", "mine.py", "--to", "latex", "-o", "out.tex"], ["build", "mine.py"]):
        done = run(*command)
        assert done.status == 1
        assert "mine.py:6" in done.err
    assert Path("out.tex").read_text() == "old"
    assert not Path("course").exists()
    assert "not proved" in run("render", "mine.py", "--to", "latex", "--draft").out


def test_render(run):
    Path("mine.py").write_text(MINE)
    assert run("render", "mine.py", "--to", "beamer").out.startswith(r"\documentclass")
    assert r"\documentclass" not in run("render", "mine.py", "--to", "latex", "--fragment").out
    for place in (".", "mine.py", "mine.py/a"):
        assert run("render", "mine.py", "--to", "html", "-o", place).status == 2
    assert Path("mine.py").read_text() == MINE


def test_build_writes_the_course(run):
    assert run("build", "markov").status == 0
    assert sorted(os.listdir("course")) == ["notes.md", "notes.tex", "site", "slides.tex"]
    assert "Markov" in Path("course/site/index.html").read_text("utf-8")


def test_list(run):
    assert "massart" in run("list").out
    assert {"markov", "sauer_shelah"} <= {theorem["name"] for theorem in run("list", "--json").json["theorems"]}
    axioms = run("list", "--axioms", "--json").json["axioms"]
    trusted = run("list", "--axioms").out
    assert axioms[0]["statement"] in trusted
    assert all(word in trusted for word in ("mean_value: ", "z3-solver ", "every expectation exists"))


def test_graph(run):
    Path("mine.py").write_text(MINE)
    assert "double <- square" in run("graph", "mine.py").out
    assert '"square" -> "double";' in run("graph", "mine.py", "--to", "dot").out
    assert "t0 --> t1" in run("graph", "mine.py", "--to", "mermaid").out
    assert {"from": "square", "to": "double"} in run("graph", "mine.py", "--json").json["edges"]


def test_a_failed_step_is_reported_once(run):
    source = 'theorem("t", assume="x > 0", claim="x < 3x",\n proof=[chain("x < 4x", "< 2x", "< 3x")])\n'
    Path("mine.py").write_text("from proofkit import chain, theorem\n" + source)
    printed = run("verify", "mine.py").out
    assert (printed.count("mine.py:"), printed.count("counterexample:")) == (1, 1)
    assert "mine.py:3: refuted: 4 x < 2 x" in printed
