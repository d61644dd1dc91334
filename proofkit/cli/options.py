"""The arguments and options that several commands share."""

from typing import Annotated

import typer

Targets = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME|FILE.py]...", help="Theorems by name, or files of your own; by default the library."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache of verdicts.")]
Draft = Annotated[bool, typer.Option("--draft", help="Mark what is not proved instead of refusing it.")]
Laws = Annotated[bool, typer.Option("--laws", help="Also show the basic laws that the prover applies unasked.")]
Title = Annotated[str, typer.Option(metavar="TEXT", help="The title of the document.", show_default=False)]
