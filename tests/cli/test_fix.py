import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from proofkit.documents import patches
from proofkit.documents.events import Source
from proofkit.errors import UsageError
from proofkit.results import Edit

ASSUME = "proofkit: assume x < 5"
SLIP = "(x-2)^2 = x^2 - 3x + 4"
NOTEBOOK = {
    "cells": [{"cell_type": "markdown", "source": [f"é <!-- {ASSUME} -->\n\n", r"$$(x-2)^2 = x^2 - 3x + \sqrt{16}$$"]}]
}
FILES = {
    "mixed.tex": f"\ufeffé\r\n% {ASSUME}\nc\r\r\n\\[ {SLIP} \\] \t\r\nend",
    "my notes.md": f"# 题目\r\n<!-- {ASSUME} -->\r\n\r\n> $$\r\n> {SLIP}\r\n> $$",
    "a.ipynb": json.dumps(NOTEBOOK, indent=1),
}


def fixed(run, text):
    Path("a.tex").write_text(f"% {ASSUME}\n{text}")
    run("check", "a.tex", "--fix")
    return Path("a.tex").read_text().removeprefix(f"% {ASSUME}\n")


@pytest.mark.parametrize("name", FILES)
def test_every_other_byte_stays(run, name):
    old = FILES[name].encode()
    Path(name).write_bytes(old)
    done = run("check", name, "--fix")
    assert Path(name).read_bytes() == old.replace(b"3x", b"4x")
    assert (done.status, done.out.splitlines()[-1]) == (0, "1 step: 1 proved")


@pytest.mark.parametrize("tool", [("git", "apply"), ("patch", "-p1", "--binary")])
def test_the_diff_is_a_patch(run, tool):
    if not shutil.which(tool[0]):
        pytest.skip(f"{tool[0]} is not installed")
    for name, text in FILES.items():
        Path(name).write_bytes(text.encode())
    done = run("check", ".", "--diff")
    assert done.status == 1
    assert all(Path(name).read_bytes() == text.encode() for name, text in FILES.items())
    subprocess.run(tool, input=done.out.encode(), check=True, capture_output=True)
    assert all(Path(name).read_bytes() == text.replace("3x", "4x").encode() for name, text in FILES.items())


def test_links_and_permissions_stay(run):
    Path("real.tex").write_text(rf"\[ {SLIP} \] % {ASSUME}")
    Path("real.tex").chmod(0o640)
    Path("link.tex").symlink_to("real.tex")
    assert run("check", "link.tex", "--fix", "--json").json["fixed"][0]["line"] == 1
    assert "4x" in Path("real.tex").read_text()
    assert (Path("link.tex").is_symlink(), Path("real.tex").stat().st_mode & 0o777) == (True, 0o640)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (r"\def\e{\eta} \[ (\e+1)^2 = \e^2 + \e + 1 \]", r"+ \e +", r"+ 2\e +"),
        (r"\def\p#1{\left(#1\right)} \[ x^2 - 6x + 9 = \p{x-4}^2 \]", "x-4", "x-3"),
        (r"\def\p#1{\left(#1\right)} \[ x^2 - 6x + 9 = \p{x-3} \]", "{x-3}", "{x-3}^2"),
        ("\\begin{align} (x+1)^2 &= x^2 + 3x + 1 \\\\ % a\n &= x(x+2) + 1 \\end{align}", "3x", "2x"),
    ],
)
def test_a_fix_keeps_the_macros_and_layout(run, text, old, new):
    assert fixed(run, text) == text.replace(old, new)


@pytest.mark.parametrize(
    "text",
    [
        r"\def\mid{3x} \[ (x-2)^2 = x^2 - \mid + 4 \]",
        r"\def\twice#1{#1 \cdot #1} \[ x^2 - 4 = \twice{(x-2)} \]",
        r"\[ 2 + 3 = 6 \]",
        r"\[ \sqrt{x^2} = x \]",
        r"\[ (x+1)^2 = x^2 + 3x + 1 = x(x+3) + 1 \]",
    ],
    ids=["in a macro", "in an argument used twice", "ambiguous", "an assumption", "carried on"],
)
def test_what_is_not_fixed(run, text):
    assert fixed(run, text) == text
    assert run("check", "a.tex").status == 1


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    file = tmp_path / "a.tex"
    file.write_text("1 = 2")
    source, edits = Source(str(file), "1 = 2"), [Edit(4, 5, "1")]
    patch = patches.Patch.of(source, edits)
    file.write_text("1 = 3")
    with pytest.raises(UsageError, match="changed while"):
        patches.apply([patch])
    with pytest.raises(UsageError, match="changed while"):
        patches.Patch.of(source, edits)
    assert (file.read_text(), os.listdir(tmp_path)) == ("1 = 3", ["a.tex"])


@pytest.mark.parametrize("options", [("--fix", "--diff"), ("--diff", "--json"), ("--json", "--format", "github")])
def test_options_that_clash(run, options):
    done = run("check", "a.tex", *options)
    assert done.status == 2
    assert "cannot be combined" in done.err
