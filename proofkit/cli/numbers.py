"""The commands that put numbers into theorems: `eval` and `plot`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from proofkit.cli.options import Json, NoCache, Title
from proofkit.cli.terminal import print_json, progress, say
from proofkit.errors import UnprovedError, UsageError
from proofkit.files import write_texts
from proofkit.results import Verdict
lazy from proofkit.bounds import evaluation, solving
lazy from proofkit.bounds.curves import Loss, Tracer, merged, points, solved
lazy from proofkit.bounds.drawing import Labels, picture
lazy from proofkit.bounds.evaluation import Evaluation
lazy from proofkit.bounds.instance import Instance
lazy from proofkit.bounds.quantities import split
lazy from proofkit.bounds.solving import Solution
lazy from proofkit.cli.selection import Selection, select

_PICTURES = ("svg", "pdf", "png")
_ROUNDING = {1: "rounded up", -1: "rounded down", 0: "to the nearest digit"}

Arguments = Annotated[
    list[str],
    typer.Argument(
        metavar="[FILE.py] NAME [SYMBOL=VALUE]...",
        help="A theorem, then values such as eps=0.1, '|H|=2^1000' or 'X~Bernoulli(0.5)'.",
    ),
]
Solve = Annotated[str, typer.Option(metavar="SYMBOL", help="The unknown to solve for.", show_default=False)]
Target = Annotated[
    str, typer.Option(metavar="VALUE", help="With --solve: what the bound must reach.", show_default=False)
]


def _theorems(arguments: Sequence[str]) -> tuple[Selection, list[str]]:
    """The theorems that are named, and the values. Files only supply theorems, unless none is named."""
    givens = [each for each in arguments if re.search(r"=|~|\\sim", each) and not each.endswith(".py")]
    targets = [each for each in arguments if each not in givens]
    if not targets:
        raise UsageError("name a theorem before the values; `proofkit list` shows them all")
    selection = select(targets)
    named = tuple(name for name in selection.named if name in targets) or selection.named
    for name in named:
        if selection.library.theorems[name].kind == "definition":
            raise UsageError(f"`{name}` is a definition, and bounds nothing")
    return replace(selection, named=named), givens


def _instances(selection: Selection, givens: Sequence[str], unknown: str) -> list[Instance]:
    instances = [Instance(selection.library.theorems[name], givens, unknown) for name in selection.named]
    for given in givens:
        if all(given in instance.unused for instance in instances):
            raise instances[0].unknown_name(split(given)[0])
    return instances


def _proved(selection: Selection, no_cache: bool) -> Selection:
    chosen = selection.verify(no_cache)
    for result in (chosen.results[name] for name in chosen.named):
        if result.verdict is not Verdict.PROVED:
            raise UnprovedError(f"`{result.name}` is {result.verdict}, so its bound is not certain: {result.reason}")
    return chosen


def _check_target(solve: str, bound: str) -> None:
    if bound and not solve:
        raise UsageError("--bound is what to solve for; name the unknown with --solve")


def eval_(
    arguments: Arguments,
    solve: Solve = "",
    bound: Target = "",
    digits: Annotated[int, typer.Option(min=1, max=30, metavar="N", help="Significant digits.")] = 6,
    no_cache: NoCache = False,
    as_json: Json = False,
) -> None:
    """Compute a proved bound at given values, or solve it for one unknown."""
    _check_target(solve, bound)
    selection, givens = _theorems(arguments)
    if len(selection.named) > 1:
        raise UsageError(f"`eval` takes one theorem; name one of {', '.join(selection.named)}")
    [instance] = _instances(selection, givens, solve)
    solution = solving.solve(instance, bound, digits) if solve else None
    if solution:
        [instance] = _instances(selection, [*givens, f"{solve}={solution.value}"], "")
    found = evaluation.evaluate(instance, digits)
    _proved(selection, no_cache)
    if as_json:
        print_json({"theorem": instance.theorem.name, "given": instance.given, **_record(found, solution)})
    else:
        say(*_lines(found, solution, solve, instance.given))


def _lines(found: Evaluation, solution: Solution | None, unknown: str, given: Sequence[str]) -> list[str]:
    lines = []
    if solution:
        lines.append(f"{unknown} = {solution.value}")
        side = "below" if solution.is_least else "above"
        lines.append(f"  ${solution.condition}$ holds there, and fails just {side}, at {solution.neighbour}")
    lines.append(found.statement)
    if found.bound and not found.bound.is_exact:
        lines.append(f"  the bound is {found.bound}, {_ROUNDING[found.direction]}")
    if found.exact:
        lines.append(f"  the left side is {'' if found.exact.is_exact else 'about '}{found.exact}")
    if found.is_vacuous:
        lines.append("  this is true of every probability, so it says nothing")
    if found.wanting:
        lines.append("  for a number, give a value to " + " and ".join(f"`{name}`" for name in found.wanting))
    for word, formulas in (("with", given), ("assuming", found.assuming)):
        lines += [f"  {word} " + ", ".join(f"${each}$" for each in formulas)] if formulas else []
    return lines


def _record(found: Evaluation, solution: Solution | None) -> dict[str, object]:
    """Numbers are strings, since a reader's floats would undo the rounding."""
    solved = solution and {
        "unknown": solution.unknown,
        "value": str(solution.value),
        "fails_at": str(solution.neighbour),
        "condition": solution.condition,
    }
    return {
        "statement": found.statement,
        "bound": found.bound and str(found.bound),
        "rounding": found.bound and ("exact" if found.bound.is_exact else _ROUNDING[found.direction]),
        "exact": found.exact and str(found.exact),
        "vacuous": found.is_vacuous,
        "assuming": found.assuming,
        "solution": solved,
    }


