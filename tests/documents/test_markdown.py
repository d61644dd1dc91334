"""Markdown in its dialects, and notebooks."""

import json

import pytest

from proofkit.documents.events import Directive, Enter, Formulas, Heading, Inline, Label, Leave, Paragraph, Reference
from proofkit.documents.texts import spell


@pytest.mark.parametrize(
    "text",
    [
        "So $$a = b$$ holds.",
        "Text\n$$\na\n=\nb\n$$\nmore",
        "$$\n\n    a = b\n\n$$",
        "```math\na = b\n```",
        "```{math}\n:label: one\n\na = b\n```",
        ":::{math}\na = b\n:::",
        "````{prf:theorem} T\n```{math}\na = b\n```\n````",
        "\\begin{align*}\na &= b\n\\end{align*}",
        "\\[\na = b\n\\]",
        "\\\\[ a = b \\\\]",
        "> quoted\n> $$\n> a =\n> b\n> $$",
        "> > ```math\n> > a = b\n> > ```",
        "1. item\n\n    $$\n    a = b\n    $$",
        "- item\n  > $$a\n  > = b$$",
        '!!! note "N"\n\n    $$a = b$$',
        "<div align=center>\n$$a = b$$\n</div>",
        "{% raw %}\n$$a = b$$\n{% endraw %}",
        "$$\\begin{aligned}\na &amp;= b \\\\\\\\\n\\end{aligned}$$",
        "$\\newcommand{\\x}{a}$ $$\\gdef\\y{b}$$\n\n$$\\x = \\y$$",
        "\\newcommand{\\x}{a}\n\n$$\\x = b$$",
        "---\nmath:\n  '\\x': 'a'\n---\n\n$$\\x = b$$",
        "---\nmathjax:\n  macros:\n    x: ['#1', 1]\n---\n\n$$\\x{a} = b$$",
        "---\nheader-includes:\n  - \\def\\x{a}\n---\n\n$$\\x = b$$",
        "{% math %}\na = b\n{% endmath %}",
        "{{< katex display >}}a = b{{< /katex >}}",
        "\\begin{equation}\na = b (\\#eq:one)\n\\end{equation}",
        "```{=latex}\n\\newcommand{\\x}{\na\n}\n\\begin{align} \\x = b \\end{align}\n```",
        "<script>MathJax = {tex: {macros: {x: ['#1', 1], y: \"\\\\x{b}\"}}}</script>\n\n$$a = \\y$$",
        "\ufeff# Été\r\n\r\n$$\r\na\u00a0=\u3000b\r\n$$ \r\n",
    ],
)
def test_displays(read, text):
    done = read({"a.md": text})
    assert (done.steps, done.problems) == (["a = b"], [])


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $6.",
        "From $5-$10, or \\$\\$ 1 = 2 \\$\\$.",
        "`$$1 = 2$$` and ``a ` $x$``",
        "```python\n$$1 = 2$$\n```",
        "~~~\n$$1 = 2$$\n~~~",
        "```{code-cell}\n$$1 = 2$$\n```",
        "    $$1 = 2$$",
        "<!--\n\n$$1 = 2$$\n\n# no\n-->",
        "{% comment %} $$1 = 2$$ {% endcomment %}",
        "<pre>$$1 = 2$$</pre>",
        "a list \\[of words\\] and [a link](http://example.org/$a$)",
    ],
)
def test_what_is_not_mathematics(read, text):
    done = read({"a.md": text + "\n\n$$a = b$$"})
    assert [type(event) for event in done.events if event != Paragraph()] == [Formulas]
    assert done.steps == ["a = b"]


def test_rows_that_look_like_markdown(read):
    done = read({"a.md": "$$\na\n- b\n> c\n+ d\n=\ne\n$$"})
    assert (done.steps, done.places) == (["a - b > c + d", "c + d = e"], ["a.md:4", "a.md:6"])
    assert not any(isinstance(event, Heading) for event in done.events)


def test_escapes_that_protect_a_formula(read):
    assert read({"a.md": r"$$x\_i^\* &lt; \\{1\\}$$"}).steps == [r"x_i^* < \{1\}"]


@pytest.mark.parametrize("between", ["And so we find that", "", "所以我们得到", "Hence $x$:"])
def test_a_display_that_is_never_closed_spoils_no_other(read, between):
    done = read({"a.md": f"$$\n1 = 2\n\n{between}\n\n$$\na = b\n$$\n\nThen\n\n$$c = d$$"})
    assert done.steps == ["a = b", "c = d"]
    assert done.problems == ["a.md:1: this display is not checked, since it is never closed; add `$$`"]


