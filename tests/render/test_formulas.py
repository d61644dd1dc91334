import re

import pytest

from proofkit.render import commands
from proofkit.render.boxes import atoms, measure
from proofkit.render.breaking import broken
from proofkit.render.mathml import mathml
from proofkit.render.pieces import prose

SUM = " + ".join(rf"\frac{{a_{k}}}{{b}}" for k in range(10))


@pytest.mark.parametrize(
    "source",
    [
        r"$\input{x}$", r"$\csname input\endcsname$", "$^^5cinput$", r"$\text{\input{x}}$", r"$\def\a{}$", "$a % b$",
        "$a & b$", "$#1$", "$x^1^2$", "$x^$", r"$\frac{1}$", r"$\left( x$", r"$x \right)$", "${x$", "$x}$", "$$x$$",
        r"$\left x \right)$", r"$a \\ b$", "$5 and $6", "$ x $", "$x", r"\$x$", "$" + "{" * 500 + "}" * 500 + "$",
    ],
)  # fmt: skip
def test_what_is_not_a_safe_formula_is_text(source):
    assert [(span.kind, span.text) for span in prose(source)] == [("text", source)]


def test_formulas_in_prose():
    spans = prose(r"For $5, take $\frac1n \sum_i x_i'$.")
    assert [(s.kind, s.text) for s in spans] == [
        ("text", "For $5, take "),
        ("math", r"\frac1n \sum_i x_i'"),
        ("text", "."),
    ]


def test_every_allowed_command_exists(typeset):
    plain = commands.SYMBOLS | commands.RELATIONS | commands.CONNECTIVES | commands.OPERATIONS | commands.DELIMITERS
    plain |= commands.LARGE | commands.LIMITS | commands.FUNCTIONS | commands.DOTS
    wrapping = commands.FRACTIONS | commands.ACCENTS | commands.FONTS | commands.CLASSES | commands.TEXTS
    formulas = [*(f"{name} x" for name in sorted(plain)), *(f"{name}{{A}}{{B}}" for name in sorted(wrapping))]
    formulas += [f"{name}(" for name in commands.SIZES]
    assert [formula for formula in formulas if atoms(formula) is None or "<math" not in mathml(formula)] == []
    body = "\n\n".join(f"${formula}$" for formula in formulas)
    assert typeset(r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}" + body + r"\end{document}")


def test_widths_are_near_those_of_tex(course, typeset):
    formulas = [theorem.statement for theorem in course] + [line.right for line in course[2].proof[0].body[0].lines]
    body = "".join(rf"\sbox0{{$\displaystyle {formula}$}}\the\wd0\par " for formula in formulas)
    text = typeset(r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}" + body + r"\end{document}")
    actual = [float(points) / 10 for points in re.findall(r"([\d.]+)pt", text)]
    assert [measure(formula).width for formula in formulas] == pytest.approx(actual, rel=0.12)


def test_a_sum_is_broken_before_its_signs():
    lines = broken(SUM, 10)
    assert " ".join(lines) == SUM
    assert all(line.startswith("+") for line in lines[1:])
    assert max(measure(line).width for line in lines) <= 10


def test_brackets_that_span_lines_get_a_fixed_size():
    lines = broken(rf"\exp\left({SUM}\right)", 12)
    assert len(lines) > 1
    assert all(atoms(line) is not None for line in lines)
    assert re.sub(r"\\[bB]ig+[lr]", "", " ".join(lines)) == rf"\exp({SUM})"


def test_a_root_is_never_broken():
    assert broken(rf"\sqrt{{{SUM}}}", 5) == [rf"\sqrt{{{SUM}}}"]
