"""Documents with no directives: which context is used, and when a failure is an alarm."""

import re
from pathlib import Path

import pytest

from proofkit.documents import check_paths
from proofkit.repairs import diagnosed

JOINT = r"\text{the expectations are under one joint law}"


@pytest.fixture
def check(tmp_path):
    def run(text, name="a.tex"):
        (tmp_path / name).write_text(text, "utf-8")
        return [step.result for step in check_paths([tmp_path / name]).steps]

    return run


def verdicts(results):
    return " ".join(result.verdict for result in results)


def test_homework():
    path = Path(__file__).parent.parent / "cases" / "homework.md"
    lines = path.read_text("utf-8").split("\n")
    steps = check_paths([path]).steps
    assert len(steps) == 8
    for step in steps:
        assert step.result.verdict in re.search(r"expect: (\S+)", lines[step.line - 1])[1].split("|"), step.text


def test_a_definition_in_the_prose_is_used_and_named(check):
    [result] = check("Let $r = 2s$ and $q = 7$.\n\\[ r^2 - s^2 = 3 s^2 \\]")
    assert (result.verdict, result.context) == ("proved", ("line 1: $r = 2s$",))


def test_a_definition_may_follow_its_use(check):
    assert verdicts(check(r"\[ r^2 - s^2 = 3 s^2, \] where $r = 2s$.")) == "proved"


def test_a_first_equation_defines_in_any_language(check):
    assert verdicts(check("Olgu\n\n$$g(z) = z^2$$\n\nnii et\n\n$$g(2u) - g(u) = 3u^2$$\n", "a.md")) == "open proved"


def test_what_rests_on_an_unproved_line_is_conditional_on_it(check):
    first, second = check("We have \\[ m \\epsilon^2 \\ge c \\]\nand so, for $m > 0$, \\[ \\epsilon^2 \\ge c/m \\]")
    assert (first.verdict, second.verdict) == ("open", "conditional")
    assert (second.conditions, second.reason) == ((r"m \epsilon^2 \ge c",), "it follows from line 1")


def test_an_earlier_line_is_used_at_other_points(check):
    results = check(r"Recall \[ g(u) - g(v) \le K |u - v| \] Hence \[ g(w_1) \le g(w_0) + K |w_1 - w_0| \]")
    assert verdicts(results) == "open conditional"


def test_a_proof_has_the_hypotheses_of_its_theorem_and_not_its_claim(check):
    results = check(r"""\begin{theorem} If $u \ge 2v$, then \[ u - v \ge w \] \end{theorem}
        \begin{proof} First \[ u - v \ge v \] and so \[ u \ge v + w \] \end{proof}""")
    assert verdicts(results) == "open proved open"


@pytest.mark.parametrize(
    "lead", ["Theorem. \\[ u - v \\ge w \\]\n\nProof. So", r"We want to show \[ u - v \ge w \] Now"]
)
def test_a_statement_never_proves_itself(check, lead):
    assert verdicts(check(lead + r" \[ u \ge v + w \]")) == "open open"


def test_a_repeated_claim_is_not_conditional_on_itself(check):
    assert check(r"So \[ u + v \ge w \] Again, \[ w \le u + v \]")[1].reason == "it repeats line 1"


def test_a_refuted_line_is_never_context(check):
    results = check(r"\[ S = (u+v)^2 = u^2 + 3uv + v^2 \] so \[ (u+v)^2 - 3uv \le u^2 + v^2 + w^2 \]")
    assert results[1].verdict == "refuted"
    assert results[2].verdict != "proved" and not results[2].context


def test_a_case_does_not_outlast_its_display(check):
    results = check(r"When $k = 0$ we get \[ k u + v = v \] In general \[ k u + w \le w \]")
    assert (results[0].verdict, results[1].context) == ("proved", ())


def test_a_definition_from_another_section_gives_only_a_condition(check):
    results = check(r"Let $g(z) = z^2$. \section{Next} \[ g(2u) = 4 g(u) \] \[ g(u) \ge 0 \]")
    assert verdicts(results) == "conditional open"


