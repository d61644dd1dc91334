"""The events of a LaTeX file."""

import pytest

from proofkit.documents.events import FRAME, Directive, Enter, Heading, Inline, Label, Leave, Paragraph, Reference
from proofkit.documents.texts import expand, spell


@pytest.mark.parametrize(
    "text",
    [
        r"\begin{subequations}\label{s}\begin{align} a &= b \end{align}\end{subequations}",
        r"\begin{empheq}[box=\fbox]{align} a &= b \end{empheq}",
        r"\begin{IEEEeqnarray}{rCl} a & = & b \end{IEEEeqnarray}",
        r"\newenvironment{eq}{\begin{equation}}{\end{equation}} \begin{eq} a = b \end{eq}",
        r"\newenvironment{eq}{\align}{\endalign} \begin{eq} a &= b \end{eq}",
        r"\newenvironment{eq}[1]{\[\label{#1}\begin{aligned}}{\end{aligned}\]} \begin{eq}{x} a &= b \end{eq}",
        r"\NewEnviron{eq}{\begin{align}\BODY\end{align}} \begin{eq} a &= b \end{eq}",
        r"\def\ba#1\ea{\begin{align}#1\end{align}} \ba a &= b \ea",
        r"\def\bb{\[}\def\ee{\]}\def\B{\bb}\def\E{\ee} \B a = b \E",
        r"\newcommand{\skipped}[1]{} \skipped{\[ 1 = 2 \]} \[ a = b \]",
        r"\newif\ifkey \ifkey \[ 1 = 2 \] \else \[ a = b \] \fi",
        r"\newif\ifkey \keytrue \ifkey \[ a = b \] \else \[ 1 = 2 \] \fi",
        r"\def\v{2} \ifnum\v=1 \def\x{c} \else \def\x{a} \fi \[ \x = b \]",
        r"\ifdefined\x \else \def\x{a} \fi \ifx\x\undefined \def\x{c} \fi \[ \x = b \]",
        r"\newtoggle{t} \iftoggle{t}{\[ 1 = 2 \]}{\[ a = b \]}",
        r"\excludecomment{draft} \begin{draft} \[ 1 = 2 \] \end{draft} \[ a = b \]",
        r"\def\make#1{\expandafter\def\csname v#1\endcsname{#1}} \make{a} \[ \va = b \]",
        r"\def\each#1{\ifx#1\stop\else\expandafter\def\csname v#1\endcsname{#1}\expandafter\each\fi}"
        r"\each ab\stop \[ \va = \vb \]",
        r"\renewcommand{\part}{b} \[ a = \part \]",
        r"\begin{tikzpicture} \draw ($(a)$$(b)$); \end{tikzpicture} \[ a = b \]",
        "\\[ a = \\]\n\n\\[ b \\]",
    ],
)
def test_one_step(read, text):
    done = read({"a.tex": text})
    assert (done.steps, done.problems) == (["a = b"], [])


def test_a_side_may_run_on_into_the_next_display(read):
    assert read({"a.tex": r"$$a = b$$ $$+ c \le d$$ $$- e = f$$"}).steps == ["a = b + c", r"b + c \le d", "- e = f"]


def test_brackets_that_are_macros(read):
    text = r"\def\({\left(}\def\){\right)}\def\[{\left[}\def\]{\right]} $$ \[\(a\)\] = b $$"
    assert read({"a.tex": text}).steps == [r"\left[\left(a\right)\right] = b"]


@pytest.mark.parametrize(
    ("package", "written", "meant"),
    [
        ("physics", r"\norm{x}\abs*{y}", r"\left\|x\right\|\left|y\right|"),
        ("physics", r"\dv{f}{x}\pdv[2]{x}", r"\frac{\mathrm{d}f}{\mathrm{d}x}\frac{\partial^{2}}{\partialx^{2}}"),
        ("physics", r"\qty(x)\ip{u}{v}", r"(x)\left\langleu,v\right\rangle"),
        ("commath", r"\del[2]{x}\dif y", r"\left(x\right)\,\mathrm{d}y"),
        ("amsmath", r"\norm{x}", r"\norm{x}"),
    ],
)
def test_packages(read, package, written, meant):
    (step,) = read({"a.tex": rf"\usepackage{{{package}}} $$ {written} = 0 $$"}).steps
    assert step.replace(" ", "") == meant + "=0"


def test_prose(read):
    text = r"""\def\R{\ensuremath{\mathbb{R}}} Sei \emph{stets} $x > 0$~\cite{k} in \R. % nicht
        Für alle diese vielen schönen Zahlen gilt dann:

        \[ a = b \] mit \(y < 1\).

        Neu $z$"""
    formulas = [event for event in read({"a.tex": text}).events if hasattr(event, "before")]
    middle = ". Für alle diese vielen schönen Zahlen gilt dann:"
    assert [(e.before, spell(expand(e.tokens, e.macros)), e.after) for e in formulas] == [
        ("Sei stets", "x > 0", "in"),
        ("in", r"\mathbb{R}", middle),
        (middle, "a = b", "mit"),
        ("mit", "y < 1", "."),
        ("Neu", "z", ""),
    ]
    assert [isinstance(event, Inline) for event in formulas] == [True, True, False, True, True]


def test_structure(read):
    text = r"""\newtheorem{hs}{Lemma}\newcommand{\lemref}[1]{\hyperref[l:#1]{Lemma~\ref{l:#1}}}
        \newenvironment{boxy}{\begin{definition}}{\end{definition}}
        \section{A} \begin{hs}\label{l:a}\end{hs} \begin{proof} \lemref{a} \cref{b, c} \end{proof}
        \begin{frame}[t]{T} \begin{boxy}\end{boxy} \end{frame}"""
    assert [event for event in read({"a.tex": text}).events if event != Paragraph()] == [
        *(Heading(2), Enter("statement"), Label("l:a"), Leave()),
        *(Enter("proof"), Reference("l:a"), Reference("b"), Reference("c"), Leave()),
        *(Heading(FRAME), Enter("definition"), Leave()),
    ]


def test_a_directive_in_a_hidden_branch_is_not_given(read):
    text = "% proofkit: assume a\n\\iffalse\n% proofkit: assume b\n\\fi\n% proofkit: assume c\n"
    assert [event.argument for event in read({"a.tex": text}).events if isinstance(event, Directive)] == ["a", "c"]


def test_a_step_spans_whole_macro_calls(read):
    assert read({"a.tex": r"\def\n#1{|#1|} \[ \n{a} \le \n{b + c}. \]"}).written == [r"\n{a} \le \n{b + c}"]


def test_a_macro_that_loops_in_the_prose_stops_nothing_else(read):
    done = read({"a.tex": "\\def\\a{\\a\\a}\n\\a $$a = b$$"})
    assert done.steps == ["a = b"]
    assert done.problems[0].startswith("a.tex:2: this macro is passed over")
