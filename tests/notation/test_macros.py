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
    ],
)
def test_definition_forms(source, text, expanded):
    assert "".join(token.text for token in tokenize(text, Macros().define(source))) == expanded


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
