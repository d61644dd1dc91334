"""Hypotheses under which goals are proved, and the state that all the subgoals of one search share."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.budget import Budget
from proofkit.tactics.derived import chain, split
from proofkit.tactics.rules import Laws, Rule, StuckError
from proofkit.tactics.scalar.inference import discharged
from proofkit.tactics.scalar.samples import Points, sample
from proofkit.terms import Term, Var, parts
from proofkit.terms.build import free_variables

Method = Callable[["Problem", Term, int], Fact | None]


@lru_cache(maxsize=1024)
def law_instance(rule: Rule, values: tuple[tuple[str, Term], ...]) -> Fact:
    return rule.at(**dict(values))


class _OverrunError(Exception):
    """An attempt has used the work that it was allowed."""


class Search:
    """The work done so far, and what it has found. `method` is the whole prover, which each of its parts calls back."""

    def __init__(self, laws: Laws, budget: Budget, method: Method) -> None:
        self.laws = laws
        self.method = method
        self.proved: dict[Term, list[Fact]] = {}
        self.problems: dict[frozenset[Term], Problem] = {}
        self.depth = 0
        self.inverted = False  # whether a variable was changed to its reciprocal on the way here
        self._budget = budget
        self._spent = 0.0
        self._stop = math.inf

    @property
    def left(self) -> float:
        return self._stop - self._spent

    def spend(self, units: float) -> None:
        self._budget.spend(units)
        self._spent += units
        if self._spent > self._stop:
            raise _OverrunError

    def within(self, units: float, attempt: Callable[[], Fact | None]) -> Fact | None:
        """The attempt's result, or None if it gets stuck or takes more than `units` of work."""
        outer = self._stop
        self._stop = min(outer, self._spent + units)
        try:
            return attempt()
        except StuckError, KernelError:  # the kernel also refuses what is too large or not smooth
            return None
        except _OverrunError:
            if self._spent > outer:
                raise
            return None
        finally:
            self._stop = outer

    def problem(self, hypotheses: Iterable[Term]) -> Problem:
        listed = tuple(dict.fromkeys(hypotheses))
        key = frozenset(listed)
        if key not in self.problems:
            self.problems[key] = Problem(self, listed)
        return self.problems[key]


class Problem:
    """Every fact proved here rests on some of `hypotheses`, as assumptions, and on nothing else."""

    def __init__(self, search: Search, hypotheses: tuple[Term, ...]) -> None:
        self.search = search
        self.hypotheses = hypotheses
        self.given = frozenset(hypotheses)
        self.normal_forms: dict[Term, Fact] = {}
        self.expansions: dict[Term, Fact] = {}
        self.relations: dict[Term, list[Fact]] = {}
        self.failed: set[tuple[Term, int]] = set()
        self.allowed: dict[tuple[Term, int], float] = {}  # the work that an attempt at a goal was given
        self.active: set[Term] = set()
        self._points: Points | None = None

    @cached_property
    def facts(self) -> list[Fact]:
        return [kernel.assume(prop) for prop in self.hypotheses]

    def points(self, *terms: Term) -> Points:
        """Sample points that give a value to the variables of these terms too."""
        points = self._points
        if points is None or any(not term.free <= points.variables.keys() for term in terms):
            variables = free_variables([*self.hypotheses, *terms, *(points.variables if points else ())])
            cost = 0.2 + 0.15 * len(variables) + 0.05 * len(self.hypotheses)
            points = self._points = sample(self.hypotheses, variables, lambda share: self.search.spend(share * cost))
        return points

    def signs(self, term: Term) -> frozenset[int]:
        return self.points(term).signs(term)

    def refutes(self, prop: Term) -> bool:
        return self.points(prop).refutes(prop)

    def assuming(self, *props: Term) -> Problem:
        return self.search.problem([*self.hypotheses, *props])

    def recall(self, prop: Term) -> Fact | None:
        if prop in self.given:
            return kernel.assume(prop)
        return next((fact for fact in self.search.proved.get(prop, ()) if fact.hyps <= self.given), None)

    def remember(self, fact: Fact) -> Fact:
        self.search.proved.setdefault(fact.prop, []).append(fact)
        return fact

    def prove(self, goal: Term, effort: int = 0) -> Fact | None:
        return self.search.method(self, goal, effort)

    def prove_from(self, facts: Sequence[Fact], goal: Term, effort: int) -> Fact | None:
        """Prove the goal with these facts in place of the hypotheses."""
        pieces = [piece for fact in facts for piece in split(fact)]
        fact = self.search.problem(piece.prop for piece in pieces).prove(goal, effort)
        return fact and discharged(fact, *pieces)

    def law(self, name: str, /, *premises: Fact, **values: Term) -> Fact:
        """An instance of a law, less the premises that are given."""
        self.search.spend(0.03)
        return chain(law_instance(self.search.laws[name], tuple(values.items())), *premises)

    def whole(self, variable: Term) -> bool:
        return any(parts(prop) == (variable,) and prop.size == 2 for prop in self.hypotheses)

    def unused(self, *terms: Term) -> Var:
        """A new variable, whose name depends on this problem alone, so that the search is repeatable."""
        taken = {variable.name for variable in free_variables([*self.hypotheses, *terms])}
        return Var(next(name for k in range(len(taken) + 1) if (name := f"t{k}") not in taken))
