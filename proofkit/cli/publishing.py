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
from proofkit.render.formats import Detail, Format, Language
lazy from proofkit.cli import graphs
lazy from proofkit.cli.manuscript import Manuscript
lazy from proofkit.cli.selection import select
lazy from proofkit.render import document, site
lazy from proofkit.render.graph import dependencies

COURSE = {"notes.tex": Format.LATEX, "slides.tex": Format.BEAMER, "notes.md": Format.MARKDOWN}

_SOURCES = "Theorems by name, .py files of your own, or the chains of a .tex or .md file (FILE:LINE for one display)."
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")]
Fragment = Annotated[bool, typer.Option("--fragment", help="Only a piece to put into a document of your own.")]
Author = Annotated[str, typer.Option(metavar="TEXT", help="The author, under the title.", show_default=False)]
HowMuch = Annotated[
    Detail, typer.Option(help="The statement alone, the author's steps, or also the prover's intermediate steps.")
]
Lang = Annotated[
    Language, typer.Option("--lang", "--language", help="Of fixed words and reasons; zh and vi are model-translated.")
]
Rename = Annotated[
    list[str] | None,
    typer.Option(metavar="[NAME:]OLD=NEW", help="Print a symbol as another, as in n=m. May be repeated."),
]
OwnTemplates = Annotated[
    Path | None, typer.Option("--templates", metavar="DIR", help="Templates and words that replace the built-in ones.")
]
Preambles = Annotated[
    list[Path] | None, typer.Option("--preamble", metavar="FILE", help="Macros for a .tex or .md file, as in `check`.")
]


class Drawing(StrEnum):
    TEXT = "text"
    DOT = "dot"
    MERMAID = "mermaid"
    SVG = "svg"
    TIKZ = "tikz"


def build(
    targets: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME|FILE]...", help=_SOURCES + " By default the library.")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")] = Path("course"),
    title: Title = "",
    author: Author = "",
    detail: HowMuch = Detail.STEPS,
    language: Lang = Language.ENGLISH,
    rename: Rename = None,
    templates: OwnTemplates = None,
    preambles: Preambles = None,
    draft: Draft = False,
    no_cache: NoCache = False,
) -> None:
    """Verify the library, then write notes, slides, Markdown and the site."""
    if output.exists() and not output.is_dir():
        raise UsageError(f"{output}: this is a file, and `build` writes a folder; choose another place with -o")
    options = document.Options(draft, title=title, author=author, templates=templates, detail=detail, language=language)
    course = Manuscript.checked(targets or (), options, rename or (), preambles or (), no_cache)
    texts: dict[Path, str | bytes] = {
        output / name: document.render(course.results, to, course.options) for name, to in COURSE.items()
    }
    pages = site.site(course.results, course.options)
    everything = texts | {output / "site" / name: page for name, page in pages.items()}
    course.protect(everything)
    write_texts(everything)
    for page in site.stale(output / "site", pages):
        page.unlink()
    for noun, kinds in (("theorem", ("theorem", "lemma")), ("derivation", ("derivation",))):
        if verdicts := [each.verdict for each in course.results if each.kind in kinds]:
            say(reports.tally(verdicts, noun))
    say(*(f"wrote {path}" for path in (*texts, output / "site" / "index.html")))
    raise typer.Exit(int(course.is_refuted))


def render(
    targets: Annotated[list[str], typer.Argument(metavar="NAME|FILE...", help=_SOURCES)],
    to: Annotated[Format, typer.Option(help="The format.")],
    output: Output = None,
    with_dependencies: Annotated[
        bool, typer.Option("--with-dependencies/--alone", help="Whether to include the theorems that these rest on.")
    ] = True,
    fragment: Fragment = False,
    label_prefix: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What labels begin with; in a fragment, pk:NAME: by default.")
    ] = None,
    title: Title = "",
    author: Author = "",
    detail: HowMuch = Detail.STEPS,
    language: Lang = Language.ENGLISH,
    rename: Rename = None,
    templates: OwnTemplates = None,
    preambles: Preambles = None,
    draft: Draft = False,
    no_cache: NoCache = False,
) -> None:
    """Verify theorems or the chains of a document, then write them up, by default to standard output."""
    options = document.Options(
        draft,
        fragment,
        title,
        author,
        alone=not with_dependencies,
        templates=templates,
        detail=detail,
        language=language,
        label_prefix=label_prefix,
    )
    handout = Manuscript.checked(targets, options, rename or (), preambles or (), no_cache)
    handout.protect([output] if output else [])
    _write(document.render(handout.results, to, handout.options), output)
    raise typer.Exit(int(handout.is_refuted))


def graph(
    targets: Targets = None,
    to: Annotated[Drawing, typer.Option(help="The format.")] = Drawing.TEXT,
    output: Output = None,
    fragment: Fragment = False,
    laws: Laws = False,
    no_cache: NoCache = False,
    as_json: Json = False,
) -> None:
    """Show which theorems each proof uses."""
    selection = select(targets)
    if output and output.exists() and any(output.samefile(file) for file in selection.files):
        raise UsageError(f"{output}: this would overwrite the theorem file; choose another place with -o")
    if output and as_json:
        raise UsageError("--json prints to standard output; leave out -o")
    chosen = selection.verify(no_cache)
    uses = dependencies(chosen.results, [name for name in chosen.results if laws or as_json or chosen.shows(name)])
    if as_json:
        print_json(graphs.record(uses, chosen.results))
    elif to in (Drawing.SVG, Drawing.TIKZ):
        _write(graphs.drawn(uses, chosen.results, to, fragment), output)
    else:
        draw = {Drawing.TEXT: graphs.text, Drawing.DOT: graphs.dot, Drawing.MERMAID: graphs.mermaid}[to]
        _write("".join(f"{line}\n" for line in draw(uses, chosen.results)), output)
    raise typer.Exit(int(chosen.is_refuted))


def _write(text: str, output: Path | None) -> None:
    if output and output != Path("-"):
        write_texts({output: text})
    else:
        print(text, end="")
