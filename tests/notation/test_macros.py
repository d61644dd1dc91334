import pytest

from proofkit.errors import ReadError
from proofkit.notation import Macros, Scope, tokenize


@pytest.mark.parametrize(
    ("source", "text", "expanded"),
    [
        (r"\newcommand{\avg}[2][i]{#2_#1}", r"\avg{a}+\avg[j]b", "a_i+b_j"),
        (r"\def\pair(#1,#2){#2-#1}", r"\pair(a,b)", "b-a"),
        (r"\def\a{x}\let\b=\a\renewcommand*\a{y}", r"\a\b", "yx"),
        (r"\let\old\phi\def\phi{\old'}", r"\phi", r"\phi'"),
        (r"\def\a{x}\providecommand{\a}{y} % \def\a{z}", r"\a", "x"),
        (r"\DeclarePairedDelimiter\abs{|}{|}", r"\abs*{x}", r"\left|x\right|"),
        (r"\DeclareMathOperator*{\Var}{Var}", r"\Var", r"\operatorname{Var}"),
        (r"\NewDocumentCommand{\f}{O{2} m}{#2^#1}", r"\f{x}", "x^2"),
        (r"\NewDocumentCommand\f{s o m}{\IfBooleanT{#1}{-}#3\IfNoValueF{#2}{_#2}}", r"\f*[i]x\f y", "-x_iy"),
        (r"\NewDocumentCommand\f{e{_^} d()}{#3\IfValueTF{#1}{#1}{0}}", r"\f_i(g(x))", "g(x)i"),
        (r"\newcommand\f[1][]{E\ifthenelse{\equal{#1}{}}{}{_#1}}", r"\f+\f[x]", "E+E_x"),
        (r"\newcommand\f[1][]{E\ifx&#1&\else_#1\fi}", r"\f+\f[x]", "E+E_x"),
        (r"\newcommand\f[1][]{E\ifx\\#1\\\else_#1\fi}", r"\f+\f[x]", "E+E_x"),
        (r"\newcommand\f[1][]{E\if\relax\detokenize{#1}\relax\else_#1\fi}", r"\f+\f[x]", "E+E_x"),
        (r"\newcommand\f[1][]{\def\t{#1}E\ifx\t\empty\else_#1\fi}", r"\f+\f[x]", "E+E_x"),
        (r"\def\f{\@ifstar\f@a\f@b}\def\f@a{a}\def\f@b{b}", r"\f*\f", "ab"),
        (r"\def\f{\ifmmode a\else$a$\fi\xspace}\def\g{\ensuremath{b+c}}", r"\f\g", "ab+c"),
        (r"\def\f#1->#2;{#2#1}", r"\f a-b->c;", "ca-b"),
        (r"\def\a{x}\edef\a{\a y}", r"\a", "x y"),
        (r"\def\a{2x}\def\b{3y}", r"\frac\a\b", r"\frac{2x}{3y}"),
        (r"\DeclarePairedDelimiterX\f[2]{[}{]}{#1\delimsize|#2}", r"\f[\big]ab", r"\left[a\middle|b\right]"),
        (r"\DeclarePairedDelimiterXPP\f[1]{P}{(}{)}{^2}{#1}", r"\f{A}", r"P\left(A\right)^2"),
        (r"\newenvironment{m}{(}{)}", r"\begin{m}a\end{m}", "(a)"),
        (r"\let\old\left\renewcommand\left{\mathopen{}\old}", r"\left(", r"\left("),
    ],
)
def test_definition_forms(source, text, expanded):
    found = "".join(token.text for token in tokenize(text, Macros().define(source)))
    assert found.replace(" ", "") == expanded.replace(" ", "")


@pytest.mark.parametrize("source", [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a{\b x}\def\b#1{\b{#1#1}}"])
def test_runaway_macros_stop(source):
    with pytest.raises(ReadError, match="macros"):
        tokenize(r"\a", Macros().define(source))


def test_errors_point_at_the_macro_call():
    with pytest.raises(ReadError) as caught:
        Scope(Macros().define(r"\def\bad{\int}")).term(r"1 + \bad")
    assert caught.value.offset == 4


def test_assumptions_are_shown_without_macros():
    scope = Scope(Macros().define(r"\DeclareMathOperator{\Var}{Var}\def\x{X}"))
    assert scope.read([r"\x \text{ random}", r"\Var(\x) ≤ 1"]).assumptions[1].latex == r"\mathrm{Var}(X) \le 1"
