"""The commands and their options. Each imports what it needs when it runs, so that `--help` is quick."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated
lazy from importlib.metadata import version

import typer

from proofkit.cli import numbers, publishing, reports
from proofkit.cli.options import Json, Laws, NoCache, Targets
from proofkit.cli.terminal import print_json, say
from proofkit.cli.usage import Command
from proofkit.errors import UsageError
from proofkit.results import Verdict
lazy import proofkit
lazy from proofkit.cli import listings, watching
lazy from proofkit.cli.batch import run
lazy from proofkit.cli.check import Check, Options
lazy from proofkit.cli.lsp.server import serve
lazy from proofkit.cli.selection import select
lazy from proofkit.work import Desk

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


class Output(StrEnum):
    TEXT = "text"
    GITHUB = "github"
    JSON = "json"


def _version(wanted: bool) -> None:
    if wanted:
        say(f"proofkit {version('proofkit')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Prove the inequality chains of learning theory, and write them up as notes and slides.

    Exit status: 0 fine; 1 something refuted, or not proved where proof was asked for; 2 a bad call or an
    unreadable file.
    """


# A claim such as `-x \le 0` looks like an option, so this command has no short options and lets unknown ones through.
@app.command(context_settings={"ignore_unknown_options": True})
def prove(
    claim: Annotated[str | None, typer.Argument(metavar="[CLAIM]", help="A relation or a chain, in LaTeX.")] = None,
    assume: Annotated[list[str] | None, typer.Option(metavar="COND", help="An assumption; may be repeated.")] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE.jsonl", help="Claims as lines of JSON; `-` is standard input.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, for --batch.")] = None,
    as_json: Json = False,
) -> None:
    """Prove or refute one claim or chain, or a file of claims."""
    if re.fullmatch(r"-h|--[a-z][a-z-]+", claim or ""):
        raise UsageError(f"no such option: {claim}; see `proofkit prove --help`")
    if (claim is None) == (batch is None) or (scheduler and not batch):
        raise UsageError("`prove` takes a CLAIM, or else --batch FILE.jsonl and perhaps --scheduler; see its --help")
    if claim is None:
        raise typer.Exit(run(batch or Path(), assume or [], scheduler, as_json))

    result = proofkit.prove(claim, assume=assume or [], repair=True)
    if as_json:
        print_json(reports.result_record(result))
    else:
        say(*reports.claim_lines(claim, result))
    raise typer.Exit(int(result.verdict is not Verdict.PROVED))


@app.command()
def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="LaTeX, Markdown or notebook files, or folders of them.")
    ],
    preamble: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Macros; may be repeated.")] = None,
    strict: Annotated[
        bool | None, typer.Option("--strict/--no-strict", help="Fail on a warning, or a step that is not proved.")
    ] = None,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="List every step, not only the findings.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Apply the repairs that are unambiguous.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print what --fix would change, as a patch.")] = False,
    baseline: Annotated[Path | None, typer.Option(metavar="FILE", help="Findings that do not count.")] = None,
    write_baseline: Annotated[bool, typer.Option("--write-baseline", help="Accept the present findings.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    output: Annotated[Output, typer.Option("--format", help="`github` prints annotations.")] = Output.TEXT,
    no_cache: NoCache = False,
    as_json: Json = False,
) -> None:
    """Check the displayed steps in documents, and offer repairs. Runs none of your code."""
    modes = {"--diff": diff, "--write-baseline": write_baseline, "--json": as_json and output is not Output.JSON}
    chosen = [name for name, is_on in {**modes, f"--format {output}": output is not Output.TEXT}.items() if is_on]
    chosen += ["--watch"] * watch + ["--fix"] * (fix and (diff or write_baseline or watch))
    if len(chosen) > 1:
        raise UsageError(f"{chosen[0]} and {chosen[1]} cannot be combined; run the command once for each")

    options = Options(paths, preamble or [], strict, baseline, verbose, Output.JSON if as_json else output)
    with Desk.opened(no_cache) as desk:
        if watch:
            watching.watch(options, desk)
        run = Check(options, desk)
        raise typer.Exit(run.write_baseline() if write_baseline else run.diff() if diff else run.report(fix))


@app.command()
def verify(targets: Targets = None, laws: Laws = False, no_cache: NoCache = False, as_json: Json = False) -> None:
    """Verify the library's theorems, or your own."""
    chosen = select(targets).verify(no_cache)
    theorems = [t for t in chosen.results.values() if chosen.asks_for(t.name) or t.verdict is not Verdict.PROVED]
    if as_json:
        print_json({"theorems": [reports.theorem_record(theorem) for theorem in theorems]})
    else:
        shown = [t for t in theorems if laws or chosen.shows(t.name) or t.verdict is not Verdict.PROVED]
        say(*reports.verification_lines(shown, hidden=len(theorems) - len(shown)))
    raise typer.Exit(int(any(theorem.verdict is not Verdict.PROVED for theorem in theorems)))


@app.command()
def lsp(
    no_cache: NoCache = False,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # some editors always pass it
) -> None:
    """Run the language server on standard input and output."""
    with Desk.opened(no_cache) as desk:
        serve(desk)


@app.command("list")
def list_(
    targets: Targets = None,
    axioms: Annotated[bool, typer.Option("--axioms", help="List what is taken on trust instead.")] = False,
    laws: Laws = False,
    as_json: Json = False,
) -> None:
    """List the theorems or the axioms, without verifying them."""
    if axioms and targets:
        raise UsageError("`list --axioms` takes no names; `verify NAME --json` gives the axioms of a theorem")
    if as_json:
        print_json(listings.axiom_records() if axioms else listings.theorem_records(select(targets)))
    else:
        say(*(listings.axiom_lines() if axioms else listings.theorem_lines(select(targets), laws)))


for command in (publishing.build, publishing.render, publishing.graph, numbers.plot):
    app.command()(command)
app.command("eval")(numbers.eval_)
for registered in app.registered_commands:
    registered.cls = Command
