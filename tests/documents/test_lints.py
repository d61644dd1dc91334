import pytest

from proofkit.documents.events import Formulas
from proofkit.documents.lints import lints
from proofkit.documents.project import documents


@pytest.fixture
def lint(tmp_path):
    def call(body):
        text = "\\def\\l{\\left(}\\def\\r{\\right)}\\begin{align*}" + body + "\\end{align*}"
        (tmp_path / "a.tex").write_text(text.replace("▶", ""), "utf-8")
        displays = [e for events in documents([tmp_path / "a.tex"]) for e in events if isinstance(e, Formulas)]
        return [(each.rule, each.start == text.find("▶")) for display in displays for each in lints(display)]

    return call


@pytest.mark.parametrize(
    "body",
    [
        "y = g▶(h(x) + 1",
        "y = g(x)▶) + 1",
        "y = (a + b▶] c",
        r"y &= \langle u, g▶(v \rangle \\ &= 0",
        r"y = \left[ a ▶] \right]",
        r"y = ▶\l a + b",
        r"y = e^{c(a + b}▶)",
        r"y = \frac{1}{(a + b}▶)",
        r"\unknown{y} = ▶[a + b",
    ],
)
def test_an_unpaired_bracket_is_pointed_at(lint, body):
    assert lint(body) == [("brackets", True)]


@pytest.mark.parametrize(
    "body",
    [
        r"y = \sum_{i=1}^n a_▶j^2",
        r"\sum_{k=0}^T g(x_{▶t+1}) \le 1",
        r"\sum_{i=1}^n a_i b_i = a_▶i \sum_{i=1}^n b_i",
        r"y = \left(\sum_{i=1}^n a_i\right) b_▶i",
    ],
)
def test_a_misplaced_index_is_pointed_at(lint, body):
    assert lint(body) == [("index", True)]


@pytest.mark.parametrize(
    "body",
    [
        r"x \in [0, 1) \cup (2, 3]",
        r"x \in ]0, 1[ \cup [2, 3[",
        r"A = \E[a, b] + \E[c, d]",
        r"y = \left. g(x) \right|_{x=0}",
        r"y = \left\{ \begin{array}{ll} 1 & x > 0 \\ 0 & x \le 0 \end{array} \right.",
        r"y = \begin{cases} 1 & \text{in case a)} \\ 0 & \text{else} \end{cases}",
        r"y &= \Big( a \\[2pt] &\quad + b \Big)",
        r"y &= \left( a \right. \\ &\quad \left. + b \right)",
        r"y = \l a \r \quad (\text{by convexity)}",
        r"y = \left< u, v \right> + {\big(} a {\big)}",
        r"y = 2 \quad \textup{a)} \quad \emph{b)}",
        r"y = \mleft\{ x \mright.",
        r"y = f\lparen x) + \lbrack 1 ]",
        r"\sum_{i=1}^n c = nc",
        r"\sum_{i=1}^n x_j = n x_j",
        r"\sum_{j=1}^m \sum_{i=1}^n x_j = y",
        r"\sum_{i=1}^n \frac{1}{T_n} = y",
        r"\sum_{i=1}^n a_i + b_i = y",
        r"p_i = \frac{w_i}{\sum_{i=1}^n w_i}",
        r"\sum_{i=1}^n a_i \le n \max_i a_i",
        r"S = \{ \sum_{i=1}^n a_i \mid a_i > 0 \}",
    ],
)
def test_what_is_right_is_left_alone(lint, body):
    assert lint(body) == []
