import pytest

from proofkit.documents.chains import steps
from proofkit.notation import tokenize


def found(source, environment="align"):
    return [" ".join(step.text.split()) for step in steps(tokenize(source), environment)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"a \le b = c.", [r"a \le b", "b = c"]),
        (r"a &= b, \\ &\le c \nonumber \\[2pt] &< d. \label{x}\tag*{y} \\", ["a = b", r"b \le c", "c < d"]),
        (r"a &=& b \\ &\leq& c", ["a = b", r"b \leq c"]),
        (r"a ={}& b \\ {}\le{} & c", ["a = b", r"b \le c"]),
        (r"a = & b + \\ & c \\ = & d", ["a = b + c", "b + c = d"]),
        (r"a &= b \\ &\quad - c \\ &= d", ["a = b - c", "b - c = d"]),
        (r"a &= b \\ &\quad (1 + c)", ["a = b (1 + c)"]),
        (r"a &= (b \\ & c) \le d", ["a = (b c)", r"(b c) \le d"]),
        (r"& a + b \\ &= c", ["a + b = c"]),
        (r"\lefteqn{a + b} \\ &=& c", ["a + b = c"]),
        (r"a &= b \\ c &= d \\ -e &= f", ["a = b", "c = d", "-e = f"]),
        (r"a &= b & c &= d", ["a = b", "c = d"]),
        (r"a &= b & -c &= d", ["a = b", "-c = d"]),
        (r"a &= b & c &= d \\ &= e & &= f", ["a = b", "b = e", "c = d", "d = f"]),
        (r"a = b \quad\text{and}\quad c = d", ["a = b", "c = d"]),
        (r"a &= b && \text{(Jensen)} \\ &= c \quad \text{by } x = y \\ &= d \qquad (3)", ["a = b", "b = c", "c = d"]),
        (r"a &= b \\ &\text{(a remark)} \\ \intertext{so $x = 1$} &= c", ["a = b", "b = c"]),
        (r"\begin{aligned}[t] a &= b \\ &= c \end{aligned}.", ["a = b", "b = c"]),
        (
            r"\sum_{i=1}^n P(X_i \ge t) \le \left[ a = b \right)",
            [r"\sum_{i=1}^n P(X_i \ge t) \le \left[ a = b \right)"],
        ),
        (
            r"a \overset{(i)}{\le} b \stackrel{\text{def}}{=} c \not= d <= e",
            [r"a \le b", "b := c", r"c \ne d", r"d \le e"],
        ),
        (r"X \overset{d}{=} Y", [r"X \overset{d}{=} Y"]),
        (r"\text{Var}(X) = 2 \text{ Var}(Y) + \text{ const}", [r"\text{Var}(X) = 2 \text{ Var}(Y) + \text{ const}"]),
        (
            r"f = \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases}",
            [r"f = \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases}"],
        ),
        (r"x > 1 \implies x^2 > 1", [r"x > 1 \implies x^2 > 1"]),
        (r"\forall x > 1, \quad x^2 > x", [r"\forall x > 1, x^2 > x"]),
        (r"x < 0 \lor x \ge 0", [r"x < 0 \lor x \ge 0"]),
        (r"\Rightarrow a = 0.5", ["a = 0.5"]),
        (r"\boxed{a = b}", ["a = b"]),
        (r"a &= (b \\ &= c \\ &= d", ["a = (b", "(b = c", "c = d"]),
        (r"a &= \frac{b \\ &= c \\ &= d", [r"a = \frac{b", r"\frac{b = c", "c = d"]),
        (r"a + b", []),
        ("", []),
    ],
)
def test_steps(source, expected):
    assert found(source) == expected


def test_rows_of_gather_are_chains_and_rows_of_multline_are_not():
    assert found(r"a = b \\ c \\ = d", "gather") == ["a = b", "c = d"]
    assert found(r"a = b \\ c \\ = d", "multline") == ["a = b c", "b c = d"]


@pytest.mark.parametrize(
    "remark",
    [
        r"\text{ if } x < 1",
        r"\quad \forall x \in [0,1]",
        r"&& (x < 1)",
        r", \quad 0 \le x",
        r"\quad\text{for small } x",
    ],
)
def test_a_remark_that_limits_the_step_is_kept(remark):
    step = steps(tokenize(rf"x^2 \le x {remark}"))[0]
    assert step.text == r"x^2 \le x"
    assert step.proviso


def test_a_reason_limits_nothing():
    assert steps(tokenize(r"a = b && \text{(since $x > 0$)}"))[0].proviso == ""
