import pytest
import sympy

from proofkit.errors import ReadError
from proofkit.notation import Scope, from_sympy, sympy_assumptions, to_sympy

x, y, eta = sympy.symbols("x y eta", real=True)


@pytest.mark.parametrize(
    "expr",
    [
        x * (y + 1) <= eta**2 / 2 - 3 / x,
        sympy.exp(-x / 2) > sympy.log(1 + sympy.sqrt(y)) * sympy.Abs(x),
        sympy.Ne(sympy.Max(x, y, 1), sympy.floor(x) ** sympy.Rational(2, 3)),
        sympy.Eq(sympy.binomial(x, y), sympy.factorial(x) * sympy.pi),
    ],
)
def test_there_and_back(expr):
    assert to_sympy(Scope().term(from_sympy(expr))).canonical == expr.canonical


def test_a_symbol_named_e_is_not_the_constant():
    assert len(Scope().term(from_sympy(sympy.Symbol("e") * sympy.E)).free) == 1


def test_flags_become_assumptions():
    assert sympy_assumptions([sympy.Symbol("n", integer=True, positive=True) + x]) == [r"n \in \mathbb{Z}", "n > 0"]


@pytest.mark.parametrize("expr", [sympy.tan(x), sympy.I * x, sympy.Symbol("a+b"), sympy.oo, [x]])
def test_refusals(expr):
    with pytest.raises(ReadError):
        from_sympy(expr)
