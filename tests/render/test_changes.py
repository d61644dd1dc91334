import random
import re

import pytest

from proofkit.render.boxes import atoms
from proofkit.render.breaking import broken
from proofkit.render.changes import by_line, changes, marked
from proofkit.render.groups import stretched


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (r"e^{-st} \prod_i \mathbb{E}[e^{X_i}]", r"e^{-st} \prod_i <e^{c_i^2/8}>"),
        (r"1 - |B| e^{-m}", r"1 - |<H>| e^{-m}"),
        (r"a + b + c", r"<x> + b + <y>"),
        (r"a + b c + d", r"a + <b^2 + c^2> + d"),
        (r"\sum_{k=0}^d a_k", r"\sum_{k=0}^{<n>} a_k"),
        (r"\frac{a + b}{n}", r"\frac{a + <c>}{n}"),
        (r"\frac{a}{b} x", r"<\frac{c}{d}> x"),
        (r"\mathbb{E}\left[f(X)\right] + 1", r"\mathbb{E}[<g(X)>] + 1"),
        (r"2 \sup_h f(h)", r"2 <\sum_h f(h)>"),
        (r"12 x", r"<13> x"),
        (r"\frac12 x", r"<\frac13> x"),
        (r"a + b", r"<a>"),
        (r"a + b", r"a + b"),
        (r"a", r"(a, b"),
    ],
)
def test_what_changed(before, after):
    line = re.sub("[<>]", "", after)
    assert marked(line, changes(before, line), "<") == after.replace(">", "}")


def test_a_bare_script_gets_braces():
    assert marked("x^3", changes("x^2", "x^3"), r"\new{") == r"x^{\new{3}}"


def expression(rng, depth):
    if not depth:
        return rng.choice(["x", "y_i", "2", r"\epsilon", "z^2", r"\hat{R}", "10"])
    forms = [
        "A + B",
        "A B",
        "A - B",
        r"\frac{A}{B}",
        r"\left(A\right)",
        "e^{A}",
        r"\sum_i A",
        "|A|",
        r"\sqrt{A}",
        "f(A, B)",
    ]
    return re.sub("[AB]", lambda _: expression(rng, rng.randrange(depth)), rng.choice(forms))


def test_marks_never_break_a_formula():
    rng = random.Random(3)
    for _ in range(400):
        shared = [expression(rng, 3) for _ in range(4)]
        frame = rng.choice([r"\exp\left({} + {} + {} + {} + {}\right)", "{} {} - {} + {} {}"])
        before, after = (frame.format(*shared[:2], expression(rng, 4), *shared[2:]) for _ in range(2))
        lines = broken(after, 8)
        for line, ranges in zip(lines, by_line(lines, changes(before, after)), strict=True):
            assert atoms(marked(line, ranges, r"\mathord{")) is not None, (before, after)


def test_brackets_grow_around_what_is_tall():
    assert (
        stretched(r"\mathbb{E}[\sup_g (\frac{1}{n} f(x))]")
        == r"\mathbb{E}\left[\sup_g \left(\frac{1}{n} f(x)\right)\right]"
    )
    assert stretched(r"\Bigl(\sum_i x_i\Bigr) [0, 1)") == r"\Bigl(\sum_i x_i\Bigr) [0, 1)"