@pytest.mark.parametrize(
    "text",
    [
        "Let **all** $x > 0$ be.",
        "Let all $`x > 0`$ be.",
        "Let all {math}`x > 0` be.",
        r"Let _all_ \(x > 0\) be.",
        "- Let all $ x > 0 $ be.",
        "---\ntitle: T\n---\nLet all $$x > 0$$ be.",
    ],
)
def test_inline(read, text):
    (formula,) = (event for event in read({"a.md": text}).events if event != Paragraph())
    assert isinstance(formula, Inline)
    assert (formula.before, spell(formula.tokens), formula.after) == ("Let all", "x > 0", "be.")


@pytest.mark.parametrize(
    "text",
    [
        "## H\n\n::: {#thm-a}\nSo.\n:::\n\n::: {.proof}\n::: {.callout-note}\nBy @thm-a.\n:::\n:::",
        "H\n--\n\n```{prf:lemma} T\n:label: thm-a\nSo.\n```\n\n:::{prf:proof}\nBy {prf:ref}`thm-a`.\n:::",
    ],
)
def test_structure(read, text):
    events = [event for event in read({"a.qmd": text}).events if event != Paragraph()]
    assert events == [
        Heading(2),
        Enter("statement"),
        Label("thm-a"),
        Leave(),
        Enter("proof"),
        Reference("thm-a"),
        Leave(),
    ]


def test_the_title_of_a_quarto_theorem_is_no_heading(read):
    assert Heading(2) not in read({"a.qmd": "::: {#thm-a}\n\n## Name\n\nSo.\n:::"}).events


def test_directives_and_labels(read):
    text = "<!-- proofkit: assume x > 0 -->\n$$\na = b <!-- proofkit: by c -->\n$$ {#eq-a} <!-- proofkit: skip -->"
    events = read({"a.md": text}).events
    (display,) = (event for event in events if isinstance(event, Formulas))
    assert [(event.verb, event.argument) for event in events if isinstance(event, Directive)] == [("assume", "x > 0")]
    assert ([each.verb for each in display.directives], display.labels) == (["by", "skip"], ("eq-a",))


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("{{< include _m.qmd >}}", {"ch/_m.qmd": "::: {.hidden}\n$$\\def\\x{a}$$\n:::"}),
        ("{{< include /_m.tex >}}", {"_m.tex": r"\def\x{a}", "_quarto.yml": ""}),
        ("{{< include m.tex >}}", {"ch/m.tex": "$$\n\\def\\x{a}\n$$"}),
        ("", {"_layouts/page.html": r'render({macros: {"\\x": "a"}})', "_config.yml": ""}),
        ("```{include} m.md\n```", {"ch/m.md": r"$\def\x{a}$"}),
        ("{% include m.html %}", {"_includes/m.html": r"<div>$$\def\x{a}$$</div>", "_config.yml": ""}),
        ("", {"_config.yml": "sphinx:\n  config:\n    mathjax3_config:\n      tex:\n        macros:\n          x: a"}),
        ("", {"_quarto.yml": "format:\n  pdf:\n    include-in-header: m.tex", "m.tex": r"\def\x{a}"}),
    ],
)
def test_macros_from_other_files(read, text, files):
    done = read({"ch/a.qmd": text + "\n\n$$\\x = b$$", **files}, "a.qmd", cwd="ch")
    assert (done.steps, done.problems) == (["a = b"], [])


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_is_read_at_its_true_places(read, indent):
    cells = [
        {"cell_type": "markdown", "source": "é 😀 $\\def\\x{a}$\n```"},
        {"cell_type": "code", "source": ["$$1 = 2$$"], "outputs": [{"cell_type": "markdown", "source": "$$1 = 2$$"}]},
        {"source": ["$$\r\n", "\\x \\le \\frac{b}{2}\n", "$$"], "metadata": {"source": "x"}, "cell_type": "markdown"},
    ]
    text = json.dumps({"cells": cells, "nbformat": 4}, indent=indent)
    done = read({"a.ipynb": text})
    line = text.count("\n", 0, text.index("frac")) + 1
    assert (done.steps, done.places) == ([r"a \le \frac{b}{2}"], [f"a.ipynb:{line}"])
    assert done.written == [done.events[-2].source.escaped(r"\x \le \frac{b}{2}")]