def test_an_event_named_in_the_prose_is_no_fact(check):
    [result] = check(r"Consider $u = v$. \[ \Pr(u = v) \ge \frac12 \]")
    assert result.verdict == "open"


@pytest.mark.parametrize(
    "chain",
    [
        r"\frac{u}{k} - \frac{u}{k+1} = \frac{u}{k^2}",
        r"\log \frac{u^2}{v} = 2 \log u + \log v",
        r"\|u - c v\|^2 = \|u\|^2 - c \langle u, v \rangle + c^2 \|v\|^2",
        r"\mathbb{E}[(X + 1)^2] = \mathbb{E}[X^2] + \mathbb{E}[X] + 1",
        r"\sum_{k=1}^m (2k - 1) = m^2 + m",
        r"\int (g(z) + h(z)) \, dz = 1 + \int g(z) \, dz + \int h(z) \, dz",
        r"\arg\min_w 2 g(w) = 1 + \arg\min_w g(w)",
        r"\frac12 + \frac13 = \frac25",
        r"\sum_{k=0}^{m_j} c^k u^{m_j - k} v^k = \sum_{k=0}^{m_j} (c v)^k u^{m_j}",  # though true if m_j = 0
    ],
)
def test_slips(check, chain):
    result = check(rf"\[ S = {chain} \]")[1]
    assert result.verdict == "refuted"
    assert result.counterexample.left != result.counterexample.right


@pytest.mark.parametrize(
    "text",
    [
        r"\[ (u - 3)^2 = u^2 - 3u + 9 \]",
        r"\[ (v - Mu)^\top (v - Mu) = v^\top v - u^\top M^\top v + u^\top M^\top M u \]",
        r"\[ \frac{d}{du} \log(1 + u^2) = \frac{u}{1 + u^2} \]",
        r"Choosing $s = 4t/m$ gives \[ e^{-st + s^2 m/8} = e^{-4t^2/m} \]",
        r"Let $g(z) = \frac{1}{1 + e^{-z}}$. Then \[ g(-z) = 1 + g(z) \]",
        r"\[ S \le 2 \sqrt{\frac{k}{m}} \le \sqrt{\frac{2k}{m}} \]",
        r"\[ S = \log \mathbb{E}[W] \le \mathbb{E}[\log W] \]",
        r"For all $u$, \[ 1 + u \ge e^u \]",
    ],
)
def test_near_identities_and_inequalities_the_wrong_way_round(check, text):
    assert check(text)[-1].verdict == "refuted"


def test_an_equation_that_is_supposed_is_no_slip(check):
    assert verdicts(check(r"Suppose that \[ (u - 3)^2 = u^2 - 3u + 9 \]")) == "open"


def test_a_slip_against_a_definition(check):
    result = check(r"Let $r = u + v$. Then \[ r^2 = 2 + u^2 + 2uv + v^2 \]")[0]
    assert (result.verdict, result.context) == ("refuted", ("line 1: $r = u + v$",))


@pytest.mark.parametrize(
    "display",
    [
        r"u^2 = 2u",  # an equation to solve
        r"2(u + 3) = 3u + 6",
        r"\frac{p}{q} = \frac{1 - p}{1 - q}",
        r"\|u - v\| \le \frac12 \|u - v\|",  # which shows that u = v
        r"S \le 2 D \le D",  # it may be negative
        r"S = (y - h)^2 = 2 - 2 y h",  # both may be signs
        r"S = p^2 - q^2 = p - q",  # they may be complementary
        r"k = k + 1",  # an assignment
        r"S = u + v = u + w",
        r"S = y^2 u + y = u + y",  # y may be a sign
        r"S = |y - q| = y (1 - q) + (1 - y) q",  # or a label
        r"S = |u - v| + u = 2u - v",
        r"S = \|u + v\|^2 = \|u\|^2 + \|v\|^2",  # they may be orthogonal
        r"S = u^\top M v = v^\top M u",  # it may be symmetric
        r"S = \mathbb{E}[X Y] = \mathbb{E}[X] \mathbb{E}[Y]",
        r"S = \sum_k w_k (u_k + c) = \sum_k w_k u_k + c",  # the weights may sum to 1
        r"S = g(u + v) + g(u) = g(u) + g(2u + v)",
        r"S = \log 2^m + m = 2m",  # in bits
        r"S = \frac13 = 0.33",
        r"S = u + O(u^2) = u + 2 O(u^2)",
        r"S = (u + v)^2 = u^2 + v^2 \quad \text{if } uv = 0",
        r"S = (u + v)^2 = u^2 + v^2 \pmod 2",
    ],
)
def test_no_false_alarms(check, display):
    assert "refuted" not in verdicts(check(rf"\[ {display} \]"))


