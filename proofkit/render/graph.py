"""The dependency graph as a picture. An arrow runs from a theorem to one whose proof uses it."""

import re
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from types import SimpleNamespace
from typing import Any

lazy import networkx
lazy from grandalf.graphs import Edge, Graph, Vertex
lazy from grandalf.layouts import SugiyamaLayout

from proofkit.render.boxes import text_width
from proofkit.results import TheoremResult
from proofkit.theory import dependency_graph

Uses = Mapping[str, Sequence[str]]
Point = tuple[float, float]

# In pixels, for letters of 12 pixels.
_WIDTH, _LEADING, _PADDING = 148, 14, 6
_BETWEEN_COLUMNS, _BETWEEN_ROWS, _MARGIN = 44, 10, 4
_LINE_WIDTH = 9.6  # em


@dataclass(frozen=True)
class Node:
    name: str
    kind: str
    is_proved: bool
    lines: tuple[str, ...]
    x: float = 0  # of the centre, from the top left
    y: float = 0
    width: float = _WIDTH

    @property
    def height(self) -> float:
        return _LEADING * len(self.lines) + 2 * _PADDING


@dataclass(frozen=True)
class Arrow:
    source: str
    target: str
    start: Point
    curves: tuple[tuple[Point, Point, Point], ...]  # cubic Bézier segments


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    nodes: tuple[Node, ...]
    arrows: tuple[Arrow, ...]


def dependencies(results: Mapping[str, TheoremResult], kept: Collection[str]) -> Uses:
    """What each kept theorem uses, in dependency order. One that is left out passes on what it uses itself."""
    graph = dependency_graph(results.values())
    for name in results:
        if name not in kept:
            graph.add_edges_from(list(product(graph.predecessors(name), graph.successors(name))))
            graph.remove_node(name)
    return {name: sorted(graph.predecessors(name)) for name in results if name in graph}


def node(name: str, kind: str, caption: str, is_proved: bool) -> Node:
    caption = re.sub(r"\s+", " ", caption)
    wrapped = (textwrap.wrap(caption, size) for size in range(28, 0, -1))
    lines = next(lines for lines in wrapped if all(text_width(line) <= _LINE_WIDTH for line in lines))
    return Node(name, kind, is_proved, tuple(lines if len(lines) <= 4 else [*lines[:3], lines[3] + "…"]))


def picture(nodes: Sequence[Node], uses: Uses) -> Picture:
    """Laid out from left to right. An arrow that a longer path implies is left out."""
    whole: networkx.DiGraph[str] = networkx.DiGraph()
    whole.add_nodes_from(each.name for each in nodes)
    whole.add_edges_from((source, each.name) for each in nodes for source in uses[each.name] if source in whole)
    direct = networkx.transitive_reduction(whole)
    placed: list[Node] = []
    arrows: list[Arrow] = []
    top: float = _MARGIN
    for part in networkx.weakly_connected_components(whole):
        if len(part) > 1:
            edges = [edge for edge in whole.edges if edge[0] in part and direct.has_edge(*edge)]
            top = (
                _layered([each for each in nodes if each.name in part], edges, top, placed, arrows) + 2 * _BETWEEN_ROWS
            )
    columns = max(3, round(max((each.x for each in placed), default=0) / (_WIDTH + _BETWEEN_COLUMNS) + 0.6))
    placed += _in_rows([each for each in nodes if not whole.degree[each.name]], columns, top)
    width = max((each.x + each.width / 2 for each in placed), default=0) + _MARGIN
    height = max([0, *(each.y + each.height / 2 for each in placed), *(c[2][1] for a in arrows for c in a.curves)])
    return Picture(round(width), round(height + _MARGIN), tuple(placed), tuple(arrows))


def _in_rows(nodes: Sequence[Node], columns: int, top: float) -> Iterator[Node]:
    for first in range(0, len(nodes), columns):
        row = nodes[first : first + columns]
        height = max(each.height for each in row)
        yield from (replace(each, x=_column(k), y=top + height / 2) for k, each in enumerate(row))
        top += height + _BETWEEN_ROWS


def _column(rank: int) -> float:
    return _MARGIN + _WIDTH / 2 + rank * (_WIDTH + _BETWEEN_COLUMNS)


def _layered(
    nodes: Sequence[Node], edges: Sequence[tuple[str, str]], top: float, placed: list[Node], arrows: list[Arrow]
) -> float:
    """Adds one connected part below `top`, and gives its lower edge. Grandalf draws downwards, so its x is our y."""
    vertices = {each.name: Vertex(each.name) for each in nodes}
    for each in nodes:
        vertices[each.name].view = SimpleNamespace(w=each.height, h=each.width)
    links = [Edge(vertices[source], vertices[target]) for source, target in edges]
    layout: Any = SugiyamaLayout(Graph(list(vertices.values()), links).C[0])
    layout.xspace, layout.dw = _BETWEEN_ROWS, 2
    layout.init_all(optimize=True)
    layout.draw(4)
    everything = [vertex for layer in layout.layers for vertex in layer]
    shift = top - min(vertex.view.xy[0] - vertex.view.w / 2 for vertex in everything)

    def centre(vertex: Any) -> Point:
        return _column(layout.grx[vertex].rank), round(vertex.view.xy[0] + shift, 1)

    placed += [replace(each, x=centre(vertices[each.name])[0], y=centre(vertices[each.name])[1]) for each in nodes]
    for (source, target), link in zip(edges, links, strict=True):
        route = sorted({centre(vertex) for vertex in (*link.v, *layout.ctrls.get(link, {}).values())})
        arrows.append(_arrow(source, target, route))
    return float(max(vertex.view.xy[0] + vertex.view.w / 2 for vertex in everything) + shift)


def _arrow(source: str, target: str, route: Sequence[Point]) -> Arrow:
    """It bends only between the columns, where there is no node."""
    ends = [(x + side * _WIDTH / 2, y) for x, y in route for side in (-1, 1)][1:-1]
    middles = (((a[0] + b[0]) / 2, a, b) for a, b in pairwise(ends))
    return Arrow(source, target, ends[0], tuple(((x, a[1]), (x - 4, b[1]), b) for x, a, b in middles))
