"""The search for a proof: the cheap ways first, then those that cost more."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from proofkit import kernel
from proofkit.errors import KernelError
from proofkit.kernel import Fact
from proofkit.tactics.budget import WORK, ExhaustedError
from proofkit.tactics.chords import by_chords
from proofkit.tactics.context import Context
from proofkit.tactics.derivatives import by_differentiating
from proofkit.tactics.derived import chain, need, rewrite, right, schema
from proofkit.tactics.descent import balanced, descend, is_wrapped, restate, through
from proofkit.tactics.doubt import doubting
from proofkit.tactics.equations import with_equations
from proofkit.tactics.events import complemented, two_tails
from proofkit.tactics.extrema import by_peak
from proofkit.tactics.induction import by_induction
from proofkit.tactics.instances import completions, proved_instance
from proofkit.tactics.integrals import by_integral, is_about_formulas
from proofkit.tactics.leaves import at_least_term, by_logic, by_scalar, outer_binders
from proofkit.tactics.matching import Match
from proofkit.tactics.moves import Mover
from proofkit.tactics.nests import has_runs, has_twins, joined, reordered
from proofkit.tactics.normal import normal_form, normalize
from proofkit.tactics.recurrences import has_recurrence
from proofkit.tactics.rules import Rule, StuckError
from proofkit.tactics.scalar import plainly, prove_scalar
from proofkit.tactics.series import by_series, by_whole_series
from proofkit.tactics.side import Solver, backward, introduce, is_compound, side
from proofkit.terms import REAL, Bind, Term, app, subterms
from proofkit.terms.build import ZERO, contains, eq, head, le, lt, neg, operands, sub
from proofkit.terms.constants import constant

_DEEPEST = 24
_AT_ONCE = 60
_LINK = 150  # the work on showing that a part may stand for the side of a rule that it resembles
_AFTER_MOVE = 350  # the work on what one rewrite leaves, so that the next gets its turn
_CALCULUS = 150  # the work on calculus for one term of a sum, before its turn
_NOT_SCALAR = ("forall", "sum", "prod", "sup", "expect", "binom", "factorial")


@dataclass(frozen=True)
class Effort:
    """One level of the search. It is also a `Solver`, for the subgoals."""

    moves: int = 0  # how many rewrites may still be made
    scalar: int = 0  # the scalar prover's effort
    hints: tuple[Rule, ...] = ()
    unasked: bool = False  # whether laws and theorems that were not named may be used for the rewrites
    deep: bool = True  # if not, the goal must be closed by normal forms alone
    inside: bool = False  # whether the rewrites wait until a binder has been opened, so that both sides guide them

    def __call__(self, context: Context, goal: Term) -> Fact | None:
        if known := context.lookup(goal):
            return known
        session = context.session
        if (goal, self) in context.failures or session.depth > _DEEPEST:
            return None
        context.failures.add((goal, self))
        session.depth += 1
        try:
            fact = _attempt(context, goal, self)
        except StuckError, KernelError:
            return None
        except BaseException:
            context.failures.discard((goal, self))
            raise
        finally:
            session.depth -= 1
        return fact and context.remember(fact)

    def at_leaf(self, context: Context, goal: Term) -> Fact | None:
        return _last_resort(context, goal, self) if context.plausible(goal) else None


def quickly(context: Context, goal: Term) -> Fact | None:
    """A proof that needs no rewrite and no analysis."""
    try:
        if fact := context.lookup(goal) or plainly(goal, context.facts, context.laws):
            return fact
        plain = None if contains(goal, "exists") else side(context, goal)
        return plain or by_series(context, goal, _premise) or side(context, goal) or Effort()(context, goal)
    except ExhaustedError:
        return None


def search(context: Context, goal: Term, hints: Sequence[Rule] = ()) -> Fact | None:
    """A proof of the goal, or None once all has been tried or the budget is spent."""
    context.session.reduced.setdefault(goal, context)
    with suppress(ExhaustedError):
        if fact := by_differentiating(context, goal, lambda inside, plain: search(inside, plain, hints)):
            return fact
        if not hints and (
            fact := _at_once(context, goal) or by_series(context, goal, _premise) or _by_scalar_alone(context, goal)
        ):
            return fact
        context = with_equations(context)
        if settled := [rule for rule in hints if not rule.variables]:
            context = context.add(*(_settle(context, rule) for rule in settled))
        for units, solve in _schedule(context, goal, tuple(hints)):
            with context.session.budget.share(units), suppress(StuckError):
                if fact := solve(context, goal):
                    return fact
    return None


def _at_once(context: Context, goal: Term) -> Fact | None:
    """An instance of a hypothesis, which the costly ways for series and recurrences must not get to first."""
    if not goal.free and (fact := plainly(goal, (), context.laws)):
        return fact
    if outer_binders(goal) or contains(goal, "series"):
        with context.session.budget.share(_AT_ONCE), suppress(StuckError, KernelError):
            return context.lookup(goal) or _by_hint(context, goal, Effort())
    return None


def _by_scalar_alone(context: Context, goal: Term) -> Fact | None:
    """Plain algebra and analysis has no use for normal forms or instances, and is much quicker without them."""
    props = [goal, *(fact.prop for fact in context.facts)]
    if any(head(term) in _NOT_SCALAR or isinstance(term, Bind) for prop in props for term in subterms(prop)):
        return None
    if fact := plainly(goal, context.facts, context.laws):
        return fact
    context.failures.update((goal, (), effort) for effort in (0, 1))  # so that `_last_resort` does not ask again
    with context.session.budget.share(1500), suppress(StuckError):
        return prove_scalar(goal, context.facts, context.laws, context.session.budget, 1)
    return None


def _schedule(context: Context, goal: Term, hints: tuple[Rule, ...]) -> Iterator[tuple[int, Solver]]:
    """The ways to try, each with the most work that it may take."""
    if hints:
        yield 1200, Effort(1, 0, hints)
    if has_recurrence(context):
        yield 200, Effort(0, 0, hints)
        yield 1300, _by_induction
    if _restates_known_bounds(context, goal):
        yield 300, _by_algebra
    yield 300, partial(by_whole_series, solve=_premise)
    tail = _bounds_a_probability(goal)
    yield 150 if tail else 600, Effort(0, 0, hints)
    if tail:  # a union bound and then a tail bound, most often
        yield 1200, Effort(2, 0, hints, unasked=True)
    yield 400, Effort(1, 0, hints, unasked=True, deep=False)
    if contains(goal, "exp"):
        yield 700, _by_halves
    yield 600, Effort(1, 0, hints, unasked=True)
    yield 400, Effort(0, 1, hints)
    if contains(goal, "ite"):
        yield 1000, Effort(2, 0, hints, unasked=True)
    yield 300, _by_sign
    if has_runs(goal):
        yield 300, _by_joining
    yield 700, partial(by_chords, solve=Effort(0, 1))
    if _nests_a_mean(context, goal):
        yield 600, Effort(1, 0, hints, unasked=True, inside=True)
    yield 400, Effort(1, 1, hints, unasked=True)
    yield 700, by_integral
    if not contains(goal, "product"):  # the laws of samples have done that
        yield 2000, _by_induction
    if hints:
        yield 1000, Effort(2, 0, hints)


def _bounds_a_probability(goal: Term) -> bool:
    """Whether it is a probability over a sample that is bounded, by something that is not random."""
    if head(goal) != "le":
        return False
    small, large = operands(complemented(goal))
    drawn = isinstance(small, Bind) and head(small.domain or small) == "product" and head(small.body) == "ite"
    return drawn and not contains(large, "expect")


def _nests_a_mean(context: Context, goal: Term) -> bool:
    outer = outer_binders(normal_form(context, goal))
    return any(
        head(term) == "expect" for binder in outer if binder.kind in ("sum", "prod") for term in subterms(binder)
    )


def _by_halves(context: Context, goal: Term) -> Fact | None:
    """Each of two tails has half the bound."""
    halves = two_tails(goal)
    facts = [need(Effort(1, 0, unasked=True)(context, context.reducing(goal, half))) for half in halves[1:]]
    return kernel.decide(goal, [*facts, need(Effort()(context, halves[0]))]) if halves else None


def _restates_known_bounds(context: Context, goal: Term) -> bool:
    """Whether each sum or expectation of the goal is in a known relation, so that none may need to be opened."""
    binders = set(outer_binders(goal)) if head(goal) in ("le", "lt", "eq") else set()
    relations = (fact.prop for fact in context.facts if head(fact.prop) in ("le", "lt", "eq"))
    return bool(binders) and binders <= {binder for prop in relations for binder in outer_binders(prop)}


def _by_joining(context: Context, goal: Term) -> Fact | None:
    return Effort()(context.derive(*joined(context, normal_form(context, goal))), goal)


def _by_algebra(context: Context, goal: Term) -> Fact | None:
    return by_scalar(context, goal, 0)


def _premise(context: Context, goal: Term) -> Fact | None:
    if is_compound(goal):
        return context.lookup(goal) or introduce(context, goal, _premise)
    fact = side(context, goal) or Effort()(context, goal) or Effort(0, 1)(context, goal)
    counts = fact is None and contains(goal, "factorial") and context.likely(goal)
    return _by_induction(context, goal) if counts else fact


def _by_induction(context: Context, goal: Term) -> Fact | None:
    return by_induction(context, goal, _case)


def _case(context: Context, goal: Term) -> Fact | None:
    efforts: tuple[Solver, ...] = (Effort(0, 0), Effort(0, 1), Effort(1, 0, unasked=True))
    if outer_binders(goal) and has_recurrence(context):  # the hypothesis and one step say all, with the sums whole
        efforts = (Effort().at_leaf, *efforts)
    return next(filter(None, (effort(with_equations(context), goal) for effort in efforts)), None)


def _by_sign(context: Context, goal: Term) -> Fact | None:
    """Split on the sign of a number whose size the goal takes outside its binders."""
    sizes = [operands(t)[0] for t in subterms(goal) if head(t) == "abs" and not t.loose and not outer_binders(t)]
    if not sizes or not outer_binders(goal):
        return None
    size, branches = app("abs", sizes[0]), []
    for condition, value in ((le(ZERO, sizes[0]), sizes[0]), (lt(sizes[0], ZERO), neg(sizes[0]))):
        inside = context.assume(condition)
        plain = rewrite(goal, {size: need(side(inside, eq(size, value)))})
        if (fact := _case(inside, right(plain))) is None:
            return None
        branches.append(kernel.discharge(condition, kernel.apply(kernel.symmetric(plain), fact)))
    return kernel.decide(goal, branches)


def _settle(context: Context, rule: Rule) -> Fact:
    try:
        return proved_instance(context, Match(rule), Effort())
    except StuckError:
        return rule.fact


def _attempt(context: Context, goal: Term, effort: Effort) -> Fact | None:
    if fact := _by_hint(context, goal, effort):
        return fact
    if is_compound(goal):
        return introduce(context, goal, effort)
    if head(goal) in ("le", "lt", "eq") and operands(goal)[0].type == REAL:
        return doubting(context, goal, partial(_compare, context, goal, effort))
    if not effort.deep:
        return None
    fact = side(context, goal) or backward(context, goal, effort) or _by_logic(context, goal, effort)
    if fact is None and isinstance(goal, Bind) and goal.kind == "exists":
        return by_peak(context, goal, effort)
    return fact or _last_resort(context, goal, effort)


def _compare(context: Context, goal: Term, effort: Effort) -> Fact | None:
    small, large = operands(goal)
    if effort.deep and not context.plausible(goal):
        return None
    difference = normalize(context, sub(large, small))
    if constant(kernel.sides(difference)[1]) is not None and (fact := kernel.decide(goal, [difference])):
        return fact
    if has_twins(right(difference)):
        ordered = reordered(context, sub(large, small))
        if constant(right(ordered)) is not None and (fact := kernel.decide(goal, [ordered])):
            return fact
    if not effort.deep:
        return _by_moves(context, goal, effort)
    structural = bool(outer_binders(goal))
    if effort.inside and not any(outer.variable for outer in context.lineage()):
        return descend(context, goal, effort) if structural else None
    if fact := _by_logic(context, goal, effort, thorough=not structural):
        return fact
    if fact := _by_moves(context, goal, effort):
        return fact
    # A rewrite reaches under binders by itself. Only a hint may need to see both sides there, to find its values.
    effort = replace(effort, moves=0, unasked=False) if effort.unasked else effort
    if is_wrapped(goal) and (fact := _last_resort(context, goal, replace(effort, scalar=0))):
        return fact  # by Cauchy–Schwarz, most often, which needs the sums whole
    fact = descend(context, goal, effort) if structural else side(context, goal)
    fact = fact or _by_logic(context, goal, effort) or _last_resort(context, goal, effort)
    if fact is None and context.session.depth > 1 and is_about_formulas(goal):
        fact = _by_summing(context, goal)
    return fact or (_by_both_bounds(context, goal, effort) if head(goal) == "eq" else None)


def _by_summing(context: Context, goal: Term) -> Fact | None:
    """For a sum of given terms that a subgoal has come down to."""
    if (goal, "summing") in context.failures:
        return None
    context.failures.add((goal, "summing"))
    with context.session.budget.half(), suppress(StuckError):
        return by_integral(context, goal) or by_whole_series(context, goal, _premise)
    return None


def _by_logic(context: Context, goal: Term, effort: Effort, thorough: bool = True) -> Fact | None:
    key = (goal, effort.hints, "logic", thorough)
    fact = None if key in context.failures else by_logic(context, goal, effort.hints, thorough)
    if fact is None:
        context.failures.add(key)
    return fact


def _last_resort(context: Context, goal: Term, effort: Effort) -> Fact | None:
    key = (goal, effort.hints, effort.scalar)
    if key in context.failures or head(goal) in ("exists", "finite"):
        return None
    if fact := by_scalar(context, goal, effort.scalar, effort.hints):
        return fact
    context.failures.add(key)
    is_analysis = contains(goal, "exp", "log") and not outer_binders(goal) and not contains(goal, "ite")
    if not effort.scalar and context.variable and is_analysis and context.likely(goal):
        with context.session.budget.share(_CALCULUS):  # the binders came down to this, and it seems to be true
            return _last_resort(context, goal, replace(effort, scalar=1))
    return None


def _by_both_bounds(context: Context, goal: Term, effort: Effort) -> Fact | None:
    if not any(binder.kind == "sup" or context.rewrites for binder in outer_binders(goal)):
        return None
    a, b = operands(goal)
    below = effort(context, le(a, b))
    above = below and effort(context, le(b, a))
    return chain(schema(r"a \le b; b \le a", "a = b").at(a=a, b=b), below, above) if below and above else None


def _by_hint(context: Context, goal: Term, effort: Effort) -> Fact | None:
    """A hint or a universal hypothesis whose conclusion is the goal itself."""
    for rule in (*effort.hints, *_hypotheses(context)):
        match = Match(rule)
        if head(rule.conclusion) == head(goal) and match.extend(rule.conclusion, goal):
            for completed in completions(context, match, 1, goal):
                with suppress(StuckError):
                    if (fact := proved_instance(context, completed, Effort())).prop == goal:
                        return fact
    return None


def _hypotheses(context: Context) -> list[Rule]:
    return [
        context.rule(fact) for fact in context.facts if any(head(term) in _NOT_SCALAR for term in subterms(fact.prop))
    ]


def _by_moves(context: Context, goal: Term, effort: Effort) -> Fact | None:
    if not effort.moves:
        return None
    rules = list(effort.hints)
    if effort.unasked:
        rules += [*_hypotheses(context), *_suprema(context, goal), *_step_laws(context)]
    rest = replace(effort, moves=effort.moves - 1, unasked=effort.unasked and effort.moves > 1)
    level: list[Callable[[], Fact | None]] = []
    for view in dict.fromkeys([complemented(goal), goal, balanced(context, goal)]) if rules else ():
        mover = Mover(context.reducing(goal, view), rules, Effort(), effort.unasked, partial(_link, effort.deep))
        for changed, equal in mover.changed_goals(context):
            if equal and effort.deep and effort.unasked:  # nothing can show that such a move leads nowhere
                level.append(partial(_after_move, context, goal, view, changed, rest, equal))
            elif fact := _after_move(context, goal, view, changed, rest, equal):
                return fact
        facts = [fact for where, fact in mover.near_misses if where is context]
        if facts and effort.deep and (fact := by_scalar(context.derive(*facts), goal, effort.scalar)):
            return fact
    return next(filter(None, (attempt() for attempt in level)), None)


def _link(deep: bool, context: Context, goal: Term) -> Fact | None:
    with context.session.budget.share(_LINK):
        return Effort(deep=deep)(context, goal)
    return None


def _after_move(context: Context, goal: Term, view: Term, changed: Term, rest: Effort, equal: bool) -> Fact | None:
    ways: list[tuple[int, Solver]] = [(_AT_ONCE, rest.at_leaf)] if rest.moves and rest.deep else []
    ways.append((_AFTER_MOVE * (1 + rest.moves) if not rest.hints else WORK, rest))
    for units, solve in ways:
        with context.session.budget.share(units):
            if fact := through(context, view, changed, solve, equal):
                return fact if view == goal else restate(context, fact, goal)
    return None


def _step_laws(context: Context) -> list[Rule]:
    """Those about a convex or concave function are left out unless one is at hand."""
    shapes = {fact.prop.form.style for fact in context.facts}
    lacking = {"convex", "concave"} - shapes
    return [rule for rule in context.laws.with_role("step") if lacking.isdisjoint(p.form.style for p in rule.premises)]


def _suprema(context: Context, goal: Term) -> Iterator[Rule]:
    """That each supremum in the goal bounds its terms."""
    for binder in dict.fromkeys(outer_binders(goal)):
        if binder.kind == "sup":
            _, variable = context.enter(binder.variable, None)
            with suppress(StuckError):
                yield Rule.of(kernel.generalize(variable, at_least_term(context, binder, variable)))
