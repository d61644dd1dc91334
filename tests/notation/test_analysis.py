import pytest
import sympy

from proofkit import prove
from proofkit.errors import ReadError
from proofkit.notation import Scope, from_sympy, to_sympy


@pytest.mark.parametrize(
    "text",
    [
        r"\sum_{k=1}^{\infty} a_k \le 1",
        r"\sum_{k=1}^{\infty} f(k) \le f(1)",
        r"\sum_{k \ge 0} 2^{-k} + 3^{-k} + 1 = c",
        r"(\sum_{k=n}^{\infty} x^k) \cdot y = (\sum_{k=0}^{\infty} x^k)^2",
        r"\sum_{i=1}^{\infty} \sum_{j=i}^{\infty} a_{ij} = \sum_{i=1}^n \sum_{j=i}^\infty a_{ij}",
        r"y \frac{d}{dx}(x^2 y) + 1 = (\frac{\mathrm{d}}{\mathrm{d}x}[e^x]) y",
        r"\forall t > 0: (\frac{d}{dt}(\log t))^2 > (\frac{d}{dt}(\log t)) / 2",
    ],
)
def test_it_is_printed_as_it_is_read(text):
    reading = Scope().read(formulas=[text])
    (term,) = reading.formulas[0]
    assert reading.scope.term(reading.scope.latex(term)) == term


@pytest.mark.parametrize(
    ("assume", "text", "reason"),
    [
        ([], r"\sum_{k=-\infty}^{\infty} a_k = 1", "upper limit"),
        ([], r"\frac{d}{dx}(x + 1) x = x", "where the derivative ends"),
        ([], r"\frac{d}{dx}(x + 1)^2 = 1", "where the derivative ends"),
        ([], r"\frac{d}{dx}(y) = 0", "does not mention"),
        ([], r"\frac{d^2}{dx^2}(x^2) = 2", "derivative"),
        (["y = x^2"], r"\frac{d}{dx}(xy) = y", "ties a letter"),
        (["y := x^2"], r"\frac{d}{dx}(xy) = y", "uses a free"),
        ([r"\frac{d}{dx}(x^n) = 1"], "x > 0", "only in a claim"),
    ],
)
def test_what_may_be_misread_is_refused(assume, text, reason):
    with pytest.raises(ReadError, match=reason):
        Scope().read(assume, formulas=[text])


def test_sympy_both_ways():
    k, x = sympy.Symbol("k", integer=True), sympy.Symbol("x", real=True)
    for expr in (sympy.Sum(k / 2**k, (k, 1, sympy.oo)), sympy.Derivative(x * sympy.exp(x), x)):
        assert to_sympy(Scope().term(from_sympy(expr))).doit() == expr.doit()
        assert str(prove(sympy.Eq(expr, expr.doit(), evaluate=False)).verdict) == "proved"
