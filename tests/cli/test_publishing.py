import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

MINE = r"""from proofkit import chain, step, theorem

theorem("square", "A_1 < $x$ & co", claim=r"2x \le x^2 + 1", proof=[chain(r"2x \le 2x + (x-1)^2", "= x^2 + 1")])
theorem("double", claim=r"4y \le 4y^2 + 1", proof=[chain(step(r"2 (2y) \le (2y)^2 + 1", by="square"))])
"""
NOTES = r"""# The bound on $u$

For $u > 0$ we set
$$ v := 2u $$
and find
$$
\begin{aligned}
u + \frac{1}{u} &= 2 + \frac{(u-1)^2}{u} && \text{(expand)} \\
&\ge 2
\end{aligned}
$$

# A slip

$$ (a+b)^2 = a^2 + ab + b^2 $$
"""


@pytest.fixture
def mine(run):
    Path("mine.py").write_text(MINE)
    Path("notes.md").write_text(NOTES)
    return run


def test_dependencies_can_be_left_out(mine):
    assert "Theorem 2" in mine("render", "mine.py", "--to", "markdown", "--with-dependencies").out
    assert "Markov" in mine("render", "chebyshev", "--to", "markdown", "--with-dependencies").out.split("##")[1]
    assert mine("render", "chebyshev", "--to", "markdown", "--alone").out.count("\n## Theorem") == 1


def test_detail(run):
    brief, usual, full = (
        run("render", "markov", "--to", "markdown", "--detail", d).out for d in ("statement", "steps", "full")
    )
    assert ["Proof" in text for text in (brief, usual, full)] == [False, True, True]
    assert [r"\mathbf{1}[X \ge t] \le \frac{X}{t}" in text for text in (brief, usual, full)] == [False, False, True]
    assert "measurable" in brief


def test_renaming_and_language(mine):
    done = mine("render", "mine.py", "--to", "markdown", "--rename", "x=theta", "--lang", "vi")
    assert r"2 \theta \le \theta^2 + 1" in done.out
    assert "Định lý 1" in done.out


def test_fragments_that_share_a_theorem_share_no_label(run):
    first, second = (run("render", name, "--to", "latex", "--fragment").out for name in ("chebyshev", "chernoff"))
    labels = re.findall(r"\\label\{(.*?)\}", first + second)
    assert len(set(labels)) == len(labels) == 4
    assert r"\usepackage{amsmath,amssymb,amsthm,graphicx,xcolor}" in first
    assert r"\label{a:thm-markov}" in run("render", "markov", "--to", "latex", "--label-prefix", "a:").out
    assert run("render", "markov", "--to", "latex", "--label-prefix", "}").status == 2


def test_a_document_s_chain_becomes_slides(mine):
    done = mine("render", "notes.md:8", "--to", "beamer")
    assert done.status == 0
    assert r"\begin{frame}{The bound on $u$}" in done.out
    assert "Assume that $u > 0$." in done.out
    assert r"\pkwhy{expand}" in done.out
    assert r"\uncover<2->{{}\ge \pknew{2}{2}.}" in done.out


def test_a_document_s_steps_get_reasons_and_workings(run):
    chain = r"\sum_{i=1}^n \log(1 + x_i^2) \overset{(a)}{\le} \sum_{i=1}^n x_i^2"
    Path("sum.md").write_text(f"$$ {chain} $$\n")
    usual, full = (run("render", "sum.md", "--to", "markdown", "--detail", d).out for d in ("steps", "full"))
    assert (r"\text{term by term}" in usual, "(a)" in usual) == (True, False)
    assert ["> because" in text for text in (usual, full)] == [False, True]


def test_a_document_s_slip_is_refused_or_marked(mine):
    refused, draft = (mine("render", "notes.md", "--to", "markdown", *more) for more in ([], ["--draft"]))
    assert (refused.status, refused.out, draft.status) == (1, "", 1)
    assert "notes.md:15" in refused.err
    assert "not proved: refuted" in draft.out
    assert "Let $`v := 2u`$." in draft.out
    assert "no displayed step" in mine("render", "notes.md:1", "--to", "beamer").err
    assert "gone.tex" in mine("render", "gone.tex", "--to", "beamer").err


def test_a_formula_that_cannot_be_set_is_named(run):
    Path("own.md").write_text("$$ \\loss(x) \\le \\loss(x) + 1 $$\n")
    Path("macros.tex").write_text(r"\newcommand{\loss}{L}")
    bare, helped = (run("render", "own.md", "--to", "latex", "--draft", *m) for m in ([], ["--preamble", "macros.tex"]))
    assert "own.md:1: this is shown as its source" in bare.err
    assert (helped.err, r"L(x) + 1" in helped.out) == ("", True)


def test_no_output_tells_where_its_source_lies(mine):
    Path("private").mkdir()
    Path("notes.md").rename("private/notes.md")
    assert mine("build", f"{Path('private/notes.md').resolve()}:8").status == 0
    files = [file for file in Path("course").rglob("*") if file.is_file()]
    assert [file for file in files if "private" in file.name or b"private" in file.read_bytes()] == []


def test_a_source_is_never_overwritten(mine):
    assert mine("build", "notes.md", "--draft", "-o", ".").status == 2
    assert mine("render", "notes.md:8", "--to", "markdown", "-o", "notes.md").status == 2
    assert mine("graph", "mine.py", "-o", "mine.py").status == 2
    assert (Path("notes.md").read_text(), Path("mine.py").read_text()) == (NOTES, MINE)


def test_a_new_build_drops_only_its_own_old_pages(mine):
    mine("build", "mine.py")
    Path("course/site/thm-by-hand.html").write_text("mine")
    Path("mine.py").write_text(MINE.rpartition("theorem(")[0])
    assert mine("build", "mine.py").status == 0
    assert sorted(page.name for page in Path("course/site").glob("thm-*")) == ["thm-by-hand.html", "thm-square.html"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("markdown/document.j2", "\n{% if %}", "document.j2:2: this template fails"),
        ("markdown/document.j2", "\n\n{{ nothing }}", "document.j2:3: this template fails: 'nothing' is undefined"),
        ("markdown/document.j2", '{% extends "markdown/document.j2" %}', "write `builtin/`"),
        ("document.j2", "", "nothing in it replaces a template"),
    ],
)
def test_a_slip_in_a_template(mine, name, text, message):
    Path("own", name).parent.mkdir(parents=True)
    Path("own", name).write_text(text)
    done = mine("render", "mine.py", "--to", "markdown", "--templates", "own")
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_a_block_of_the_site_can_be_replaced(mine):
    Path("own/site").mkdir(parents=True)
    block = "{% block bottom %}<p>Ask about {{ pieces.inline(entry.title) }}</p>{% endblock %}"
    Path("own/site/theorem.j2").write_text('{% extends "builtin/site/theorem.j2" %}' + block)
    assert mine("build", "mine.py", "--templates", "own").status == 0
    assert "Ask about A_1 &lt; " in Path("course/site/thm-square.html").read_text("utf-8")


def test_the_graph_as_svg(mine):
    picture = ElementTree.fromstring(mine("graph", "mine.py", "--to", "svg").out)
    texts = {each.text: float(each.get("x")) for each in picture.findall(".//{*}text")}
    assert texts["A_1 < x & co"] < texts["Double"]
    assert len(picture.findall("{*}path")) == 1
