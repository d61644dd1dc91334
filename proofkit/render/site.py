"""The static site: an overview with the graph, a page for each theorem, and one for the laws and axioms."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast

from proofkit.render import graph
from proofkit.render.document import Options, prepared
from proofkit.render.formats import Detail, Format
from proofkit.render.mathml import FONT, FONT_LICENCE
from proofkit.render.pieces import Entry, plain
from proofkit.results import TheoremResult

_SIGNATURE = b'<meta name="generator" content="proofkit">'


def site(results: Iterable[TheoremResult], options: Options) -> dict[str, str | bytes]:
    """Each file by its name. The workings of a step are there for whoever opens it, whatever the detail."""
    theorems = list(results)
    has_proofs = options.detail is not Detail.STATEMENT
    written = replace(options, detail=Detail.FULL if has_proofs else Detail.STATEMENT)
    templates, values = prepared(theorems, Format.HTML, written, has_appendix=has_proofs, with_laws=has_proofs)
    entries = cast(list[Entry], values["theorems"])
    pages = {entry.label: _page(entry.label) for entry in entries}
    templates.environment.globals["href"] = lambda label: pages.get(label) or f"foundations.html#{label}"
    uses = graph.dependencies({each.name: each for each in theorems}, {entry.name for entry in entries})
    nodes = [graph.node(e.name, e.kind, f"{e.number}. {plain(e.title)}", not e.mark) for e in entries if e.number]
    values |= {"detail": options.detail, "font": FONT.name, "links": {e.name: pages[e.label] for e in entries}}
    files: dict[str, str | bytes] = {
        "index.html": templates.fill("site/index.j2", picture=graph.picture(nodes, uses), **values),
        "style.css": templates.fill("html/style.css", **values),
        **{file.name: file.read_bytes() for file in (FONT, FONT_LICENCE)},
    }
    if values["axioms"] or values["laws"]:
        files["foundations.html"] = templates.fill("site/foundations.j2", **values)
    below: dict[str, set[str]] = {}
    for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
        below[entry.name] = {entry.name}.union(*(below[name] for name in uses[entry.name]))
        own = graph.picture([each for each in nodes if each.name in below[entry.name]], uses)
        page = {"entry": entry, "before": before, "after": after, "picture": own}
        files[pages[entry.label]] = templates.fill("site/theorem.j2", **page, **values)
    return files


def stale(folder: Path, written: Iterable[str]) -> list[Path]:
    """The pages of an earlier build that are not of this one. They would go on saying that they are checked."""
    pages = (page for page in folder.glob("*.html") if page.name.startswith(("thm-", "chain-", "foundations.")))
    return [page for page in set(pages) - {folder / name for name in written} if _SIGNATURE in page.read_bytes()]


def _page(label: str) -> str:
    """Some file systems do not tell capitals from small letters."""
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in label) + ".html"
