"""The dependency graph, whose edges are taken from the proofs, and how a failure spreads along it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

lazy import networkx

from proofkit.errors import CycleError
from proofkit.results import TheoremResult, Verdict, worst


def dependency_graph(results: Iterable[TheoremResult]) -> networkx.DiGraph[str]:
    """An edge from u to v says that the proof of v uses u."""
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    results = list(results)
    graph.add_nodes_from(result.name for result in results)
    graph.add_edges_from((used, result.name) for result in results for used in result.uses)
    return graph


def settle(alone: Mapping[str, TheoremResult], declared: Sequence[str]) -> dict[str, TheoremResult]:
    """The results in dependency order, and otherwise as declared, each with what it inherits from those it uses."""
    graph = dependency_graph(alone.values())
    if not networkx.is_directed_acyclic_graph(graph):
        circle = [edge[0] for edge in reversed(networkx.find_cycle(graph))]
        path = " uses ".join(f"`{name}`" for name in (*circle, circle[0]))
        raise CycleError(f"{alone[circle[0]].place}: the proofs go in a circle: {path}; prove one without the next")
    settled: dict[str, TheoremResult] = {}
    for name in networkx.lexicographical_topological_sort(graph, key=declared.index):
        settled[name] = _inherit(alone[name], [settled[used] for used in alone[name].uses])
    return settled


def _inherit(result: TheoremResult, used: Sequence[TheoremResult]) -> TheoremResult:
    everything = [result, *used]
    result = replace(
        result,
        axioms=tuple(sorted({name for each in everything for name in each.axioms})),
        admitted=tuple(dict.fromkeys(name for each in everything for name in each.admitted)),
    )
    for each in used:
        inherited = each.verdict if each.verdict in (Verdict.PROVED, Verdict.CONDITIONAL) else Verdict.OPEN
        if worst([result.verdict, inherited]) != result.verdict:
            result = replace(result, verdict=inherited, reason=f"it rests on `{each.name}`, which is {each.verdict}")
    return result
