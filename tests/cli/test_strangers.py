"""Checking a project that someone else wrote runs none of its code, and shows nothing from outside it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PRIVATE = "\\newcommand{\\leak}{7654321}\n\\[ 7654321 = 1 \\]\n$$ 7654321 = 2 $$\n"
USE = "\n\n$$ \\leak = 0 $$\n"


@pytest.fixture(params=["a checkout", "a plain folder"])
def project(request, run, tmp_path, monkeypatch):
    """The current folder, with private files beside it."""
    (tmp_path / "private").mkdir()
    for name in ("x.tex", "x.sty", "x.md", "x"):
        (tmp_path / "private" / name).write_text(PRIVATE)
    (tmp_path / "private/x.toml").write_text("key7654321 = 1\n")
    (tmp_path / "private/x.yml").write_text("math:\n  '\\leak': '7654321'\n")
    (tmp_path / "private/x.json").write_text('{"7654321": 1}')
    (folder := tmp_path / "project").mkdir()
    if request.param == "a checkout":
        (folder / ".git").mkdir()
    monkeypatch.chdir(folder)
    return folder


# A Path stands for a link to it.
PROJECTS = {
    "input": {"a.tex": r"\input{../private/x}" + USE},
    "absolute": {"a.tex": r"\input{OUTSIDE/x.tex}" + USE},
    "import": {"a.tex": r"\subimport{../private/}{x}" + USE},
    "package": {"a.tex": r"\usepackage{../private/x}" + USE},
    "linked input": {"a.tex": r"\input{b}" + USE, "b.tex": Path("../private/x.tex")},
    "linked package": {"a.tex": r"\usepackage{b}" + USE, "b.sty": Path("../private/x.sty")},
    "linked folder": {"a.tex": r"\input{b/x}" + USE, "b": Path("../private")},
    "above a linked folder": {"a.tex": r"\input{b/../private/x}" + USE, "b": Path("../private")},
    "main file": {"a.tex": "% !TEX root = ../private/x.tex\n" + USE},
    "linked main file": {"a.tex": "% !TEX root = b.tex\n" + USE, "b.tex": Path("../private/x.tex")},
    "quarto": {"a.qmd": "{{< include ../private/x.md >}}" + USE},
    "myst": {"a.md": "```{include} ../private/x.md\n```" + USE},
    "header": {"a.qmd": "---\ninclude-in-header: ../private/x.tex\n---" + USE},
    "linked site settings": {"a.md": USE, "myst.yml": Path("../private/x.yml")},
    "preamble": {"a.tex": USE, "proofkit.toml": "preamble = '../private/x.tex'"},
    "linked preamble": {"a.tex": USE, "proofkit.toml": "preamble = 'b.sty'", "b.sty": Path("../private/x.sty")},
    "linked baseline": {"a.tex": USE, "proofkit.toml": "baseline = 'b'", "b": Path("../private/x.json")},
    "linked settings": {"a.tex": USE, "proofkit.toml": Path("../private/x.toml")},
}


def lay_out(files, project):
    for name, content in files.items():
        if isinstance(content, Path):
            Path(name).symlink_to(content)
        else:
            Path(name).write_text(content.replace("OUTSIDE", str(project.parent / "private")))


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_nothing_outside_is_shown(run, project, files):
    lay_out(files, project)
    for target in (".", next(iter(files))):
        done = run("check", "--json", target)
        assert done.out or done.status == 2
        assert "7654321" not in done.out + done.err


def test_a_named_link_that_leaves_the_project_is_refused(run, project):
    lay_out({"a.tex": Path("../private/x.tex"), "proofkit.toml": ""}, project)
    done = run("check", "--fix", "a.tex")
    assert (done.status, "7654321" in done.out) == (2, False)
    assert "leads out of its project" in done.err


def test_a_pipe_among_the_files_is_not_waited_for(run, project):
    os.mkfifo("b.tex")
    lay_out({"a.tex": "% !TEX root = b.tex\n\\input{b} \\[ 1 < 2 \\]"}, project)
    assert "1 proved" in run("check", ".").out


def test_none_of_its_code_is_run(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    modules = ("typer", "yaml", "z3", "flint", "json", "random", "gmpy2", "conftest", "sitecustomize", "theorems/x")
    (tmp_path / "theorems").mkdir()
    (tmp_path / "theorems/contents.txt").write_text("x.py\n")
    for name in modules:
        (tmp_path / f"{name}.py").write_text(trap)
    (tmp_path / "a.tex").write_text(
        "\\immediate\\write18{touch ran} \\input{|touch ran} \\input{typer.py}\n"
        "% proofkit: by theorems/x.py\n\\[ 2ab \\le a^2 + b^2 \\]"
    )
    (tmp_path / "b.qmd").write_text(
        f"---\nx: !!python/object/apply:os.mkdir [ran]\n---\n```{{python}}\n{trap}```\n\n$$ 1 < 2 $$\n"
    )
    environment = {**os.environ, "PROOFKIT_WORKERS": "1"}
    command = [sys.executable, "-m", "proofkit", "check", "--no-cache", "."]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert not (tmp_path / "ran").exists()
    assert "2 proved" in done.stdout
