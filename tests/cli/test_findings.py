import json
from pathlib import Path

import pytest

from proofkit.cli.diagnostics import command
from proofkit.cli.excerpts import excerpt
from proofkit.documents.events import Source

SLIP, LINT, UNPROVED = "\\[ 2 + 3 = 6 \\]\n", "\\[ g(x \\]\n", "\\[ R \\le B \\]\n"


def test_marks_line_up_under_tabs_and_wide_characters():
    source = Source("a", "因为\ta =\n  b \x1b")
    assert list(excerpt(source, [(3, 4), (9, 10)], (5, 6))) == [
        "  1 | 因为    a =",
        "    |         ~~^",
        "  2 |   b",
        "    |   ~",
    ]


def test_a_long_line_is_cut_around_the_relation():
    line, marks = excerpt(Source("a", "x" * 900 + "=" + "y" * 900), [(0, 1801)], (900, 901))
    assert len(line) < 200
    assert line[marks.index("^")] == "="


def test_only_findings_are_listed_by_default(run):
    Path("a.tex").write_text(
        UNPROVED + LINT + "\\[ \\log(xy) = \\log x + \\log y \\]\n\\[ x^3 \\le x^2 \\le x^2 + 1 \\]"
    )
    done = run("check", "a.tex")
    assert done.status == 0
    assert "a.tex:1:" not in done.out
    assert "a.tex:2:5: warning: this `(` is never closed [brackets]" in done.out
    assert "definitions or statements: 1" in done.out
    assert "a.tex:1:" in run("check", "a.tex", "--verbose").out
    assert "a.tex:1:" in run("check", "a.tex", "--strict").out


def test_a_side_condition_is_a_question(run):
    Path("a.tex").write_text(r"\[ x^3 \le x^2 \]")
    done = run("check", "a.tex")
    assert done.status == 0
    assert r"question: this holds if $x \le 1$; is that assumed?" in done.out


def test_lints_fail_only_when_strict(run):
    Path("a.tex").write_text(LINT)
    assert run("check", "a.tex", "--json").json["lints"][0]["rule"] == "brackets"
    assert (run("check", "a.tex").status, run("check", "a.tex", "--strict").status) == (0, 1)
    Path("proofkit.toml").write_text("strict = true")
    assert (run("check", "a.tex").status, run("check", "a.tex", "--no-strict").status) == (1, 0)


def test_the_summary_counts_every_step(run):
    Path("a.tex").write_text(SLIP + UNPROVED + "\\[ 1 < 2 \\]")
    summary = run("check", "a.tex", "--json").json["summary"]
    assert (summary["steps"], summary["read"], summary["decided"], sum(summary["undecided"].values())) == (3, 3, 2, 1)


def test_github_annotations(run):
    Path("a,b.tex").write_text(SLIP + LINT)
    done = run("check", "a,b.tex", "--format", "github")
    error, warning = (line for line in done.out.splitlines() if line.startswith("::"))
    assert error.startswith("::error file=a%2Cb.tex,line=1,col=10,title=proofkit refuted::")
    assert "%0Arepair: " in error
    assert warning.startswith("::warning file=a%2Cb.tex,line=2,")
    assert command("error", "5%\r\n::x", file="c:\n") == "::error file=c%3A%0A::5%25%0D%0A::x"


def test_a_baseline_outlives_moved_lines_but_not_new_slips(run):
    Path("a.tex").write_text(SLIP + LINT)
    assert run("check", "a.tex", "--write-baseline").status == 0
    Path("proofkit.toml").write_text('baseline = "proofkit-baseline.json"')
    Path("a.tex").write_text("Words.\n\n" + LINT + SLIP.replace(" + ", "+"))
    done = run("check", "a.tex")
    assert (done.status, done.err, "a.tex" in done.out) == (0, "", False)
    assert run("check", "a.tex", "--json").json["steps"][0]["baselined"]
    Path("a.tex").write_text(SLIP * 2)
    done = run("check", "a.tex")
    assert done.status == 1
    assert "1 stale entry" in done.err


def test_a_baseline_keeps_the_files_that_were_not_checked(run):
    for name in ("b.tex", "a.tex"):
        Path(name).write_text(SLIP + UNPROVED)
        run("check", name, "--write-baseline", "--baseline", "ci/old.json", "--strict")
    entries = json.loads(Path("ci/old.json").read_text())["findings"]
    assert [(each["file"], each["kind"]) for each in entries] == [
        (name, kind) for name in ("../a.tex", "../b.tex") for kind in ("refuted", "unproved")
    ]
    done = run("check", "a.tex", "--baseline", "ci/old.json", "--strict")
    assert (done.status, done.err) == (0, "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{\n<<<<<<< HEAD", "b.json:2: it holds a merge conflict"),
        ("", "not valid JSON"),
        ("[" * 100_000, "not a baseline"),
        ('{"version": 2, "findings": []}', "version"),
        ('{"version": 1, "findings": [{"file": 1}]}', "finding 1"),
    ],
    ids=["conflict", "empty", "deep", "version", "entry"],
)
def test_a_damaged_baseline_is_refused_and_never_overwritten(run, content, message):
    Path("a.tex").write_text(SLIP)
    Path("b.json").write_text(content)
    for more in ((), ("--write-baseline",)):
        done = run("check", "a.tex", "--baseline", "b.json", *more)
        assert (done.status, message in done.err) == (2, True)
    assert Path("b.json").read_text() == content
