"""Printing: results go to standard output, and warnings and progress to standard error."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import typer

from proofkit.results import Verdict

_COLOURS: dict[str, str] = {Verdict.PROVED: "green", Verdict.CONDITIONAL: "cyan", Verdict.REFUTED: "red"}


def say(*lines: str) -> None:
    for line in lines:
        typer.echo(line, color=False if os.environ.get("NO_COLOR") else None)


def warn(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    print(json.dumps(document, indent=2))


def coloured(verdict: str, width: int = 0) -> str:
    return typer.style(verdict.ljust(width), fg=_COLOURS.get(verdict, "yellow"), bold=True)


@contextmanager
def progress(activity: str) -> Iterator[Callable[[str], None]]:
    """One line that is overwritten as the work goes on, if a person is watching."""
    watched = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"

    def write(line: str) -> None:
        if watched:
            print("\r\x1b[K" + line[: shutil.get_terminal_size().columns - 1], end="", file=sys.stderr, flush=True)

    try:
        yield lambda subject: write(f"{activity} {subject}")
    finally:
        write("")
