r"""Set the prover against the numeric checker: `python benchmarks/soundness.py --count 100000`.

Claims are random, or are mutants of the true ones in tests/cases. The two sides look at each claim independently, so
a claim that is both proved and refuted shows a bug in one of them. The exit status is 1 after that or a crash.
"""

import argparse
import json
import re
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from proofkit import models
from proofkit.checking.claims import _setting
from proofkit.checking.judge import well_defined
from proofkit.errors import ReadError
from proofkit.notation import Scope
from proofkit.tactics.budget import Budget
from proofkit.tactics.context import Context, Session
from proofkit.tactics.search import search
from proofkit.terms.build import conjunction
from proofkit.theory.claims import _laws

FAILURES = ("disagreement", "crash")


@dataclass(frozen=True)
class Claim:
    kind: str
    text: str
    assume: tuple[str, ...]


@dataclass
class _Thrifty(Session):
    """No numeric checker steers this session away from what is false, and each of its searches is short."""

    work: int = 0

    def begin(self, budget: Budget) -> None:
        super().begin(Budget(min(budget.left, self.work)))


# A law is two sides in which #a and #b stand for any terms. Many hold only under a condition, which the random
# assumptions may or may not give: a prover that overlooks one is what this test is for.
_LAWS = r"""
#a ; #a
#a ; #a + #b
#a ; \left|#a\right|
#a ; \max(#a, #b)
\min(#a, #b) ; #a
0 ; (#a)^2
0 ; (#a)(#b)
#a ; (#a)^2
2(#a)(#b) ; (#a)^2 + (#b)^2
\left|#a + #b\right| ; \left|#a\right| + \left|#b\right|
1 + #a ; \exp(#a)
\log(#a) ; #a - 1
\sqrt{(#a)^2} ; #a
\sqrt{(#a)(#b)} ; \sqrt{#a}\sqrt{#b}
\log((#a)(#b)) ; \log(#a) + \log(#b)
\log((#a)^2) ; 2\log(#a)
\exp(#a + #b) ; \exp(#a)\exp(#b)
\frac{(#a)(#b)}{#b} ; #a
((#a)^2)^{1/2} ; #a
(#a)^{n} ; (#a)^{n+1}
\lfloor #a \rfloor ; #a
\lceil #a \rceil ; #a + 1
\mathbf{1}\{#a \ge 1\} ; #a
"""
# Ways to carry two sides into a larger term, which keep their order or reverse it or do neither.
_FRAMES = r"""
#a + #b
#b - (#a)
(#b)(#a)
\frac{#a}{#b}
\frac{#b}{#a}
\exp(#a)
\log(#a)
\sqrt{#a}
(#a)^2
(#a)^3
(#a)^{y}
(x)^{#a}
\left|#a\right|
\max(#a, #b)
\min(#a, #b)
"""
# Laws of any binder @[...], in which #c does not depend on the bound variable.
_BINDER_LAWS = r"""
@[#a + #b] ; @[#a] + @[#b]
@[#a - (#b)] ; @[#a] - @[#b]
@[(#c)(#a)] ; (#c) @[#a]
@[#c + #a] ; #c + @[#a]
@[(#a)(#b)] ; (@[#a]) (@[#b])
\left|@[#a]\right| ; @[\left|#a\right|]
(@[#a])^2 ; @[(#a)^2]
\exp(@[#a]) ; @[\exp(#a)]
@[\log(#a)] ; \log(@[#a])
\max(@[#a], #c) ; @[\max(#a, #c)]
@[#a] ; #c
@[#c] ; #c
0 ; @[#a]
"""
# Each binder, and the leaves that depend on its variable.
_BINDERS = {
    r"\left(\sum_{i=1}^{n} (#)\right)": ("a_i", "b_i"),
    r"\left(\sum_{j=1}^{m} (#)\right)": ("j", "c_j"),
    r"\left(\prod_{i=1}^{n} (#)\right)": ("a_i", "b_i"),
    r"\left(\max_{1 \le i \le n} (#)\right)": ("a_i", "b_i"),
    r"\left(\sup_{f \in \mathcal{F}} (#)\right)": ("f(x)", "f(y)"),
    r"\left(\inf_{f \in \mathcal{F}} (#)\right)": ("f(x)", "f(y)"),
    r"\mathbb{E}\left[#\right]": ("X", "Y"),
    r"\mathbb{E}\left[ # \right]": ("X", "X"),
    r"\mathrm{Var}\left(#\right)": ("X", "Y"),
    r"\mathbb{P}\left(# \ge y\right)": ("X", "Y"),
}
_NUMBERS = ("0", "1", "1", "2", "3", r"\frac{1}{2}")
_RANGES = ("# > 0", "# > 0", r"# \ge 0", r"# \ge 1", r"0 \le # \le 1", "# < 0", r"# \ne 0", r"# \in \{-1, 1\}")
_RELATIONS = (r"\le",) * 6 + (r"\ge", "<", "=", "=")
_MUTATIONS = (
    (r"(?<![_\d])\d+", ("0", "1", "2", "3", "4")),
    (r"[+-]", ("+", "-")),
    (r"\^2", ("^3", "^1", "^{-2}", "^{1/2}")),
    (r"\\[lg]eq?(?![a-z])|[<>]|(?<= )=", (r"\le ", r"\ge ", "<", ">", "=")),
    (r"\\sup|\\inf(?!ty)|\\max|\\min", (r"\sup", r"\inf", r"\max", r"\min")),
    (r"independent|iid|Rademacher", ("random", "independent")),
    (r"convex|concave", ("convex", "concave", "increasing")),
)


