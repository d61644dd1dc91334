"""What `list` prints."""

from collections.abc import Iterator
from importlib.metadata import version
from inspect import getdoc, isfunction
from itertools import groupby

from proofkit import kernel
from proofkit.axioms import AXIOMS, CONVENTIONS, DEFINITIONS
from proofkit.cli.reports import Record
from proofkit.cli.selection import Selection

_SOLVERS = {"z3-solver": "`decide`", "python-flint": "`field` and `enclose`"}  # and the rules that call each


def _record(item: object, *names: str) -> Record:
    return {name: getattr(item, name) for name in names}


def theorem_records(selection: Selection) -> Record:
    theorems = [theorem for name, theorem in selection.library.theorems.items() if selection.asks_for(name)]
    return {"theorems": [_record(theorem, "name", "title", "kind", "place", "assume", "claim") for theorem in theorems]}


def theorem_lines(selection: Selection, laws: bool) -> Iterator[str]:
    names = [name for name in selection.library.theorems if selection.asks_for(name)]
    shown = [selection.library.theorems[name] for name in names if laws or selection.shows(name)]
    width = max((len(theorem.name) for theorem in shown), default=0)
    for theorem in shown:
        yield f"{theorem.name:{width}}  {theorem.kind:10}  {theorem.title}"
    if len(shown) < len(names):
        yield f"Basic laws not shown: {len(names) - len(shown)} (see --laws)."


def axiom_records() -> Record:
    fields = ("name", "family", "about", "hypotheses", "statement")
    tables = {"axioms": AXIOMS, "definitions": DEFINITIONS}
    records = {key: [_record(axiom, *fields) for axiom in table.values()] for key, table in tables.items()}
    return {**records, **_trusted()}


def _trusted() -> dict[str, list[str]]:
    """What is neither an axiom nor a definition."""
    functions = {name: each for name in kernel.__all__ if isfunction(each := getattr(kernel, name))}
    return {
        "kernel": [f"{name}: {(getdoc(each) or '').partition('\n')[0]}" for name, each in functions.items()],
        "solvers": [f"{name} {version(name)}, in {rules}" for name, rules in _SOLVERS.items()],
        "conventions": list(CONVENTIONS),
    }


def axiom_lines() -> Iterator[str]:
    for kind, table in (("Axioms", AXIOMS), ("Definitions", DEFINITIONS)):
        for family, axioms in groupby(table.values(), key=lambda axiom: axiom.family):
            yield f"{kind}: {family}"
            for axiom in axioms:
                yield f"  {axiom.name}: {axiom.about}"
                if axiom.hypotheses:
                    yield f"      assume {'; '.join(axiom.hypotheses)}"
                yield f"      {axiom.statement}"
            yield ""
    for heading, lines in _trusted().items():
        yield from (heading.capitalize(), *(f"  {line}" for line in lines), "")
    yield "The reader, and the code that accepts a proof, are trusted too: see docs/trust.md."
    yield f"{len(AXIOMS)} axioms and {len(DEFINITIONS)} definitions"
