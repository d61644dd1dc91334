"""The simple side conditions under which a failing step holds."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice, permutations
from typing import NamedTuple

from proofkit.checking.claims import Posed, Premises
from proofkit.repairs import numbers, trials
from proofkit.repairs.samples import Point, Samples, entries, gap, measure, sides
from proofkit.results import Verdict
from proofkit.terms import REAL, App, Bind, Term, Var, open_body, parts, stem, subterms
from proofkit.terms.build import ZERO, spine
from proofkit.terms.constants import constant

_POINTS = 32
_MOST_SUBJECTS = 8
_MOST_GUESSES = 4  # that are tested, with and without positive letters
_MOST_PROOFS = 2
_ORDERS: dict[str, Callable[[float, float], bool]] = {
    r"\ge": operator.ge,
    ">": operator.gt,
    r"\le": operator.le,
    "<": operator.lt,
}
# With their costs, which say how unusual it is to leave each unsaid.
_RANGES: dict[str, tuple[float, Callable[[float], bool]]] = {
    r"@ \ge 0": (1.0, lambda x: x >= 0),
    "@ > 0": (1.1, lambda x: x > 0),
    r"@ \ge 1": (1.3, lambda x: x >= 1),
    "@ > 1": (1.4, lambda x: x > 1),
    r"@ \le 1": (1.3, lambda x: x <= 1),
    "@ < 1": (1.4, lambda x: x < 1),
    r"@ \in \mathbb{Z}": (1.7, lambda x: x == round(x)),
    r"@ \le 0": (2.2, lambda x: x <= 0),
    "@ < 0": (2.3, lambda x: x < 0),
}


class Subject(NamedTuple):
    """What a condition may be about: a letter, or the entries of a sequence, or a random variable."""

    text: str
    term: Term
    values: Callable[[Point], list[float]]


class Condition(NamedTuple):
    text: str
    cost: float
    about: tuple[Subject, ...]
    holds: Callable[[Point], bool]


class Guess(NamedTuple):
    cost: float
    texts: tuple[str, ...]


def side_conditions(premises: Premises, text: str, effort: float = 0.2) -> list[str]:
    """Conditions, in LaTeX, that can hold together, do not restate the step, and under which it is proved.

    The list is empty if none were found. `effort` scales the work of each of the two proofs that may be tried.
    """
    step = trials.posed(premises, text)
    if step is None:
        return []
    for guess in islice(guesses(premises, text, step), _MOST_PROOFS):
        narrowed = trials.assuming(premises, *guess.texts)
        if (under := trials.posed(narrowed, text)) and trials.attempt(
            narrowed, under, effort
        ).verdict is Verdict.PROVED:
            return list(guess.texts)
    return []


def guesses(premises: Premises, text: str, step: Posed) -> Iterator[Guess]:
    """Lists of conditions under which no counterexample is seen, the likeliest first."""
    subjects = _subjects(step)
    if not 0 < len(subjects) <= _MOST_SUBJECTS:
        return
    finder = _Finder(premises, text, step, subjects)
    found = [finder.trimmed(guess) for guess in finder.guesses()]
    yield from sorted({Guess(_cost(guess), tuple(_merged([each.text for each in guess]))) for guess in found})


def _cost(guess: list[Condition]) -> float:
    """To forget that several letters are positive is hardly more than one slip."""
    costs = sorted(condition.cost for condition in guess)
    return 0.2 + costs[-1] + sum(0.15 if cost <= 1.1 else cost - 0.6 for cost in costs[:-1])


def _merged(texts: list[str]) -> Iterator[str]:
    """`x > 0` and `x < 1` as `0 < x < 1`."""
    split = [text.rsplit(" ", 2) for text in texts]
    lows = {each[0]: each for each in split if each[1] in (">", r"\ge") and each[2] == "0"}
    highs = {each[0] for each in split if each[1] in ("<", r"\le")} & lows.keys()
    for text, (subject, sign, _) in zip(texts, split, strict=True):
        if subject not in highs or sign not in _ORDERS:
            yield text
        elif sign in ("<", r"\le"):
            yield ("0 < " if lows[subject][1] == ">" else r"0 \le ") + text


def _subjects(step: Posed) -> list[Subject]:
    goal, found = step.goals[0], dict[Term, Subject]()
    # A letter that is a whole side, and occurs nowhere else, is what the step bounds.
    bounded = [side for side in sides(goal) or () if Counter(subterms(goal))[side] == 1]
    for term in _leaves(goal):
        head = spine(term)[0]
        if isinstance(head, Var) and head in goal.free and not head.name.startswith("@") and term not in bounded:
            text = step.reading.scope.latex(term)
            if term.free <= goal.free:
                found[term] = Subject(text, term, partial(_listed, measure(term)))
            else:
                found.setdefault(head, Subject(text, head, partial(entries, head)))
    return list(found.values())


def _listed(value: Callable[[Point], float], point: Point) -> list[float]:
    return [value(point)]


def _leaves(term: Term) -> Iterator[Term]:
    """The numbers that are letters or calls, with a letter in place of each bound variable."""
    if term.type == REAL and isinstance(spine(term)[0], Var):
        yield term
    elif isinstance(term, Bind):
        yield from _leaves(open_body(term, Var(stem(term.variable), term.variable.type)))
        yield from _leaves(term.domain) if term.domain is not None else ()
    else:
        for part in parts(term):
            yield from _leaves(part)


def _is_affine(term: Term) -> bool:
    match term:
        case App("add" | "sub" | "neg" | "le" | "lt" | "eq", args):
            return all(map(_is_affine, args))
        case App("mul", (a, b)) if constant(a) is not None or constant(b) is not None:
            return _is_affine(a) and _is_affine(b)
        case App("div", (a, b)) if constant(b) is not None:
            return _is_affine(a)
    return not term.free or isinstance(spine(term)[0], Var)


def _ranged(subject: Subject, form: str) -> Condition:
    cost, test = _RANGES[form]

    def holds(point: Point) -> bool:
        return all(math.isnan(x) or test(x) for x in subject.values(point))

    return Condition(form.replace("@", subject.text), cost, (subject,), holds)


def _compared(
    about: tuple[Subject, ...], sign: str, bound: str, value: Callable[[Point], float], cost: float
) -> Condition:
    subject, order = about[0], _ORDERS[sign]

    def holds(point: Point) -> bool:
        return all(order(x, value(point)) for x in subject.values(point))

    return Condition(f"{subject.text} {sign} {bound}", cost + 0.1 * (sign in "<>"), about, holds)


class _Finder:
    def __init__(self, premises: Premises, text: str, step: Posed, subjects: list[Subject]) -> None:
        self._premises, self._text, self._step, self._subjects = premises, text, step, subjects
        self._goal = goal = step.goals[0]
        self._is_inequality = isinstance(goal, App) and goal.op in ("le", "lt")
        self._uses = Counter(_leaves(goal))
        self._tried: dict[frozenset[str], bool] = {}

    def guesses(self) -> Iterator[list[Condition]]:
        anywhere = Samples(self._step.setting.hypotheses, self._goal, _POINTS)
        signs = [_ranged(subject, "@ > 0") for subject in self._subjects]
        signs = [sign for sign in signs if not all(map(sign.holds, anywhere.points))]
        positive = self._samples(signs) if signs and len(self._subjects) > 1 else None
        if positive and positive.points and not positive.failures and self._is_enough(signs):
            yield signs
            return
        bounds = list(self._bounds(positive if positive and positive.ordinary else anywhere))
        for given, samples in (([], anywhere), (signs, positive)):
            if samples and samples.points:
                covers = ([*given, *more] for more in _covers(self._options(bounds), samples, self._goal))
                yield from islice(filter(self._is_enough, islice(filter(self._is_fair, covers), _MOST_GUESSES)), 1)

    def trimmed(self, guess: list[Condition]) -> list[Condition]:
        """Without the conditions that are not needed, and with `≥ 0` where that is enough."""
        for condition in list(guess):
            rest = [each for each in guess if each is not condition]
            weaker = [_ranged(each.about[0], r"@ \ge 0") if each is condition else each for each in guess]
            if rest and self._is_enough(rest):
                guess = rest
            elif condition.text.endswith(" > 0") and self._is_enough(weaker):
                guess = weaker
        return guess

    def _under(self, guess: Sequence[Condition]) -> Posed | None:
        return trials.posed(trials.assuming(self._premises, *(each.text for each in guess)), self._text)

    def _samples(self, guess: Sequence[Condition]) -> Samples | None:
        step = self._under(guess)
        return None if step is None else Samples(step.setting.hypotheses, step.goals[0], _POINTS)

    def _is_enough(self, guess: Sequence[Condition]) -> bool:
        key = frozenset(each.text for each in guess)
        if key not in self._tried:
            self._tried[key] = self._suffices(guess)
        return self._tried[key]

    def _suffices(self, guess: Sequence[Condition]) -> bool:
        """Whether the step seems to hold then, while each letter that is constrained still has room to vary."""
        step = self._under(guess) if self._is_fair(guess) else None
        if step is None or trials.is_broken(step) or trials.may_be_undefined(step):
            return False
        samples = Samples(step.setting.hypotheses, step.goals[0], _POINTS)
        seen = ({x for point in samples.points for x in each.about[0].values(point)} for each in guess)
        return not samples.failures and all(len(values) > 2 for values in seen)

    def _is_fair(self, guess: Sequence[Condition]) -> bool:
        """Not if it is the claim solved for a letter, or holds two unrelated sides apart."""
        mentioned = {subject.term for condition in guess for subject in condition.about}
        if _is_affine(self._goal) and max(self._uses.values()) == 1 and mentioned >= self._uses.keys():
            return False
        left, right = sides(self._goal) or (self._goal, self._goal)
        are_unrelated = left.free and right.free and trials.tied(self._step, left.free).isdisjoint(right.free)
        return not are_unrelated or any(len(condition.about) > 1 for condition in guess)

    def _options(self, bounds: list[Condition]) -> list[Condition]:
        options = [_ranged(subject, form) for subject in self._subjects for form in _RANGES] + bounds
        options = [each for each in options if each.about[0].term.type == REAL or not each.text.endswith("{Z}")]
        single = [subject for subject in self._subjects if subject.term.type == REAL]
        for a, b in permutations(single, 2):
            options += [_compared((a, b), sign, b.text, measure(b.term), 1.8) for sign in (r"\le", "<")]
        return options

    def _bounds(self, samples: Samples) -> Iterator[Condition]:
        """The values of each letter at which the two sides cross."""
        difference, points = gap(self._goal), samples.ordinary[:3]
        if difference is None or not self._is_inequality or not points:
            return
        letters = {s.text: s for s in self._subjects if isinstance(s.term, Var) and s.term.type == REAL}
        values = {text: [subject.values(point)[0] for point in points] for text, subject in letters.items()}
        for text, subject in letters.items():
            along = measure(difference, next(iter(subject.term.free)))
            roots = [list(islice(numbers.crossings(partial(along, point)), 3)) for point in points]
            others = {name: at for name, at in values.items() if name != text}
            for crossing in zip(*roots, strict=False):
                for bound in self._thresholds(crossing, others, self._uses[subject.term] > 1):
                    about = (subject, *(letters[name] for name, _ in bound.powers if name in letters))
                    value = measure(self._step.reading.scope.term(bound.latex()))
                    cost = 1.6 + bound.size + 0.01 * text.isupper()  # a capital tends to be a given constant
                    yield from (_compared(about, sign, bound.latex(), value, cost) for sign in _ORDERS)

    def _thresholds(
        self, crossing: Sequence[float], others: dict[str, list[float]], recurs: bool
    ) -> Iterator[numbers.Monomial]:
        if found := numbers.recognise(crossing, others):
            if recurs or not found.powers or len(found.powers) < len(self._uses) - 1 or not others:
                yield found
        elif numbers.close(min(crossing), max(crossing)):
            for upwards in (True, False):
                yield from map(numbers.Monomial, islice(numbers.rounded(crossing[0], upwards), 1, 2))


def _covers(options: list[Condition], samples: Samples, goal: Term) -> list[tuple[Condition, ...]]:
    """One or two conditions that exclude every failure among the samples. The simple and the weak come first."""

    def mask(test: Callable[[Point], bool]) -> int:
        return sum(1 << k for k, point in enumerate(samples.points) if test(point))

    failures, everywhere = mask(samples.failures.__contains__), mask(lambda point: True)
    # Where the signs of the two sides settle it, a bound says nothing.
    left, right = map(measure, sides(goal) or (ZERO, ZERO))
    telling = mask(lambda point: left(point) * right(point) >= 0) & ~failures
    masks = [(each, kept) for each in options if (kept := mask(each.holds)) != everywhere]
    found: dict[tuple[Condition, ...], int] = {(each,): kept for each, kept in masks if kept and not kept & failures}
    halves = [(each, kept) for each, kept in masks if kept & failures and each.cost < 2.2]
    for (a, in_a), (b, in_b) in combinations(halves, 2):
        if in_a & in_b and not in_a & in_b & failures and min(len(a.about), len(b.about)) == 1:
            found[a, b] = in_a & in_b

    def rank(cover: tuple[Condition, ...]) -> float:
        lost = (telling & ~found[cover]).bit_count() / max(1, telling.bit_count())
        return sum(each.cost for each in cover) + (0.6 + 2 * lost if lost else 0)

    return sorted(found, key=rank)
