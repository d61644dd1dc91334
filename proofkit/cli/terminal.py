"""Printing: results go to standard output, and warnings and progress to standard error."""

import json
import math
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TextIO

import typer

from proofkit.cli.excerpts import printable
from proofkit.results import Verdict

_SECONDS_A_FRAME = 0.02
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


def _is_watched(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def clear() -> None:
    if _is_watched(sys.stdout):
        print("\x1b[2J\x1b[H", end="", flush=True)


@contextmanager
def progress(activity: str) -> Iterator[Callable[[str], None]]:
    """One line that is overwritten as the work goes on, if a person is watching."""
    watched = _is_watched(sys.stderr)
    due = time.monotonic()

    def write(line: str) -> None:
        print(
            "\r\x1b[K" + printable(line)[: shutil.get_terminal_size().columns - 1], end="", file=sys.stderr, flush=True
        )

    def show(subject: str) -> None:
        nonlocal due
        if watched and time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_A_FRAME
            write(f"{activity} {subject}")

    try:
        yield show
    finally:
        due = math.inf  # a thread that has not yet stopped must not write over the report
        if watched:
            write("")
