"""The commands that write theorems up: `build`, `render` and `graph`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from proofkit.cli import reports
from proofkit.cli.options import Draft, Json, Laws, NoCache, Targets, Title
from proofkit.cli.terminal import print_json, say
from proofkit.errors import UsageError
from proofkit.files import write_texts
from proofkit.render.formats import Format

COURSE = {
    "notes.tex": Format.LATEX,
    "slides.tex": Format.BEAMER,
    "notes.md": Format.MARKDOWN,
    "site/index.html": Format.HTML,
}


class Drawing(StrEnum):
    TEXT = "text"
    DOT = "dot"
    MERMAID = "mermaid"


def build(
    targets: Targets = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")] = Path("course"),
    title: Title = "",
    draft: Draft = False,
    no_cache: NoCache = False,
) -> None:
    """Verify the library, then write notes, slides, Markdown and the site."""
    from proofkit.cli.selection import select

    if output.exists() and not output.is_dir():
        raise UsageError(f"{output}: this is a file, and `build` writes a folder; choose another place with -o")
    chosen = select(targets).verify()
    texts = {output / name: chosen.render(to, title=title, draft=draft) for name, to in COURSE.items()}
    write_texts(texts)
    say(reports.tally([theorem.verdict for theorem in chosen.results.values() if theorem.kind != "law"], "theorem"))
    say(*(f"wrote {path}" for path in texts))
    raise typer.Exit(int(chosen.is_refuted))


def render(
    targets: Annotated[list[str], typer.Argument(metavar="NAME|FILE.py...", help="Theorems, or files of your own.")],
    to: Annotated[Format, typer.Option(help="The format.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")] = None,
    fragment: Annotated[bool, typer.Option("--fragment", help="Leave out the preamble and the title.")] = False,
    alone: Annotated[bool, typer.Option("--alone", help="Leave out the theorems that these rest on.")] = False,
    title: Title = "",
    draft: Draft = False,
    no_cache: NoCache = False,
) -> None:
    """Verify theorems, then write them up, by default to standard output."""
    from proofkit.cli.selection import select

    selection = select(targets)
    if output and output.exists() and any(output.samefile(file) for file in selection.files):
        raise UsageError(f"{output}: this would overwrite the theorem file; choose another place with -o")
    chosen = selection.verify()
    text = chosen.render(to, title=title, draft=draft, fragment=fragment, alone=alone)
    if output and output != Path("-"):
        write_texts({output: text})
    else:
        print(text, end="")
    raise typer.Exit(int(chosen.is_refuted))


def graph(
    targets: Targets = None,
    to: Annotated[Drawing, typer.Option(help="The format.")] = Drawing.TEXT,
    laws: Laws = False,
    no_cache: NoCache = False,
    as_json: Json = False,
) -> None:
    """Show which theorems each proof uses."""
    from proofkit.cli import graphs
    from proofkit.cli.selection import select

    chosen = select(targets).verify()
    uses = graphs.dependencies(chosen, laws=laws or as_json)
    if as_json:
        print_json(graphs.record(uses, chosen.results))
    else:
        draw = {Drawing.TEXT: graphs.text, Drawing.DOT: graphs.dot, Drawing.MERMAID: graphs.mermaid}[to]
        say(*draw(uses, chosen.results))
    raise typer.Exit(int(chosen.is_refuted))