def plot(
    arguments: Arguments,
    over: Annotated[str, typer.Option(metavar="SYMBOL=LOW..HIGH", help="The parameter and its range.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="An .svg, .pdf or .png.")] = Path(
        "plot.svg"
    ),
    steps: Annotated[bool, typer.Option("--steps", help="Draw each line of the proof's chain.")] = False,
    solve: Solve = "",
    bound: Target = "",
    log_x: Annotated[bool, typer.Option("--log-x", help="Space the parameter logarithmically.")] = False,
    title: Title = "",
    no_cache: NoCache = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the points instead of drawing them.")] = False,
) -> None:
    """Draw proved bounds against a parameter, beside the exact quantity."""
    if (to := output.suffix.lower().lstrip(".")) not in _PICTURES:
        raise UsageError(f"{output}: a plot is written as .svg, .pdf or .png")
    name, _, span = over.rpartition("=")
    if not name:
        raise UsageError(f"--over {over}: name the parameter too, as in `--over n=10..500`")
    selection, givens = _theorems(arguments)
    if steps and len(selection.named) > 1:
        raise UsageError("--steps follows the proof of one theorem; name only that")
    if steps and solve:
        raise UsageError("--steps draws a chain and --solve an unknown; leave one out")
    _check_target(solve, bound)
    instances = _instances(selection, givens, name)
    xs = points(span, any(each.is_whole for each in instances), log_x, 30 if solve else 60)
    tracers = [] if solve else [Tracer(instance, xs) for instance in instances]
    curves = [tracer.bound() for tracer in tracers]
    for theorem in (each.theorem for each in instances if solve):
        curves.append(solved([Instance(theorem, [*givens, f"{name}={x}"], solve) for x in xs], bound))
    results, losses = _proved(selection, no_cache).results, list[Loss]()
    with progress("computing") as show:
        show("the exact values")
        if steps:
            curves, losses = tracers[0].steps(results[selection.named[0]])
        else:
            curves += merged(curve for tracer in tracers if (curve := tracer.exact()))
    worst = max(losses, key=lambda loss: loss.amount, default=None)
    if as_json:
        document = {"x": list(map(float, xs)), "curves": list(map(vars, curves)), "losses": list(map(vars, losses))}
        print_json({**document, "worst": worst and worst.number})
        return

    fixed = dict.fromkeys(each for instance in instances for each in instance.given)
    unknown = solve and Instance(instances[0].theorem, givens, solve).unknown_latex
    labels = Labels(instances[0].unknown_latex, unknown, list(fixed), title)
    write_texts({output: picture(labels, list(map(float, xs)), curves, worst, log_x, to)})
    say(*(_loss_line(loss, loss is worst) for loss in losses), f"wrote {output}")


def _loss_line(loss: Loss, is_worst: bool) -> str:
    amount = f"{'a factor of ' if loss.is_ratio else ''}{loss.amount:.3g}"
    is_idle = abs(loss.amount - loss.is_ratio) < 1e-9
    amount = "nothing here" if is_idle else amount + ", the most" * is_worst
    return f"step {loss.number} loses {amount}: ${loss.step}$" + (loss.why and f" ({loss.why})")
