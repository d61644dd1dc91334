import html
import re
from dataclasses import replace
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from proofkit.axioms import AXIOMS, DEFINITIONS
from proofkit.errors import UnprovedError
from proofkit.render.document import Options, render
from proofkit.render.formats import Format
from proofkit.results import Verdict

DRAFT = Options(draft=True)
TEX = [Format.LATEX, Format.BEAMER]
AXIOM = SimpleNamespace(name="sup_least", about="It is least.", hypotheses=("a < b",), statement=r"\sup_x f(x) \le b")


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("to", TEX)
def test_everything_compiles_and_fits(to, course, flawed, leaning, awkward, typeset):
    options = Options(draft=True, title=awkward.title, axioms={"sup_least": AXIOM})
    handout = r"\PassOptionsToClass{handout}{beamer}"  # so that each step stands on one page
    text = words(typeset(handout + render([*course, flawed, leaning, awkward], to, options)))
    assert "Theorem 2" in text
    assert "Lemma 1" in text.partition("Massart")[2]
    assert r"a_b 5% R&D #1 <b>x</b> \input{a} {c} ~d ^e [f] *g*" in text
    assert "[not proved: refuted]" in text
    assert text.count("again") == 20


@pytest.mark.parametrize(("to", "kind"), [(Format.LATEX, "article"), (Format.BEAMER, "beamer")])
def test_fragments_fit_a_plain_document(to, kind, course, theorem, typeset):
    parts = [render(results, to, Options(fragment=True)) for results in (course, [theorem("other")])]
    assert r"\documentclass" not in parts[0]
    preamble = rf"\documentclass{{{kind}}}\usepackage{{amsmath,amssymb,amsthm,graphicx,xcolor}}"
    assert "Massart" in typeset(preamble + "\\begin{document}\n" + "".join(parts) + r"\end{document}")


@pytest.mark.parametrize("to", Format)
def test_every_part_of_a_proof_is_worded(to, course):
    output = render(course, to)
    phrases = ["Assume", "Define", "Then", "Regularity: every expectation exists.", "Suppose that", "Hence", "Choose"]
    phrases += ["by induction on", "Base case:", "Inductive step.", "Claim 1.", "Case 1.1:", "Case 2:", "such that"]
    assert [phrase for phrase in [*phrases, "Let", "This proves Claim 1."] if phrase not in output] == []
    assert output.index("A bound on cosh") < output.index("Massart") < output.index("Pajor")


@pytest.mark.parametrize("to", Format)
def test_unproved_is_refused_or_marked(to, flawed):
    with pytest.raises(UnprovedError, match=r"mine.py:7: the step `x \\le x\^2` is refuted: at x = 1/2"):
        render([flawed], to)
    draft = render([flawed], to, DRAFT)
    assert draft.count("not proved: refuted") >= 2
    assert "not proved: unread" in draft
    assert "Unfinished proof" in draft
    assert "Every step checked" not in draft
    assert "∎" not in draft


@pytest.mark.parametrize("verdict", [Verdict.TESTED, Verdict.OPEN, Verdict.UNREAD])
def test_no_weaker_verdict_passes(verdict, theorem):
    with pytest.raises(UnprovedError, match=f"weak is {verdict}"):
        render([theorem("weak", verdict=verdict)], Format.MARKDOWN)


def test_a_theorem_is_no_better_than_its_steps(flawed):
    with pytest.raises(UnprovedError):
        render([replace(flawed, verdict=Verdict.PROVED)], Format.LATEX)


@pytest.mark.parametrize("to", Format)
def test_conditional_says_what_it_rests_on(to, leaning):
    output = render([leaning], to)
    assert "conditional" in output
    assert "further assumption" in output
    assert re.search(r"admitted without proof: small.*x", output)
    assert "Every step checked" not in output


@pytest.mark.parametrize("to", [*TEX, Format.MARKDOWN])
@pytest.mark.parametrize(("options", "count"), [(Options(), 1), (Options(fragment=True), 2)])
def test_regularity_is_said_once_for_all_or_else_with_each(to, options, count, theorem):
    results = [theorem(name, regularity=("Every sum converges.",)) for name in "ab"]
    results.append(theorem("c", kind="derivation", statement="", regularity=("Nothing is random: $c$.",)))
    output = render(results, to, options)
    assert (output.count("every sum converges"), output.count("nothing is random")) == (count, 1)


def test_laws_are_left_out_unless_named(course):
    assert "Swapping sums" not in render(course, Format.MARKDOWN)
    assert "Lemma 1: Swapping sums" in render(course, Format.MARKDOWN, Options(named=["sum_swap"]))


def test_alone_cites_by_title(course):
    output = render(course, Format.MARKDOWN, Options(named=["massart"], alone=True))
    assert re.findall("^## .*", output, re.MULTILINE) == ["## Theorem 1: Massart's lemma"]
    assert "Uses a bound on cosh." in output


def test_a_long_chain_takes_several_frames(course):
    assert "Massart's lemma (2/" in render(course, Format.BEAMER)


def test_html_is_well_formed_and_self_contained(course, awkward):
    page = render([*course, awkward], Format.HTML, Options(axioms={"sup_least": AXIOM}))
    body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])
    targets = {f"#{element.get('id')}" for element in body.iter()}
    assert {link.get("href") for link in body.iter("a")} <= targets
    assert not re.search(r'src=(?! url\("data:)|<script|<link|url\((?!"data:)|<b>', page)
    assert awkward.title in html.unescape(page)
    assert [math.get("aria-label") for math in body.iter("math") if "\\" in "".join(math.itertext())] == []


def test_markup_inside_a_formula_stays_text(theorem):
    page = render([theorem("t", about=r"$\text{<script>alert(1)</script>}$")], Format.HTML)
    assert "<script" not in page


def test_markdown_suits_github(course, awkward):
    output = render([*course, awkward], Format.MARKDOWN)
    assert r"\operatorname" not in output
    assert r"a\_b 5% R\&D \#1 \<b\>x\</b\> \\input{a}" in output
    assert "$`x_1^2`$" in output
    outside = re.sub(r"```math\n.*?\n```|\$`.*?`\$|<span>\$</span>", "", output, flags=re.DOTALL)
    assert "$" not in outside


def test_one_block_and_one_word_can_be_overridden(tmp_path, theorem):
    (tmp_path / "markdown").mkdir()
    override = '{% extends "builtin/markdown/document.j2" %}{% block basis %}FOOT {{ entry.number }}{% endblock %}'
    (tmp_path / "markdown/document.j2").write_text(override)
    (tmp_path / "words.toml").write_text('proof = "Beweis"')
    output = render([theorem("t")], Format.MARKDOWN, Options(templates=tmp_path))
    assert "FOOT 1" in output
    assert "**Beweis.**" in output
    assert "Assume" in output


def test_every_axiom_is_typeset(theorem, typeset):
    axioms = {**AXIOMS, **DEFINITIONS}
    results, options = [theorem("t", axioms=tuple(axioms))], Options(axioms=axioms)
    source = render(results, Format.LATEX, options)
    assert re.findall(r"\\texttt.*", source) == []
    assert f"Axiom A{len(axioms)}" in typeset(source)
    assert "<code>" not in render(results, Format.HTML, options)
