"""The real library and the example course: built, typeset, and opened in a browser."""

import re
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from proofkit.axioms import AXIOMS, DEFINITIONS
from proofkit.cli import main
from proofkit.cli.selection import select
from proofkit.render.document import Options, render
from proofkit.render.formats import Detail, Format, Language
from proofkit.render.gaps import assertions
from proofkit.render.site import site
from proofkit.render.words import Words, phrase_key

EXAMPLE = Path(__file__).parents[2] / "examples" / "course"
EVERYTHING = {**AXIOMS, **DEFINITIONS}
HANDOUT = r"\PassOptionsToClass{handout}{beamer}"  # the same frames, with one page for each
FLAWS = """() => {
  const all = selector => [...document.querySelectorAll(selector)];
  const flat = all("math").filter(math => !math.getBoundingClientRect().width);
  const raw = all("math").filter(math => math.textContent.includes("\\\\"));
  const page = document.documentElement;
  return [
    ...[...flat, ...raw, ...all("merror, code")].map(element => element.outerHTML),
    ...(document.body.innerText.match(/\\\\[a-z]+|\\$/g) || []),
    ...(page.scrollWidth > page.clientWidth ? ["the page scrolls sideways"] : []),
    ...[...document.fonts].filter(font => font.status != "loaded").map(font => font.family + " is " + font.status),
  ];
}"""


def call(*arguments):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(list(map(str, arguments)))


@pytest.fixture(scope="module")
def library():
    return list(select(None).verify().results.values())


@pytest.fixture(scope="module")
def pages(library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, content in site(library, Options(axioms=EVERYTHING)).items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.mark.parametrize(
    ("to", "detail", "language"),
    [
        (Format.LATEX, Detail.STEPS, Language.ENGLISH),
        (Format.BEAMER, Detail.STEPS, Language.ENGLISH),
        (Format.LATEX, Detail.FULL, Language.CHINESE),
        (Format.BEAMER, Detail.FULL, Language.VIETNAMESE),
    ],
)
def test_the_library_compiles(library, to, detail, language, typeset):
    source = render(library, to, Options(axioms=EVERYTHING, detail=detail, language=language))
    assert re.findall(r"\\texttt\{.*|.*\\\$.*|.*\\pkmark\{.*", source) == []  # every formula is set, and none is marked
    text = typeset(HANDOUT + source)
    assert [word for word in ("Markov", "Hoeffding", "Massart", "Sauer") if word not in text] == []


@pytest.mark.parametrize("language", [Language.CHINESE, Language.VIETNAMESE])
def test_the_catalogues_keep_up_with_the_library(library, language):
    shown = [each for each in library if each.kind != "law"]
    reasons = [step.result.reason for each in shown for step in assertions(each.proof)]
    for texts in (reasons, [each.title for each in shown], [each.about for each in shown]):
        keys = [phrase_key(each) for each in texts if each and not each.startswith("$")]
        phrases = Words.load(language).phrases
        assert len(missing := [key for key in keys if key not in phrases]) < len(keys) / 4, missing


def test_the_site_loads_offline_on_a_phone(pages, browser):
    page = browser.new_context(offline=True, viewport={"width": 360, "height": 740}).new_page()
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.on("requestfailed", lambda request: complaints.append(request.url))
    for file in sorted(pages.glob("*.html")):
        page.goto(file.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(step => step.open = true); document.fonts.ready")
        assert (file.name, page.evaluate(FLAWS), complaints) == (file.name, [], [])


def test_the_graph_leads_to_each_step_s_verdict_and_rule(pages, browser):
    page = browser.new_page()
    page.goto((pages / "index.html").as_uri())
    boxes = page.evaluate(
        "[...document.querySelectorAll('.graph rect')].map(box => box.getBoundingClientRect().toJSON())"
    )
    apart = [a["right"] < b["left"] or b["right"] < a["left"] or a["bottom"] < b["top"] or b["bottom"] < a["top"]
             for a, b in combinations(boxes, 2)]  # fmt: skip
    assert len(boxes) > 12
    assert all(apart)
    page.click(".graph a[href='thm-massart.html']")
    step = page.locator("details", has_text="Jensen's inequality").first
    assert "proved" in step.inner_text()
    assert "Rule:" not in step.inner_text()
    step.locator(".verdict").click()
    assert "Rule: Jensen's inequality" in step.inner_text()
    assert "The best multiplier" in page.inner_text("dl")


def test_the_font_goes_with_its_licence(pages):
    assert "GUST Font License" in (pages / "math-licence.txt").read_text("utf-8")


def test_every_link_of_the_site_leads_somewhere(pages):
    texts = {file.name: file.read_text("utf-8") for file in pages.glob("*.html")}
    links = {(name, link) for name, text in texts.items() for link in re.findall(r'<a [^>]*href="(.*?)"', text)}
    for name, link in links:
        file, _, anchor = link.partition("#")
        assert not anchor or f'id="{anchor}"' in texts[file or name]
        assert (file or name) in texts


def test_the_example_course(tmp_path, monkeypatch, typeset):
    shutil.copytree(EXAMPLE, tmp_path / "own")
    monkeypatch.chdir(tmp_path / "own")
    for command in re.findall(r"^proofkit (.*)", (EXAMPLE / "README.md").read_text("utf-8"), re.MULTILINE):
        call(*command.split())
    notes = typeset(Path("course/notes.tex").read_text("utf-8"))
    assert (
        notes.index("Hoeffding’s inequality for a mean") < notes.index("The size of a poll") < notes.index("Exercise:")
    )
    slides = typeset(Path("course/slides.tex").read_text("utf-8")).split("\f")
    exercise = [slide for slide in slides if "the variance of one vote" in slide]
    assert [("completing the square" in slide, "not negative" in slide) for slide in exercise] == [
        (False, False),
        (True, False),
        (True, True),
    ]


@pytest.mark.parametrize("fragment", [False, True])
def test_the_graph_compiles_as_tikz(library, fragment, tmp_path, typeset):
    call("graph", "--to", "tikz", "-o", tmp_path / "graph.tex", *(["hoeffding", "--fragment"] * fragment))
    around = r"\documentclass{article}\usepackage{tikz,graphicx}\begin{document}\input{graph}\end{document}"
    text = typeset(around if fragment else r"\input{graph}")
    assert "Chernoff" in text
    assert text.count("\f") == 1