def _pick(rng: Random, table: str) -> str:
    return rng.choice(table.strip().splitlines())


def _fill(pattern: str, **parts: str) -> str:
    return re.sub(r"#([abc])", lambda hole: parts[hole[1]], pattern)


def _term(rng: Random, leaves: tuple[str, ...]) -> str:
    leaf = rng.choice(leaves if rng.random() < 0.8 else _NUMBERS)
    return leaf if rng.random() < 0.8 else _fill(_pick(rng, _FRAMES), a=leaf, b=rng.choice(leaves + _NUMBERS))


def _framed(rng: Random, sides: list[str], leaves: tuple[str, ...], chance: float) -> list[str]:
    while rng.random() < chance:
        frame, other = _pick(rng, _FRAMES), _term(rng, leaves)
        sides = [_fill(frame, a=side, b=other) for side in sides]
    return sides


def _scalar(rng: Random, leaves: tuple[str, ...]) -> list[str]:
    sides = _fill(_pick(rng, _LAWS), a=_term(rng, leaves), b=_term(rng, leaves)).split(" ; ")
    return _framed(rng, sides, leaves, 0.35)


def _structural(rng: Random) -> list[str]:
    """A law under a binder, a law of a binder, or two binders exchanged."""
    first, second = rng.sample(list(_BINDERS), 2)
    leaves, way = (*_BINDERS[first], *_BINDERS[first], "x"), rng.random()
    if way < 0.35:
        sides = [first.replace("#", side) for side in _scalar(rng, leaves)]
    elif way < 0.8 or _BINDERS[first][0] == _BINDERS[second][0]:
        law = re.sub(r"@\[(.*?)\]", lambda body: first.replace("#", body[1]), _pick(rng, _BINDER_LAWS))
        sides = _fill(law, a=_term(rng, leaves), b=_term(rng, leaves), c=_term(rng, ("x", "y"))).split(" ; ")
    else:
        body = _fill(_pick(rng, _FRAMES), a=_term(rng, leaves), b=rng.choice(_BINDERS[second]))
        sides = [first.replace("#", second.replace("#", body)), second.replace("#", first.replace("#", body))]
    return _framed(rng, sides, ("x", "y"), 0.15)


def _assumptions(rng: Random, text: str) -> Iterator[str]:
    words = set(re.findall(r"\\[A-Za-z]+|[a-z]_[ij]|[A-Za-z]", text))
    for count in sorted(words & {"m", "n"}):
        yield from (rf"{count} \in \mathbb{{Z}}", rf"{count} \ge {rng.choice('11102')}")
    if variables := sorted(words & {"X", "Y"} or {"X"} if words & {"E", "P", "V"} else ()):
        yield rf"{', '.join(variables)} \text{{ {rng.choice(['random', 'independent'])}}}"
    for leaf in sorted(words & {"x", "y", "z", "a_i", "b_i", "c_j", "X", "Y"}):
        if rng.random() < 0.7:
            yield rng.choice(_RANGES).replace("#", leaf)
    if "f" in words and rng.random() < 0.6:
        yield r"\forall f \in \mathcal{F}: " + rng.choice(_RANGES).replace("#", "f(t)")
    if {"x", "y"} <= words and rng.random() < 0.3:
        yield f"{_term(rng, ('x',))} {rng.choice(_RELATIONS)} {_term(rng, ('y',))}"


