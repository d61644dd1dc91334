"""Curves as a picture, drawn by Matplotlib."""

import io
import math
import re
import warnings
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser

from proofkit.bounds.curves import Curve, Loss

_STYLE = {"mathtext.fontset": "cm", "font.family": "STIXGeneral", "font.size": 12, "svg.hashsalt": "proofkit"}
_COLOURS = ("#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")  # told apart in every kind of colour blindness
_ALARM = "#d55e00"
# Matplotlib would stack the limits of a sum, and has no short names for relations.
_SPELLING = {r"\sum": r"\Sigma", r"\prod": r"\Pi", r"\left": "", r"\right": ""}
_SPELLING |= {name: name + "q" for name in (r"\le", r"\ge", r"\ne")}
_LONGEST = 110  # characters of a formula in the legend


class Labels(NamedTuple):
    """In LaTeX, but for the title."""

    x: str
    y: str
    given: Sequence[str]  # the values that stay fixed, which stand in for a title
    title: str


def picture(
    labels: Labels, xs: Sequence[float], curves: Sequence[Curve], worst: Loss | None, log_x: bool, to: str
) -> bytes:
    """`to` is svg, pdf or png. The gap that `worst` opens is shaded."""
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7, 4 + 0.35 * len(curves)), layout="constrained")
        axes = figure.subplots()
        rows = [[math.nan if value is None else value for value in curve.values] for curve in curves]
        dots = cycle((".:", "x:", "+:", "1:"))
        for k, (curve, ys) in enumerate(zip(curves, rows, strict=True)):
            is_exact = curve.kind == "exact" or not curve.label
            is_worst = worst is not None and curve.label == str(worst.number)
            colour = "black" if is_exact else _COLOURS[k % len(_COLOURS)]
            colour = _ALARM if is_worst else colour
            axes.plot(xs, ys, next(dots) if is_exact else "-", color=colour, label=_label(curve, is_worst))
            if is_worst:
                axes.fill_between(xs, rows[k - 1], ys, color=_ALARM, alpha=0.15, linewidth=0)
        drawn = [y for ys in rows for y in ys if not math.isnan(y)]
        if min(drawn, default=0) >= 0 and max(drawn, default=0) > 50 * min((y for y in drawn if y), default=math.inf):
            axes.set_yscale("log", nonpositive="mask")
        x, y, *given = (each and (_math(each) or _text(each)) for each in (labels.x, labels.y, *labels.given))
        axes.set(xscale="log" if log_x else "linear", xlabel=x, ylabel=y)
        axes.set_title(_text(labels.title) or ",  ".join(given), fontsize=12)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside lower left", frameon=False, fontsize=12)
        stream = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(to)
        figure.savefig(stream, format=to, dpi=150, metadata=undated, bbox_inches="tight")
    return stream.getvalue()


def _label(curve: Curve, is_worst: bool) -> str:
    words = {"bound": curve.label, "exact": "exact", "step": f"after step {curve.label}" if curve.label else "exact"}
    said = _text(words[curve.kind]) + (" (loses the most)" if is_worst else "")
    return f"{said}:  {formula}" if (formula := _math(curve.formula)) else said


def _text(words: str) -> str:
    return words.replace("$", r"\$")


def _math(latex: str) -> str:
    """Empty if Matplotlib, which knows less than TeX, cannot set it."""
    latex = latex.replace(r"\frac", r"\dfrac", 1) if latex.startswith(r"\frac") else latex
    source = "$" + re.sub(r"\\[a-z]+", lambda command: _SPELLING.get(command[0], command[0]), latex) + "$"
    try:
        MathTextParser("path").parse(source)
    except ValueError:
        return ""
    return source if len(source) <= _LONGEST else ""
