import random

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
        (r"a \, {\stackrel{\rm (i)}{=}} \, b \le c", ["a = b", r"b \le c"]),
        (r"\mathrm{case1:} \quad & a = b \\ \mathrm{case2:} & c = d", ["a = b", "c = d"]),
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
        (r"\label{x} \begin{array}{rcl} a & = & b \\ & \le & c \end{array}", ["a = b", r"b \le c"]),
        (r"\left\{\begin{array}{l} {a = b} \\ {c = d} \end{array}\right.", ["a = b", "c = d"]),
        (r"a &= \only<1>{b}\only<2->{c} \\ \uncover<3->{&= \alt<3>{d}{e}} \pause", ["a = c", "c = d"]),
        (r"a &= 2\textcolor{red}{b + c} \\ &{\color{blue} = \boxed{d + e} f}", ["a = 2b + c", "2b + c = {d + e} f"]),
        (r"a = \frac{b}{\color{red}c + d} \tag{by words}", [r"a = \frac{b}{c + d}"]),
        (r"a &= b + \\ &+ c = \\ &= d", ["a = b + c", "b + c = d"]),
        (r"& a \\ &= b \\ & c \\ &= d", ["a = b", "c = d"]),
        (r"a &= b \\ &\phantom{=} - c \le d", ["a = b - c", r"b - c \le d"]),
        (
            r"a &= \left( b \right. \\ & \left. + c \right) = d",
            [r"a = \left( b \right. \left. + c \right)", r"\left( b \right. \left. + c \right) = d"],
        ),
        (r"\langle f(u, v \rangle \le b", [r"\langle f(u, v \rangle \le b"]),
        (r"A = \{ x : x > y, \forall y \}", [r"A = \{ x : x > y, \forall y \}"]),
        (r"a = 2<u, v> + 1\,000", [r"a = 2\langle u, v\rangle + 1\,000"]),
        (r"a \le b \to 0", [r"a \le b", r"b \to 0"]),
        (r"f: X \to Y", []),
        (r"a = \min_x \quad f(x) = c \qquad \square", [r"a = \min_x f(x)", r"\min_x f(x) = c"]),
        (r"\text{Step one:} \quad a = b，c ＝ d。", ["a = b", "c = d"]),
        (r"a &= b \\ \text{(Jensen)} &\le c (\text{as seen above})", ["a = b", r"b \le c"]),
        (r"\forall x: a \le b < c", [r"\forall x: a \le b", r"\forall x: b < c"]),
        (r"a &= b \\ \Rightarrow c &= d \\ &= e", ["a = b", r"a = b \Rightarrow c = d", "d = e"]),
        (r"a < b \text{ if and only if } c < d", [r"a < b \iff c < d"]),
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


@pytest.mark.parametrize(
    ("source", "conditions"),
    [
        (r"x_i^2 \le 2x_i, \quad i = 1, \dots, n", (r"i = 1, \dots, n",)),
        (r"x_i^2 \le 2x_i, x, y \in S", (r"x, y \in S",)),
        (r"x_i > 0, \quad x_i^2 \le 2x_i", ("x_i > 0",)),
        (r"\text{for all } x > 0: x_i^2 \le 2x_i", ("x > 0",)),
        (r"x_i^2 \le 2x_i \text{ falls $x > 0$ und $y < 1$}", ("x > 0", "y < 1")),
        (r"x_i^2 \le 2x_i，其中 x = 2t", ("x = 2t",)),
        (r"x_i^2 \le 2x_i \quad \text{for some } x > 0", ()),
        (r"x_i^2 \le 2x_i \quad \text{unless } x < 0", ()),
        (r"x_i^2 \le 2x_i \quad \text{if } x_i^2 \le 2x_i", ()),
    ],
)
def test_a_range_is_a_condition_and_no_step(source, conditions):
    (step,) = steps(tokenize(source))
    assert (step.text, step.conditions, bool(step.proviso)) == (r"x_i^2 \le 2x_i", conditions, True)


@pytest.mark.parametrize(
    "source",
    [
        r"\min_x f(x) \quad s.t. \quad Ax = b",
        r"\min_x & f(x) \\ \text{subject to } & g(x) \le 0 \\ & Ax = b",
        r"x = 1 \text{ or } x = 2",
        r"f'(x) \overset{!}{=} 0",
        r"f &= 1 \text{ if } x > 0 \\ &= 0 \text{ otherwise}",
        r"a &= b \\ &\vdots \\ &= c",
        r"P(X \ge t \le b",
    ],
)
def test_what_is_displayed_and_not_claimed(source):
    assert steps(tokenize(source))[-1].aside


def test_a_constraint_beside_one_formula_is_not_about_the_next():
    found = steps(tokenize(r"u = \arg\min f \text{ s.t. } g = 1 \\ a = b"))
    assert [bool(step.aside) for step in found] == [False, True, False]


def test_reasons_labels_and_places():
    source = r"a &\overset{(i)}{\le} b \tag{3.2} \\ &= c && \text{by \eqref{eq:x} and (4)} \\ d &= e"
    found = steps(tokenize(source))
    assert [(step.chain, step.index, step.cites, step.labels) for step in found] == [
        (0, 0, ("i",), ("3.2",)),
        (0, 1, ("eq:x", "4"), ("3.2",)),
        (1, 0, (), ()),
    ]
    assert source[found[2].start : found[2].end] == "d &= e"


def test_any_display_is_cut_without_a_crash():
    pieces = r"""a b 1 = \le < > + - , . : & \\ \quad \, ( ) [ ] { } ^ _ ' | \left \right \text \text{if} \text{or}
        \text{s.t.} \forall \exists \implies \to \dots \overset \underset \mathop \not \label \tag \color \textcolor
        \boxed \only \alt <2> \begin{array} \end{array} \begin{aligned} \end{aligned} \begin \end \phantom \frac $ 且
        \in \vee \intertext"""
    generator = random.Random(4)
    for _ in range(3000):
        source = " ".join(generator.choices(pieces.split(), k=generator.randrange(14)))
        assert all(step.start <= step.offset < step.end for step in steps(tokenize(source))), source
