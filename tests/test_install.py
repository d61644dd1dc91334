"""An installed proofkit needs nothing from the checkout. Its dependencies are borrowed from this environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(scratch):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", scratch, ROOT)
    return next(scratch.glob("proofkit-*.whl"))


def git_url(scratch):
    """A new repository of the files as they are now, less those that git ignores."""
    if not shutil.which("git"):
        pytest.skip("git is needed")
    git = ["git", f"--git-dir={scratch}/repository/.git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run("git", "init", scratch / "repository")
    run(*git, f"--work-tree={ROOT}", "add", ".", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--message", "Test")
    return f"git+{(scratch / 'repository').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_builds(source, tmp_path):
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--target", site, source(tmp_path))
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "proofkit"}
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = "from proofkit.resources import folder; print(folder('theorems'), folder('templates'))"
    assert run(sys.executable, "-c", where, **outside).count(str(site / "proofkit")) == 2
    run(site / "bin" / "proofkit", "build", "chebyshev", **outside)  # one theorem needs every installed part
    assert "Chebyshev" in (tmp_path / "course" / "notes.tex").read_text("utf-8")
