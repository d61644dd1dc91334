"""Taking a proposition apart, down to the sign of one term."""

from collections.abc import Iterator
from functools import partial

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.asking import decide
from proofkit.tactics.derived import conjoin, need, right
from proofkit.tactics.scalar.cases import in_each
from proofkit.tactics.scalar.inequalities import Attempt, by_normal_form, by_oracle, first
from proofkit.tactics.scalar.inference import from_gap, infer, is_strict, opposite
from proofkit.tactics.scalar.lemmas import connected
from proofkit.tactics.scalar.normal import normal
from proofkit.tactics.scalar.problem import Problem
from proofkit.tactics.scalar.ratios import TRANSCENDENTAL, atoms, is_algebraic, varying
from proofkit.tactics.scalar.signs import by_signs, evident, wholeness
from proofkit.tactics.scalar.substitution import by_new_variable, by_substitution, fewer_variables, solved_equation
from proofkit.terms import REAL, App, Term, parts
from proofkit.terms.build import ONE, TRUE, ZERO, add, head, le, lt, sub

_CHEAP = 40  # units of work for the cheap methods, at each goal of the expensive ones
_MAX_DEPTH = 24


def solve(problem: Problem, goal: Term, effort: int) -> Fact | None:
    """The whole prover. At effort 0 it uses the cheap methods alone."""
    search = problem.search
    if fact := problem.recall(goal):
        return fact
    if (goal, effort) in problem.failed or goal in problem.active or search.depth > _MAX_DEPTH or problem.refutes(goal):
        return None
    if effort and (fact := search.within(_CHEAP, partial(solve, problem, goal, 0))):
        return fact
    if effort:
        problem.failed.add((goal, 0))
    problem.active.add(goal)
    search.depth += 1
    try:
        search.spend(0.1)
        fact = first(problem, _attempts(problem, goal, effort), 1)
    finally:
        search.depth -= 1
        problem.active.discard(goal)
    if fact is None:
        problem.failed.add((goal, effort))
    return fact and problem.remember(fact)


def _attempts(problem: Problem, goal: Term, effort: int) -> Iterator[Attempt]:
    if goal == TRUE:
        yield partial(kernel.decide, goal)
    if head(goal) == "and":
        yield lambda: conjoin(*(need(problem.prove(part, effort)) for part in parts(goal)))
        return
    if solved := solved_equation(problem, goal):
        yield partial(by_substitution, problem, goal, effort, *solved)
        return
    facts = connected(problem.facts, goal)
    if not effort:
        yield partial(by_signs, problem, goal)
    # Facts that are not inequalities, such as instances of laws, are of use to z3 alone.
    unusual = any(head(fact.prop) in ("eq", "or", "implies") for fact in facts)
    direct = head(goal) != "eq" and all(is_algebraic(prop) for prop in (goal, *(fact.prop for fact in facts)))
    if direct:
        yield partial(by_oracle, problem, goal, facts, 200_000 if effort else 20_000)
    elif not effort and is_algebraic(goal):
        yield partial(evident, problem, goal)
    for hypothesis in _implicit(facts, goal) if effort else ():
        yield partial(problem.search.within, problem.search.left / 2, partial(_contrapose, problem, goal, hypothesis))
    yield from _by_form(problem, goal, effort)
    if not direct and (unusual or head(goal) not in ("le", "lt") or not problem.points().count or _lawless(problem)):
        yield partial(by_oracle, problem, goal, facts, 200_000 if effort else 20_000)
        yield partial(decide, goal, facts, "mixed", 20_000)
    for fact in facts:
        if head(fact.prop) == "or" and not is_algebraic(goal) and fact.prop.free <= goal.free:
            yield partial(in_each, problem, goal, parts(fact.prop), effort)


