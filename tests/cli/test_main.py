"""What holds for every command."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from proofkit import cli
from proofkit.cli.commands import app

COMMAND = [sys.executable, "-m", "proofkit"]


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "verify" in done.stdout
    assert not imported & {"sympy", "z3", "flint", "networkx", "jinja2", "proofkit.theory"}


@pytest.mark.parametrize("command", typer.main.get_command(app).commands.values(), ids=lambda command: command.name)
def test_the_help_and_the_manual_give_every_option(run, command):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    row = next(line for line in manual.splitlines() if line.startswith(f"| `{command.name}"))
    shown = run(command.name, "--help").out
    assert "<list" not in shown
    for option in (each.opts for each in command.params if each.opts[0].startswith("-") and not each.hidden):
        assert any(name in shown and re.search(rf"{name}(?![\w-])", row) for name in option), option


def test_version(run):
    assert run("--version").out.startswith("proofkit 0.")


@pytest.mark.parametrize("arguments", [["frob"], ["prove"], ["prove", "--jsn"], ["render", "markov", "--to", "pdf"]])
def test_a_bad_call(run, arguments):
    done = run(*arguments)
    assert (done.status, done.out) == (2, "")
    assert "error" in done.err.lower()


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_a_closed_pipe_is_quiet(option):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, option], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert done.stderr == ""


@pytest.mark.parametrize(("error", "status", "message"), [(KeyboardInterrupt, 130, ""), (KeyError, 2, "a bug in")])
def test_no_traceback(run, monkeypatch, error, status, message):
    def fail(*lines):
        raise error

    run("--version")
    monkeypatch.delenv("PROOFKIT_DEBUG")
    monkeypatch.setattr(cli.commands, "say", fail)
    done = run("--version")
    assert done.status == status
    assert message in done.err
    assert "Traceback" not in done.err
