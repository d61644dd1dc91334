"""What `graph` prints. An arrow runs from a theorem to one whose proof uses it."""

import json
from collections.abc import Iterator, Mapping

from proofkit.cli.reports import Record
from proofkit.render.escaping import scripts
from proofkit.render.formats import Format
from proofkit.render.graph import Uses, node, picture
from proofkit.render.templating import Templates
from proofkit.render.words import Words
from proofkit.results import TheoremResult, Verdict

Results = Mapping[str, TheoremResult]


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


def drawn(uses: Uses, results: Results, to: str, fragment: bool) -> str:
    """As `svg` or `tikz`."""
    nodes = []
    for theorem in (results[name] for name in uses):
        is_proved = theorem.verdict is Verdict.PROVED
        caption = theorem.name if theorem.kind == "law" else theorem.title.replace("$", "")
        nodes.append(node(theorem.name, theorem.kind, caption + f" ({theorem.verdict})" * (not is_proved), is_proved))
    templates = Templates(Format.HTML if to == "svg" else Format.LATEX, Words.load(), line=0)
    values = {"picture": picture(nodes, uses), "links": {}, "fragment": fragment, "scripts": scripts(repr(nodes))}
    return templates.fill(f"graph/{to}.j2", **values)


def record(uses: Uses, results: Results) -> Record:
    theorems = [results[name] for name in uses]
    return {
        "nodes": [{"name": t.name, "title": t.title, "kind": t.kind, "verdict": t.verdict} for t in theorems],
        "edges": [{"from": source, "to": target} for source, target in _edges(uses)],
    }
