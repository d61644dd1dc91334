"""What `graph` prints. An arrow runs from a theorem to one whose proof uses it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from itertools import product

from proofkit.cli.reports import Record
from proofkit.cli.selection import Selection
from proofkit.results import TheoremResult, Verdict
from proofkit.theory import dependency_graph

Uses = Mapping[str, list[str]]
Results = Mapping[str, TheoremResult]


def dependencies(selection: Selection, laws: bool) -> Uses:
    """What each theorem uses, in dependency order. A law that is left out passes on what it uses itself."""
    graph = dependency_graph(selection.results.values())
    for name in selection.results:
        if not (laws or selection.shows(name)):
            graph.add_edges_from(list(product(graph.predecessors(name), graph.successors(name))))
            graph.remove_node(name)
    return {name: sorted(graph.predecessors(name)) for name in selection.results if name in graph}


def _edges(uses: Uses) -> list[tuple[str, str]]:
    return [(source, name) for name, sources in uses.items() for source in sources]


def _caption(theorem: TheoremResult) -> str:
    return theorem.name if theorem.verdict is Verdict.PROVED else f"{theorem.name} ({theorem.verdict})"


def text(uses: Uses, results: Results) -> Iterator[str]:
    for name, sources in uses.items():
        yield _caption(results[name]) + (f" <- {', '.join(sources)}" if sources else "")


def dot(uses: Uses, results: Results) -> Iterator[str]:
    yield from ("digraph proofkit {", "  rankdir=LR;", "  node [shape=box];")
    yield from (f"  {json.dumps(name)} [label={json.dumps(_caption(results[name]))}];" for name in uses)
    yield from (f"  {json.dumps(source)} -> {json.dumps(target)};" for source, target in _edges(uses))
    yield "}"


def mermaid(uses: Uses, results: Results) -> Iterator[str]:
    ids = {name: f"t{number}" for number, name in enumerate(uses)}  # a name such as `end` is one of Mermaid's own words
    yield "flowchart LR"
    yield from (f'  {ids[name]}["{_caption(results[name])}"]' for name in uses)
    yield from (f"  {ids[source]} --> {ids[target]}" for source, target in _edges(uses))


def record(uses: Uses, results: Results) -> Record:
    theorems = [results[name] for name in uses]
    return {
        "nodes": [{"name": t.name, "title": t.title, "kind": t.kind, "verdict": t.verdict} for t in theorems],
        "edges": [{"from": source, "to": target} for source, target in _edges(uses)],
    }