def test_a_relation_in_the_prose_silences_an_alarm(check):
    assert check(r"Since $p + q = 1$, \[ S = p^2 - q^2 = p - q \]")[1].verdict == "conditional"


def test_an_inequality_that_needs_a_side_condition_is_a_question(check):
    result = check(r"\[ S \le c u^2 \le c^2 u^2 \]")[1]
    assert (result.verdict, result.is_question, result.conditions) == ("conditional", True, (r"c \ge 1",))


@pytest.mark.parametrize(
    ("chain", "condition"),
    [
        (r"w + \frac{\|u\|^2}{2} \le w + \frac{K^2}{2}", r"\lVert u \rVert \le K"),
        (r"\mathbb{E}_{Z \sim q}[g(Z)] = \sum_z q(z) g(z)", r"q(z) \text{ is the law of } Z"),
        (r"q(v) q(u \mid v) = q(u, v)", r"q(u \mid v) = \frac{q(u, v)}{q(v)}"),
        (r"2 g(\mathbf{z}) = g(z) + g(\mathbf{z})", r"z = \mathbf{z}"),
        (r"\mathbb{E}_{x \sim D}[g(x)] = \sum_{i=1}^m D(x_i) g(x_i)", r"D(x_{i}) \text{ is the law of } x"),
        (r"g(u) - g(v) \le \nabla g(u)^\top (u - v)", r"g \text{ is convex}"),
        (r"g(\mathbb{E}[X]) \le \mathbb{E}[g(X)]", r"g \text{ is convex}"),
        (r"(u + v)^\top M (u + v) = u^\top M u + 2 u^\top M v + v^\top M v", r"M \text{ is symmetric}"),
        (r"\mathbb{E}[X Y] = \mathbb{E}[X] \mathbb{E}[Y]", r"X, Y \text{ are independent}"),
        (r"\mathbb{E}_{u,v}[g(u,v)] = \mathbb{E}_u[\mathbb{E}_{v|u}[g(u,v)]]", JOINT),
        (r"e^{-c y h} = e^{-c} \mathbb{1}[y = h] + e^c \mathbb{1}[y \ne h]", r"y \in \{-1, 1\}"),
        (r"\Pr[X \ge c] = \Pr[e^{s X} \ge e^{s c}]", "s > 0"),
    ],
)
def test_what_is_left_unsaid_becomes_a_condition(check, chain, condition):
    result = check(rf"\[ S = {chain} \]")[1]
    assert result.verdict == "conditional"
    assert condition in result.conditions


@pytest.mark.parametrize(
    "chain",
    [
        r"g(c u + (1 - c) v) \le (1 - c) g(u) + c g(v)",
        r"g(u + v) \le g(u) + g(v)",
        r"\mathbb{E}_S[\hat{w}] = \hat{w}",
        r"\mathbb{E}[W] = W",
    ],
)
def test_no_guess_covers_these(check, chain):
    assert check(rf"\[ S = {chain} \]")[1].verdict == "open"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (
            r"\[ \Pr(Z \ge t) \le e^{-st + s^2 m/8} \] Choosing $s = 4t/m$ gives \[ \Pr(Z \ge t) \le e^{-@t^2/m} \]",
            2,
            4,
        ),
        (r"Setting \[ 2 e^{-2 m c^2} = d \] we get \[ c = \sqrt{\frac{\log(2/d)}{@ m}} \]", 2, 4),
    ],
)
def test_a_line_that_the_one_before_gives_with_another_constant_is_a_question(check, text, right, wrong):
    assert check(text.replace("@", str(right)))[-1].verdict == "conditional"
    result = check(text.replace("@", str(wrong)))[-1]
    assert (result.verdict, result.is_question) == ("open", True)
    assert re.match(rf"this does not follow from line 1, but does if you write `{right}.*` for `{wrong}", result.reason)


