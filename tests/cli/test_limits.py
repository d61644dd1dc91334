"""Past a limit of docs/limits.md the refusal says which, and the rest of the file is still checked."""

import pytest

FORMULAS = {
    "a macro that calls itself": (r"\def\a{\a} \a = 1", "macros nest more than 50 deep"),
    "a macro that doubles": (r"\def\a#1{\a{#1#1}} \a x = 1", "macros expand to more than 20000 tokens"),
    "50,000 brackets": ("(" * 50_000 + "x" + ")" * 50_000 + " = x", "longer than 20000 characters"),
    "9,000 brackets": ("(" * 9000 + "x" + ")" * 9000 + " = x", "nested more than 40 deep"),
    "few tokens in many characters": (r"\frac{1}{" * 3000 + "x" + "}" * 3000 + " = x", "longer than 20000 characters"),
    "bars": ("|" * 60 + "x + " + "|" * 60 + " = x", "read in too many ways"),
    "factorials": ("9" + "!" * 15_000 + " = 1", "read in too many ways"),
    "shared parts": (r"\tanh(" * 19 + "x" + ")" * 19 + " < 1", "too many parts"),
    "fewer shared parts": (r"\tanh(" * 7 + "x" + ")" * 7 + " < 1", "too many parts"),
    "derivatives": (r"\frac{d}{dx}" * 29 + "|x| = 1", "too many parts"),
    "a long sum": ("x" + " + x" * 200 + " = 1", "at most 120 terms"),
    "a long number": ("1" * 15_000 + " = 1", "at most 200 digits"),
}


@pytest.mark.parametrize(("formula", "refusal"), FORMULAS.values(), ids=FORMULAS)
def test_a_formula_past_a_limit_costs_only_itself(run, tmp_path, formula, refusal):
    (tmp_path / "notes.tex").write_text(f"\\[ {formula} \\]\n\n\\[ 1 + 1 = 3 \\]\n")
    done = run("check", "--verbose", "notes.tex")
    assert done.status == 1
    assert refusal in done.out + done.err
    assert "notes.tex:3:10: refuted" in done.out
    assert len(done.out + done.err) < 2000


@pytest.mark.parametrize("claim", ["(" * 5000 + "x" + ")" * 5000 + " = x", "x" * 50_000 + " = x"], ids=len)
def test_prove_does_not_echo_a_vast_claim(run, claim):
    done = run("prove", claim)
    assert done.out.startswith("unread")
    assert len(done.out) < 1000


def test_a_file_that_is_too_large_does_not_stop_the_next(run, tmp_path):
    (tmp_path / "a.tex").write_text("x" * 5_000_001)
    (tmp_path / "b.tex").write_text(r"\[ 1 + 1 = 2 \]")
    done = run("check", ".")
    assert done.status == 2
    assert "larger than 5 MB" in done.err
    assert "1 proved" in done.out
