"""The examples in the manual, run as a reader would run them, and its links."""

import doctest
import re
import shlex
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from proofkit.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def examples(page):
    """A fence that names a file holds that file. A shell session is run if it shows its prompts."""
    fences = (token for token in tokens(page) if token.type == "fence")
    return [each for each in fences if len(each.info.split()) == 2 or each.content.startswith(("$ ", ">>> "))]


def run_session(session, capsys):
    for exchange in re.split(r"(?m)^\$ ", session.replace("\\\n ", " "))[1:]:
        command, *shown = exchange.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "proofkit", command
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        printed = "".join(capsys.readouterr())
        assert stop.value.code == 0 or shown, f"{command}\n{printed}"
        assert [line for line in shown if line.strip(". ") not in printed] == [], f"{command}\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.stem)
def test_the_examples_do_what_they_show(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for fence in examples(page):
        if names := fence.info.split()[1:]:
            Path(names[0]).parent.mkdir(parents=True, exist_ok=True)
            Path(names[0]).write_text(fence.content, "utf-8")
        elif fence.content.startswith("$ "):
            run_session(fence.content, capsys)
        else:
            session = doctest.DocTestParser().get_doctest(fence.content, {}, page.name, str(page), fence.map[0])
            assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


def anchors(page):
    pairs = pairwise(tokens(page))
    titles = (after.content for token, after in pairs if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    links = [link for child in inline if (link := child.attrGet("href") or child.attrGet("src")) and "://" not in link]
    for link in links:
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
