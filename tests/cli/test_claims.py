"""`prove` and `check`, with the real prover."""

from pathlib import Path

import pytest

NOTES = r"""\def\eps{\epsilon}
% proofkit: assume 0 < \eps < 1
\begin{align*}
(1-\eps)^2 &= 1 - 2\eps + \eps^2 \\
  &\le 1 - 2\eps
\end{align*}
"""


@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        ([r"x \le 2x", "--assume", "x > 0"], "proved", 0),
        ([r"-x \le 1", "--assume", r"-1 \le x"], "proved", 0),
        (["-h^2 = -h h"], "proved", 0),
        ([r"x \le 2x"], "refuted", 1),
        ([r"x/x = 1"], "conditional", 1),
        ([r"\frac{x \le 1"], "unread", 1),
        ([""], "unread", 1),
    ],
)
def test_prove(run, arguments, verdict, status):
    assert run("prove", *arguments).out.startswith(verdict)
    done = run("prove", *arguments, "--json")
    assert (done.json["verdict"], done.status) == (verdict, status)


def test_prove_names_the_false_step(run):
    out = run("prove", r"0 \le x^2 \le x").out
    assert "step 1: proved" in out
    assert "step 2: refuted" in out
    assert "x = " in out


def test_prove_offers_repairs(run):
    claim = r"(a+b)^2 = a^2 + 3ab + b^2"
    assert "repair: write `2ab` for `3ab` (proved)" in run("prove", claim).out
    document = run("prove", claim, "--json").json
    assert (document["repairs"][0]["claim"], document["fault"]) == (claim.replace("3", "2"), ["3ab"])


def test_check(run):
    Path("a.tex").write_text(NOTES)
    done = run("check", "a.tex", "--json", "--no-cache")
    assert done.status == 1
    assert [(s["file"], s["line"], s["verdict"]) for s in done.json["steps"]] == [
        ("a.tex", 4, "proved"),
        ("a.tex", 5, "refuted"),
    ]
    assert r"\epsilon" in done.json["steps"][1]["counterexample"]["values"]
    out = run("check", "a.tex").out
    assert out.startswith("a.tex:5:4: refuted")
    assert "  5 |   &\\le 1 - 2\\eps\n    |    ^^^~~~~~~~~~~\n" in out
    assert out.endswith("2 steps: 1 proved, 1 refuted\n")


def test_strict(run):
    Path("a.tex").write_text(r"\[ R \le B \]")
    assert (run("check", "a.tex").status, run("check", "a.tex", "--strict").status) == (0, 1)
    Path("a.tex").write_text("\\[ R \\le B \\] % proofkit: skip\n\\[ 1 < 2 \\]")
    assert run("check", "a.tex", "--strict").status == 0


def test_an_unreadable_file_does_not_stop_the_rest(run):
    Path("notes").mkdir()
    Path("notes/a.tex").write_bytes(b"\xe9")
    Path("notes/b.tex").write_text(r"\[ 1 < \two \]")
    Path("macros.sty").write_text(r"\newcommand{\two}{2}")
    Path("c.md").write_text("$$1 = 2$$")
    done = run("check", "notes", "c.md", "gone.tex", "--preamble", "macros.sty", "--json")
    assert done.status == 2
    assert [(step["file"], step["verdict"]) for step in done.json["steps"]] == [
        ("notes/b.tex", "proved"),
        ("c.md", "refuted"),
    ]
    for message in ("a.tex:1: this is not UTF-8", "gone.tex: no such file"):
        assert message in done.err
