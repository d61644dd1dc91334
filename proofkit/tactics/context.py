"""What is known at one point of a proof, and what has been worked out there."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.budget import Budget
from proofkit.tactics.derived import split
from proofkit.tactics.polynomial import content, expand, rank, scale
from proofkit.tactics.rules import Laws, Rule, StuckError
from proofkit.terms import REAL, App, Term, Type, Var, fresh
from proofkit.terms.build import TRUE, member, sub

_CLOSER = 6  # how many glances a closer look costs


@dataclass
class Session:
    """What all the contexts of one proof share. Each step gets a new budget."""

    laws: Laws
    refutes: Callable[[Sequence[Term], Term, float], bool] = lambda *_: False
    budget: Budget = field(default_factory=Budget)
    conventions: bool = True  # whether a supremum may be taken to exist
    depth: int = 0  # of the subgoal in hand
    doubts: list[Callable[[], None]] = field(default_factory=list)  # see `doubt`
    rules: dict[Fact, Rule] = field(default_factory=dict)
    reduced: dict[Term, Context] = field(default_factory=dict)  # the step, and the subgoals that it came down to
    unmet: dict[str, Term] = field(default_factory=dict)  # for a rule that matched: a hypothesis that was not proved

    def begin(self, budget: Budget) -> None:
        self.budget, self.reduced, self.unmet = budget, {}, {}


class Context:
    """A context never changes what it knows: adding a fact or entering a binder gives a child."""

    def __init__(self, session: Session, facts: Iterable[Fact] = (), parent: Context | None = None) -> None:
        self.session = session
        self.parent = parent
        own = [part for fact in facts for part in split(fact) if part.prop != TRUE]
        self.facts: tuple[Fact, ...] = (*(parent.facts if parent else ()), *own)
        self.variable: Var | None = None  # set if this context is the inside of a binder
        self.domain: Term | None = None
        self.normal_forms: dict[Term, Fact] = {}
        self.bounds: dict[tuple[Term, bool], list[Fact]] = {}
        self.failures: set[object] = set()
        self.rewrites: tuple[Rule, ...] = parent.rewrites if parent else ()
        self.oriented: Context | None = None  # see `equations`
        self._derived = False
        self._looks: dict[object, float] = {}  # the closest that a goal has had, or infinity if it proved false
        self._known = {fact.prop: fact for fact in own}
        self._children: dict[tuple[Type | None, Term | None], Context] = {}

    @property
    def laws(self) -> Laws:
        return self.session.laws

    def spend(self, units: float = 1) -> None:
        self.session.budget.spend(units)

    def add(self, *facts: Fact) -> Context:
        return Context(self.session, facts, self) if facts else self

    def derive(self, *facts: Fact) -> Context:
        """Like `add`, for consequences of what is known already, which leave the normal forms as they are."""
        child = self.add(*facts)
        if child is not self:
            child.normal_forms, child._derived = self.normal_forms, True
        return child

    def rewriting(self, rule: Rule) -> Context:
        child = Context(self.session, (), self)
        child.rewrites = (*self.rewrites, rule)
        return child

    def assume(self, prop: Term) -> Context:
        if (None, prop) not in self._children:
            self._children[None, prop] = self.add(kernel.assume(prop))
        return self._children[None, prop]

    def enter(self, like: Var, domain: Term | None) -> tuple[Context, Var]:
        """The inside of a binder, and its variable. Binders with one domain share both, and so share their work."""
        child = self._children.get((like.type, domain))
        if child is None or child.variable is None:
            variable = fresh(like)
            child = Context(self.session, [] if domain is None else [kernel.assume(member(variable, domain))], self)
            child.variable, child.domain = variable, domain
            self._children[like.type, domain] = child
            return child, variable
        return child, child.variable

    def lineage(self) -> Iterator[Context]:
        context: Context | None = self
        while context is not None:
            yield context
            context = context.parent

    def home(self, term: Term) -> Context:
        """The context outside all the binders that `term` does not depend on."""
        context = self
        while context.parent and (context._derived or (context.variable and context.variable not in term.free)):
            context = context.parent
        return context

    def assumptions(self) -> list[Term]:
        return list(dict.fromkeys(hyp for fact in self.facts for hyp in sorted(fact.hyps, key=rank)))

    def plausible(self, goal: Term) -> bool:
        """False if a glance finds a counterexample, which spares a search that could not succeed."""
        return self._survives(goal, 1)

    def likely(self, goal: Term) -> bool:
        """The same, after a closer look."""
        return self._survives(goal, _CLOSER)

    def plausible_so_far(self, goal: Term) -> bool:
        return self._looks.get(_gist(goal)) != math.inf

    def _survives(self, goal: Term, share: int) -> bool:
        gist = _gist(goal)
        if self._looks.get(gist, 0) < share:
            self.spend(2 * share)
            refuted = self.session.refutes(self.assumptions(), goal, share)
            self._looks[gist] = math.inf if refuted else share
            self.spend(0 if refuted else 3 * share)
        return self._looks[gist] != math.inf

    def reducing(self, goal: Term, subgoal: Term) -> Term:
        """Returns the subgoal, having noted for `leftover` that the goal comes down to it here."""
        if goal in self.session.reduced:
            self.session.reduced.setdefault(subgoal, self)
        return subgoal

    def rule(self, fact: Fact) -> Rule:
        rules = self.session.rules
        return rules[fact] if fact in rules else rules.setdefault(fact, Rule.of(fact))

    def lookup(self, prop: Term) -> Fact | None:
        return next((context._known[prop] for context in self.lineage() if prop in context._known), None)

    def remember(self, fact: Fact) -> Fact:
        """Keep a consequence of what is known here, for `lookup` to find."""
        return self._known.setdefault(fact.prop, fact)


def _gist(goal: Term) -> object:
    """What relations share if one is the other rearranged."""
    if not isinstance(goal, App) or goal.op not in ("le", "lt", "eq") or goal.args[0].type != REAL:
        return goal
    try:
        difference = expand(sub(*goal.args))
    except StuckError:
        return goal
    return goal.op, frozenset(scale(difference, 1 / abs(content(difference)[0])).items() if difference else ())
