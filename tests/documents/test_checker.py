"""What the prover is asked, and what becomes of its answers. The prover is replaced by a recorder."""

from types import SimpleNamespace

import pytest

from proofkit.checking.claims import Premises
from proofkit.documents import check_paths
from proofkit.documents.unaided import Narrative
from proofkit.results import Result, Verdict


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Checks a text. Steps that hold a 9 are refuted, and all others are proved."""
    calls = {}

    def decide(text, **context):
        calls[text] = SimpleNamespace(**context)
        return Result(Verdict.REFUTED if "9" in text else Verdict.PROVED)

    def directed(self, text):
        lists = {name: list(getattr(self, name)) for name in ("assume", "let", "known")}
        return decide(text, **lists, by=[hint.name for hint in self.hints])

    def unaided(self, step, text, place, stated):
        return decide(text, assume=[], let=[], known=[], by=[]), None

    def run(text, preamble=""):
        (tmp_path / "a.tex").write_bytes(text.encode())
        (tmp_path / "macros.sty").write_text(preamble)
        report = check_paths([tmp_path / "a.tex"], [tmp_path / "macros.sty"])
        verdicts = [(step.line, str(step.result.verdict)) for step in report.steps]
        return SimpleNamespace(calls=calls, verdicts=verdicts, problems=[(p.line, p.message) for p in report.problems])

    monkeypatch.setattr(Premises, "check", directed)
    monkeypatch.setattr(Narrative, "judge", unaided)
    return run


@pytest.mark.parametrize(
    "display",
    [r"\[ a = b \]", "$$a = b$$", r"$$\begin{align} a &= b \end{align}$$", r"\begin{alignat}{2} a &= b \end{alignat}"]
    + [
        rf"\begin{{{name}{star}}} a = b \end{{{name}{star}}}"
        for name in ("equation", "align", "gather", "multline", "eqnarray", "flalign")
        for star in ("", "*")
    ],
)
def test_displays(check, display):
    assert list(check(f"Text $x = 1$$y = 2$, \\$ and \\\\[2pt]\n{display}").calls) == ["a = b"]


@pytest.mark.parametrize(
    "hidden",
    [
        r"% \[ 1 = 9 \]",
        r"\verb|\[ 1 = 9 \]|",
        "\\begin{verbatim}\n% proofkit: skip\n$$1 = 9$$\n\\end{verbatim}",
        r"\iffalse \ifx a b \fi \[ 1 = 9 \iff 2 = 9 \] \fi",
        r"\iffalse \[ 1 = 9 \] \else",
        r"\let\ifdraft\iffalse",
        r"\newcommand{\unused}{\[ 1 = 9 \]}",
        r"\newenvironment{eq}{\begin{equation}}{\end{equation}}",
        "a stray $ sign\n",
    ],
)
def test_what_is_not_mathematics(check, hidden):
    done = check(hidden + "\n50\\% \\[ a = b \\]\n\\end{document}\n\\[ 1 = 9 \\]")
    assert (list(done.calls), done.problems) == (["a = b"], [])


def test_each_step_has_the_line_of_its_relation(check):
    text = "\ufeffé\r\n\\begin{align}\r\na % = 9\r\n &= b \\\\\r\n & + c \\\\\r\n &\\le 9\r\n\\end{align}"
    assert check(text).verdicts == [(4, "proved"), (6, "refuted")]


def test_macros_apply_from_where_they_stand(check):
    text = r"\[ \x \rel y \] \renewcommand{\x}{b} \be \x = y \ee \eq{\x < y}"
    preamble = r"\def\x{a} \let\rel\le \def\be{\begin{equation}} \def\ee{\end{equation}} \newcommand\eq[1]{\[#1\]}"
    assert list(check(text, preamble).calls) == [r"a \le y", "b = y", "b < y"]


def test_one_bad_formula_does_not_stop_the_rest(check):
    done = check("\\def\\loop{\\loop}\n\\[ \\loop = a\n= b \\]\n\\[ c = d\n\\[ e = f \\]\n\\newcommand{\\x}{")
    assert done.verdicts == [(2, "unread"), (3, "proved"), (5, "proved")]
    assert [line for line, _ in done.problems] == [4, 6]


def test_scopes(check):
    calls = check(r"""\newtheorem{satz}{Satz}
        \[ a = 1 \]
        % proofkit: assume x > 0;\; y > 0
        \[ b = 1 \] \[ b = 9 \]
        \begin{satz} % proofkit: let M = 2x
        \begin{itemize} % proofkit: assume z > 0
        \end{itemize} \[ c = 1 \] \end{satz}
        \[ d = 1 \]
        \subsection*{Next} \[ e = 1 \]""").calls
    seen = {text[0]: (len(call.assume), call.let, call.known) for text, call in calls.items() if "9" not in text}
    assert seen == {
        "a": (0, [], []),
        "b": (2, [], ["a = 1"]),
        "c": (3, ["M = 2x"], ["a = 1", "b = 1"]),
        "d": (2, [], ["a = 1", "b = 1"]),
        "e": (0, [], []),
    }


def test_an_assumption_inside_a_display_does_not_reach_back(check):
    calls = check("\\begin{align} a &= b \\\\\n% proofkit: assume b > 0\n&= c \\end{align}").calls
    assert (calls["a = b"].assume, calls["b = c"].assume) == ([], ["b > 0"])


def test_a_step_is_forgotten_when_its_symbols_change_meaning(check):
    calls = check("\\[ X = 1 \\] \\[ y = 1 \\]\n% proofkit: assume X \\text{ random}\n\\[ a = b \\]").calls
    assert calls["a = b"].known == ["y = 1"]


def test_skip(check):
    done = check(
        "% proofkit: skip\n\\[ 1 = 9 = 9 \\]\n\\[ 2 = 9 % proofkit: skip\n= 3 \\]\n\\[ 4 = 9 \\] % proofkit: skip"
    )
    assert done.verdicts == [(2, "open"), (2, "open"), (3, "open"), (4, "refuted"), (5, "open")]
    assert done.calls["9 = 3"].known == []


def test_by(check):
    done = check(r"""\begin{lemma}\label{lem} \[ a = 1 \] \[ a = 9 \] \end{lemma}
        \[ b = 1 \] % proofkit: by lem
        \[ c = 1 \] % proofkit: by markov
        \[ d = 1 \] % proofkit: by markow""")
    assert done.calls["b = 1"].known == ["a = 1"]
    assert (done.calls["c = 1"].by, done.calls["d = 1"].by) == (["markov"], [])
    assert done.problems == [(4, "`markow` is neither a library theorem nor an earlier label; did you mean `markov`?")]


@pytest.mark.parametrize("directive", ["asume x > 1", r"assume x > \frac{1", "assume", "let 2 +", ""])
def test_a_malformed_directive_raises_no_alarm(check, directive):
    done = check(
        f"% proofkit: assume y > 0\n% proofkit: {directive}\n\\[ x = 9 \\] \\[ x = 1 \\]\n\\section{{}} \\[ 1 = 9 \\]"
    )
    assert done.verdicts == [(3, "open"), (3, "proved"), (4, "refuted")]
    assert [line for line, _ in done.problems] == [2]


def test_a_malformed_declaration_allows_no_proof(check):
    assert check("% proofkit: assume X \\text{ randon}\n\\[ X = 1 \\] \\[ y = 1 \\]").verdicts == [
        (2, "open"),
        (2, "proved"),
    ]


def test_provisos_and_definitions_raise_no_alarm(check):
    done = check(
        "% proofkit: assume x > 0\n\\[ x = 9 \\text{ if } x > 8 \\] \\[ u := 9 \\] \\[ u = 9 \\]\n\\[ x = 9 \\]"
    )
    assert done.verdicts == [(2, "open"), (2, "open"), (2, "open"), (3, "refuted")]