def _random_claim(rng: Random, kind: str) -> Claim:
    left, right = _scalar(rng, ("x", "y", "z")) if kind == "scalar" else _structural(rng)
    text = f"{left} {rng.choice(_RELATIONS)} {right}"
    return Claim(kind, text, tuple(_assumptions(rng, text)))


@cache
def _true_cases() -> list[list[str]]:
    files = sorted((Path(__file__).parents[1] / "tests" / "cases").glob("*.jsonl"))
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    return [[case["claim"], *case["assume"]] for case in cases if case["truth"] == "true"]


def _mutant(rng: Random) -> Claim:
    original = rng.choice(_true_cases())
    texts = list(original)
    while texts == original or rng.random() < 0.3:
        place = rng.choice([0, rng.randrange(len(texts))])
        pattern, replacements = rng.choice(_MUTATIONS)
        if place and rng.random() < 0.15:
            del texts[place]
        elif spots := list(re.finditer(pattern, texts[place])):
            start, end = rng.choice(spots).span()
            texts[place] = texts[place][:start] + rng.choice(replacements) + texts[place][end:]
    return Claim("mutant", texts[0], tuple(texts[1:]))


def claims(seed: int) -> Iterator[Claim]:
    """Distinct claims, without end."""
    rng, seen = Random(seed), set[Claim]()
    while True:
        kind = rng.choice(("scalar", "scalar", "structural", "structural", "mutant"))
        claim = _mutant(rng) if kind == "mutant" else _random_claim(rng, kind)
        if claim not in seen:
            seen.add(claim)
            yield claim


def _outcome(claim: Claim, work: int) -> tuple[str, str]:
    try:
        reading = Scope().read(claim.assume, (), [claim.text])
    except ReadError:
        return "unread", ""
    setting, goal = _setting(reading, _laws()), conjunction(reading.formulas[0])
    context, conditions = well_defined(Context(_Thrifty(_laws(), work=work), setting.context.facts), goal)
    context.session.begin(Budget())
    fact = search(context, goal)
    if fact is not None and not (fact.prop == goal and fact.hyps <= {*setting.hypotheses, *conditions}):
        return "crash", f"the search returned {fact!r}"
    report = models.search([*setting.hypotheses, *conditions], goal, 0 if fact is None else 1)
    if fact is None:
        return "refuted" if report.counterexample else "undecided", ""
    if witness := report.counterexample or report.undefined:
        return "disagreement", str(witness)
    return "proved" if report.models else "proved with no model", ""


def outcome(claim: Claim, work: int) -> tuple[str, str]:
    """What became of the claim when the prover had `work` units, and the evidence if that is one of FAILURES."""
    try:
        return _outcome(claim, work)
    except Exception:
        return "crash", traceback.format_exc()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="how many distinct claims to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=int, default=20, help="the prover's budget for each claim")
    options = parser.parse_args()
    tally, start = Counter[tuple[str, str]](), time.monotonic()
    totals = Counter[str]()
    for done, claim in enumerate(islice(claims(options.seed), options.count), 1):
        name, evidence = outcome(claim, options.work)
        tally[claim.kind, name] += 1
        totals[name] += 1
        if name in FAILURES:
            print(f"{name}: {claim.text}\n  assuming {'; '.join(claim.assume)}\n  {evidence}", flush=True)
        if done % 1000 == 0:
            print(f"{done} claims in {time.monotonic() - start:.0f} s: {dict(sorted(totals.items()))}", flush=True)
    for (kind, name), count in sorted(tally.items()):
        print(f"{kind:<12}{name:<22}{count:>7}")
    shown = ", ".join(f"{totals[name]} {name}" for name in ("proved", "refuted", *FAILURES))
    print(f"{totals.total() - totals['unread']} distinct claims read in {time.monotonic() - start:.0f} s: {shown}")
    return int(any(totals[name] for name in FAILURES))


if __name__ == "__main__":
    raise SystemExit(main())