def _implicit(facts: list[Fact], goal: Term) -> list[Term]:
    """The hypotheses that bound a variable only implicitly, as x ≤ a log x does, where the goal bounds it outright."""
    if head(goal) not in ("le", "lt"):
        return []
    explicit = [x for x in goal.free if [x] == [each for each in parts(goal) if x in each.free]]
    found = []
    for prop in (fact.prop for fact in facts if head(fact.prop) in ("le", "lt") and fact.prop.free <= goal.free):
        hard = varying(prop, *TRANSCENDENTAL)
        if any(x in atom.free and sum(x in each.free for each in atoms(prop)) > 1 for x in explicit for atom in hard):
            found.append(prop)
    return found[:1]


def _contrapose(problem: Problem, goal: Term, hypothesis: Term) -> Fact | None:
    others = [fact for fact in problem.facts if fact.prop != hypothesis]
    denied = need(problem.prove_from([*others, kernel.assume(opposite(goal))], opposite(hypothesis), 1))
    return kernel.decide(goal, [kernel.discharge(opposite(goal), denied), kernel.assume(hypothesis)])


def _lawless(problem: Problem) -> bool:
    """Whether the laws of the normal form are still being proved."""
    return "exp_half_log" not in problem.search.laws


def _by_form(problem: Problem, goal: Term, effort: int) -> Iterator[Attempt]:
    match goal:
        case App("le" | "lt", (small, large)):
            for x, argument in fewer_variables(problem, sub(large, small)) if effort else ():
                yield partial(
                    problem.search.within, problem.search.left / 2, partial(by_new_variable, problem, goal, x, argument)
                )
                break
            if small == ZERO:
                yield partial(by_normal_form, problem, large, is_strict(goal), effort)
            else:
                yield lambda: from_gap(need(by_normal_form(problem, sub(large, small), is_strict(goal), effort)))
            if not effort and head(goal) == "le" and all(map(problem.whole, goal.free)):
                yield partial(_by_rounding, problem, small, large)
        case App("integer", (term,)):
            yield partial(wholeness, problem, term)
        case App("eq", (a, b)) if a.type == REAL:
            yield partial(_equation, problem, a, b, effort)
        case App("not", (App("eq", (a, b)),)) if a.type == REAL:
            yield lambda: infer("a < b", r"b \ne a", need(problem.prove(lt(b, a), effort)))
            yield lambda: infer("a < b", r"a \ne b", need(problem.prove(lt(a, b), effort)))
        case App("not", (App("le" | "lt") as inner,)):
            yield lambda: kernel.decide(goal, [need(problem.prove(opposite(inner), effort))])
        case App("implies", (premise, conclusion)):
            yield lambda: _supposing(problem, premise, conclusion, effort)
        case App("or", (one, other)):
            for part in (one, other):
                yield partial(_from, goal, partial(problem.prove, part, effort))
            yield partial(_from, goal, partial(_supposing, problem, opposite(one), other, effort))
        case App("eq", (one, other)):
            directions = (_supposing(problem, p, q, effort) for p, q in ((one, other), (other, one)))
            yield lambda: kernel.decide(goal, list(directions))


def _by_rounding(problem: Problem, small: Term, large: Term) -> Fact | None:
    """Between whole numbers, a < b + 1 is enough for a ≤ b."""
    whole = need(wholeness(problem, sub(large, small)))
    return kernel.decide(le(small, large), [whole, need(problem.prove(lt(small, add(large, ONE))))])


def _from(goal: Term, attempt: Attempt) -> Fact | None:
    return kernel.decide(goal, [need(attempt())])


def _supposing(problem: Problem, premise: Term, conclusion: Term, effort: int) -> Fact:
    return kernel.discharge(
        premise, need(problem.prove_from([*problem.facts, kernel.assume(premise)], conclusion, effort))
    )


def _equation(problem: Problem, a: Term, b: Term, effort: int) -> Fact | None:
    gap = normal(problem, sub(a, b))
    if right(gap) == ZERO:
        return infer("a - b = 0", "a = b", gap)
    if is_algebraic(right(gap)) and (
        fact := by_oracle(problem, App("eq", (a, b)), [gap, *connected(problem.facts, gap.prop)], 20_000)
    ):
        return fact
    return infer(r"a \le b; b \le a", "a = b", *(need(problem.prove(le(x, y), effort)) for x, y in ((a, b), (b, a))))
