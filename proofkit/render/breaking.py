"""Breaking a long formula into lines, where an author would."""

from proofkit.render import commands as known
from proofkit.render.boxes import Atom, atoms, measure

# A line that is too wide by less than this looks better scaled than broken inside its brackets.
_TOLERANCE = 1.12
_SEPARATORS = frozenset({",", ":", r"\colon"})
_SIZED = {r"\left": "l", r"\middle": "m", r"\right": "r"}


def broken(latex: str, width: float) -> list[str]:
    """Lines of at most `width` em, as far as the formula allows. Joined, they mean what `latex` does."""
    parts = atoms(latex)
    if parts is None or measure(latex).width <= width:
        return [latex]
    lines = _fill(latex, parts, width)
    fenced = max((part for part in parts if part.fences), key=lambda part: part.box.width, default=None)
    if fenced is None or max(measure(line).width for line in lines) <= _TOLERANCE * width:
        return lines
    opened = broken(_unfenced(latex, fenced), width)
    return opened if len(opened) > len(lines) else lines


def _unfenced(latex: str, part: Atom) -> str:
    """`\\left` and `\\right` cannot span lines, so give them a fixed size."""
    size = next((name for name in (r"\big", r"\Big", r"\bigg") if known.SIZES[name] >= part.box.height), r"\Bigg")
    for at in reversed(part.fences):
        fence = next(name for name in _SIZED if latex.startswith(name, at))
        latex = latex[:at] + size + _SIZED[fence] + latex[at + len(fence) :]
    return latex


def _fill(latex: str, parts: tuple[Atom, ...], width: float) -> list[str]:
    costs = _break_costs(parts)
    edges = [0.0]
    for part in parts:
        edges.append(edges[-1] + part.box.width)
    starts = [0]
    while edges[-1] - edges[starts[-1]] > width:
        used = {k: edges[k] - edges[starts[-1]] for k in costs if k > starts[-1]}
        if not used:
            break
        fitting = [k for k in used if used[k] <= width]
        # A line need only be full while the rest, which is indented, would still not fit on the next.
        wanted = edges[-1] - edges[starts[-1]] - (width - 2)
        scores = {k: costs[k] - (4 * min(used[k], wanted) + used[k] / 2) / width for k in fitting}
        starts.append(min(scores, key=scores.__getitem__) if fitting else min(used))
    offsets = [parts[k].start for k in starts]
    return [_trimmed(latex[a:b]) for a, b in zip(offsets, [*offsets[1:], len(latex)], strict=True)]


def _trimmed(line: str) -> str:
    return line if line.rstrip().endswith("\\") else line.strip()


def _break_costs(parts: tuple[Atom, ...]) -> dict[int, float]:
    """How bad it is to start a line with each part that may start one."""
    costs = {}
    depth = 0
    for k, part in enumerate(parts):
        before = parts[k - 1].head if k else "("
        operand = before not in known.OPENING | known.RELATIONS | known.OPERATIONS and not _sized(before, "l")
        if k > 1 and operand and (cost := _cost(before, part.head)) is not None:
            costs[k] = cost + 1.5 * depth
        depth += part.head in known.OPENING or _sized(part.head, "l")
        depth -= part.head in known.CLOSING or _sized(part.head, "r")
    return costs


def _sized(token: str, side: str) -> bool:
    return token in known.SIZES and token.endswith(side)


def _cost(before: str, token: str) -> float | None:
    if token in known.CONNECTIVES:
        return 0
    if token in (r"\land", r"\lor"):
        return 0.3
    if token in known.RELATIONS - _SEPARATORS and before != r"\not":
        return 3 if token == r"\in" else 0.8
    if token in known.OPERATIONS:
        return 1.5 if token in "+-" else 2.2
    return 1.5 if before in _SEPARATORS and token not in known.SPACES else None