def test_a_sample_size_that_is_larger_than_it_need_be_is_no_question(check):
    assert not check(r"\[ k e^{-2 m c^2} \le d \] so \[ m \ge \frac{1}{c^2} \log \frac{k}{d} \]")[-1].is_question


def test_notation_that_the_strict_reader_refuses_is_still_checked_under_directives(check):
    [result] = check("% proofkit: assume c > 0\n\\[ c \\int |g(z)| \\, dz \\ge 0 \\]")
    assert (result.verdict, result.context) == ("proved", ("a directive: $c > 0$",))


def test_the_settings_may_assume_something_everywhere(check, tmp_path):
    (tmp_path / "proofkit.toml").write_text("assume = ['m \\ge 1']")
    assert check(r"\[ m^2 \ge m \]")[0].context == (r"proofkit.toml: $m \ge 1$",)


def test_a_condition_beside_a_formula_is_not_questioned(check):
    assert not any(result.is_question for result in check(r"\[ K(z) = e^{-a z}, \quad a^2 z > 0 \]"))


@pytest.mark.parametrize(
    ("step", "condition"),
    [
        (r"\mathbb{E}\left(\sum_{k=1}^m \xi_k c_k\right)^2 = \sum_{k=1}^m c_k^2", r"\xi_{k} \text{ Rademacher}"),
        (r"\mathrm{Var}(\sum_{j=1}^m Y_j) = \sum_{j=1}^m \mathrm{Var}(Y_j)", r"Y_{j} \text{ independent}"),
        (r"\prod_{k=1}^m e^{v_k^2} = e^{\|v\|^2}", r"v \in \mathbb{R}^{m}"),
    ],
)
def test_what_the_prose_declares_in_words_is_guessed(check, step, condition):
    (result,) = check(rf"Then \[ {step} \]")
    assert (result.verdict, result.conditions[0]) == ("conditional", condition)


def test_a_chain_of_ranges_bounds_each_of_its_letters(check):
    (result,) = check(r"For $k \ge c \ge 1$, \[ \frac{c}{k} \le \frac{c^2}{k} \]")
    assert result.verdict == "proved"


def test_a_count_that_can_only_be_zero_rescues_nothing(check):
    *_, result = check(r"With $g = \frac12 - c$, \[ Z = 2\sqrt{c(1-c)} = \sqrt{1 - 2g^2} \]")
    assert result.verdict == "refuted"


def test_a_sum_that_cancels_is_no_crash(check):
    text = r"""Let $W_t=\sum_i w_{t,i}$ and $p_{t,i}=w_{t,i}/W_t$ with $w_{t,i}>0$ and $c \in (0,1)$. Then
    \[ R \le \log\sum_i p_{t,i}(1-c l_{t,i}) \le -c\sum_i p_{t,i} l_{t,i}. \]"""
    assert check(text)[-1].verdict != "refuted"


def test_an_unknown_that_cancels_hides_no_slip(check):
    (result,) = check(r"Hence \[ \exp\left(-2 k \left(\sqrt{\frac{3 \log c}{k}}\right)^2\right) = c^{-3} \]")
    assert result.verdict == "refuted"


def test_a_repair_may_make_a_side_the_definition_of_the_other(tmp_path):
    text = r"Let $g(u) = \frac{1}{1+u^2}$. \[ A = \frac{1}{1+u^2}\left(1+\frac{1}{1+u^2}\right) = g(u)(1-g(u)) \]"
    (tmp_path / "a.tex").write_text(text, "utf-8")
    step = check_paths([tmp_path / "a.tex"]).steps[-1]
    changes = [repair.change for repair in diagnosed(step.premises, step.text, step.result).repairs]
    assert r"write `-\frac{1}{1+u^2}` for `+\frac{1}{1+u^2}`" in changes
