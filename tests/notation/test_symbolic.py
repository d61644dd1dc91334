import pytest
import sympy

from proofkit import prove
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


n, k = sympy.symbols("n k", integer=True)
a, b, f = sympy.IndexedBase("a", positive=True), sympy.IndexedBase("b"), sympy.Function("f", positive=True)
i, q = sympy.Idx("i", (1, 5)), sympy.Symbol("q", extended_positive=True)


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ((x + 1) ** 2 != x**2 + 2 * x + 1, [], "unread"),
        (x**2 > 0, [x != 0], "unread"),
        (x / x >= 1, [], "unread"),
        (sympy.Sum(k**2, (k, 1, n)) >= 0, [n <= -3], "refuted"),
        (sympy.Eq(sympy.Sum(x, (k, 5, 1)), -3 * x), [], "proved"),
        (sympy.Eq(sympy.Product(x, (k, 3, 1)), 1), [x > 0], "refuted"),
        (sympy.Eq(sympy.Sum(k, (k, 1, n)), n * (n + 1) / 2), [n >= 1], "proved"),
        (sympy.Sum(b[k] ** 2, (k, 1, n)) >= 0, [n >= 1], "proved"),
        (x <= 1e15, [x <= 1e15 + 1], "unread"),
        (x <= 0.3, [x <= 0.1], "proved"),
        (a[k] + 1 / a[k] >= 2, [], "proved"),
        (f(x) + 1 / f(x) >= 2, [], "proved"),
        (i**2 >= i, [], "proved"),
        (i**2 <= 25, [], "proved"),
        (q + 1 / q >= 2, [], "proved"),
        (sympy.Symbol("p", prime=True) >= y, [y <= 2], "open"),
        (sympy.Symbol("p", integer=True, positive=True) >= y, [y <= 2], "refuted"),
        (x > 0, [sympy.Symbol("x", positive=True) < 7], "unread"),
        (sympy.Eq(sympy.Function("b")(x), b[x]), [], "unread"),
        (sympy.Eq(sympy.Symbol("b_1"), b[1]), [], "unread"),
        (sympy.Function("Pi")(x) > 3, [], "refuted"),
    ],
    ids=str,
)
def test_a_claim_means_what_it_does_in_sympy(claim, assume, verdict):
    assert prove(claim, assume).verdict == verdict
