"""The quick prover, for side conditions: signs, memberships, finiteness, and steps that change one part monotonically.

It works on terms as they are written, so the normalizer can call it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.asking import decide, is_adrift
from proofkit.tactics.context import Context
from proofkit.tactics.derived import by_witness, conjoin, cut, detach, function_of, need, schema
from proofkit.tactics.ground import Grounding
from proofkit.tactics.matching import instance_for
from proofkit.tactics.polynomial import rank
from proofkit.tactics.rules import Rule, StuckError
from proofkit.terms import REAL, App, Bind, Bound, Term, Var, bind, mentions, open_body, opened, subterms
from proofkit.terms.build import ONE, ZERO, call, eq, head, operands, spine
from proofkit.terms.constants import constant

Solver = Callable[[Context, Term], Fact | None]

# For each relation and operator: how a goal about that operator follows from goals about its arguments.
_REDUCTIONS: dict[tuple[str, str], list[tuple[str, str]]] = {
    ("le", "add"): [(r"a \le c; b \le d", r"a + b \le c + d"), (r"0 \le a; 0 \le b", r"0 \le a + b")],
    ("le", "sub"): [(r"a \le c; d \le b", r"a - b \le c - d")],
    ("le", "neg"): [(r"b \le a", r"-a \le -b")],
    ("le", "mul"): [
        (r"0 \le a; 0 \le b", r"0 \le ab"),
        (r"0 \le c; a \le b", r"ca \le cb"),
        (r"0 \le c; a \le b", r"ac \le bc"),
        (r"0 \le a; 0 \le d; a \le c; b \le d", r"ab \le cd"),
    ],
    ("le", "div"): [
        (r"0 \le a; 0 < b", r"0 \le a/b"),
        (r"0 < c; a \le b", r"a/c \le b/c"),
        (r"0 \le c; 0 < b; b \le a", r"c/a \le c/b"),
    ],
    ("le", "pow"): [("", r"0 \le a^2"), (r"0 \le a; a \le b", r"a^2 \le b^2")],
    ("le", "sqrt"): [(r"0 \le a", r"0 \le \sqrt{a}"), (r"0 \le a; a \le b", r"\sqrt{a} \le \sqrt{b}")],
    ("lt", "add"): [(r"0 < a; 0 \le b", "0 < a + b"), (r"0 \le a; 0 < b", "0 < a + b")],
    ("lt", "mul"): [("0 < a; 0 < b", "0 < ab")],
    ("lt", "div"): [("0 < a; 0 < b", "0 < a/b")],
    ("lt", "pow"): [(r"a \ne 0", "0 < a^2")],
    ("lt", "sqrt"): [("0 < a", r"0 < \sqrt{a}")],
    ("le", "min"): [(r"c \le a; c \le b", r"c \le \min(a, b)")],
    ("le", "max"): [(r"c \le a", r"c \le \max(a, b)"), (r"c \le b", r"c \le \max(a, b)")],
    ("ge", "max"): [(r"a \le c; b \le c", r"\max(a, b) \le c")],
    ("ge", "min"): [(r"a \le c", r"\min(a, b) \le c"), (r"b \le c", r"\min(a, b) \le c")],
    ("ge", "sqrt"): [(r"0 \le c; 0 \le a; a \le c^2", r"\sqrt{a} \le c")],
    ("ge", "neg"): [(r"0 \le a", r"-a \le 0")],
    ("ge", "abs"): [(r"a \le c; -a \le c", r"|a| \le c")],
    ("ne", "mul"): [(r"a \ne 0; b \ne 0", r"ab \ne 0")],
    ("ne", "div"): [(r"a \ne 0; b \ne 0", r"a/b \ne 0")],
    ("ne", "pow"): [(r"a \ne 0", r"a^2 \ne 0")],
}


def side(context: Context, goal: Term) -> Fact | None:
    if known := context.lookup(goal):
        return known
    if goal in context.failures:
        return None
    context.failures.add(goal)  # also stops a goal from being reduced to itself
    try:
        context.spend(0.1)
        fact = _side(context, goal)
    except BaseException:
        context.failures.discard(goal)
        raise
    return fact and context.remember(fact)


def establish(context: Context, law: str, solve: Solver = side, /, **values: Term) -> Fact:
    """The law's conclusion at the given values, with its hypotheses proved."""
    rule = context.laws[law]
    return detach(rule.at(**values), len(rule.premises), lambda premise: solve(context, premise))


def continuing(goal: Term, solve: Solver) -> Solver:
    """The solver, for subgoals that the goal comes down to."""
    return lambda context, subgoal: solve(context, context.reducing(goal, subgoal))


def _side(context: Context, goal: Term) -> Fact | None:
    if not goal.free and (fact := _closed(goal)):
        return fact
    if head(goal) in ("le", "lt") and all(constant(each) is not None for each in operands(goal)):
        return None
    if is_compound(goal):
        return introduce(context, goal, side)
    match goal:
        case App("eq", (a, b)) if fact := congruence(context, a, b, side):
            return fact
        case App("eq", (a, b)) if a.type.name == "function" and (fact := _pointwise(context, a, b)):
            return fact
        case App("le", (a, b)) if a == b:
            return schema("", r"a \le a").at(a=a)
        case Bind("exists", None, Bind("forall") as bound) if _is_bound(bound):
            return backward(context, goal, side) or _by_convention(context, goal) or _by_limit(context, goal)
    return backward(context, goal, side) or _from_stronger(context, goal) or _arithmetic(context, goal)


@lru_cache(maxsize=1024)
def _closed(goal: Term) -> Fact | None:
    return kernel.decide(goal, theory="mixed")


def is_compound(goal: Term) -> bool:
    return head(goal) in ("and", "implies", "forall")


def introduce(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Prove a conjunction, an implication or a universal statement from its parts."""
    solve = continuing(goal, solve)
    if isinstance(goal, Bind):
        inside, variable = context.enter(goal.variable, goal.domain)
        if isinstance(image := goal.domain, Bind) and image.kind == "image" and image.domain:
            with suppress(StuckError):
                law = context.laws["all_of_image"].at(
                    S=image.domain, g=function_of(image), p=function_of(goal), y=variable
                )
                each = detach(detach(law, 1, partial(solve, context)), 1, inside.lookup)
                return kernel.generalize(variable, each, image)
        fact = solve(inside, open_body(goal, variable))
        return fact and kernel.generalize(variable, fact, goal.domain)
    first, second = operands(goal)
    if head(goal) == "implies":
        fact = solve(context.assume(first), second)
        return fact and kernel.discharge(first, fact)
    one = solve(context, first)
    other = one and solve(context, second)
    return conjoin(one, other) if one and other else None


def congruence(context: Context, left: Term, right: Term, solve: Solver) -> Fact | None:
    """`left = right`, where the two have one head and equal parts."""
    if left == right:
        return kernel.reflexive(left)

    def equal(inside: Context, a: Term, b: Term) -> Fact:
        return kernel.reflexive(a) if a == b else need(solve(inside, eq(a, b)) if a.type == b.type else None)

    with suppress(StuckError):
        match left, right:
            case App("apply"), App("apply") if spine(left)[0] != spine(right)[0]:
                return None
            case App(op, ours), App(same, theirs) if op == same and len(ours) == len(theirs):
                return kernel.congruent(op, [equal(context, a, b) for a, b in zip(ours, theirs, strict=True)])
            case Bind(kind, old), Bind(same, new) if kind == same and left.variable.type == right.variable.type:
                if old is None or new is None:
                    domains = need(None) if old is not new else None
                else:
                    domains = equal(context, old, new)
                inside, variable = context.enter(left.variable, old)
                bodies = equal(inside, open_body(left, variable), open_body(right, variable))
                return kernel.congruent_under(kind, variable, domains, bodies)
    return None


def _pointwise(context: Context, left: Term, right: Term) -> Fact | None:
    inside, variable = context.enter(Var("i", left.type.args[0]), None)
    values = side(inside, eq(call(left, variable), call(right, variable)))
    return values and kernel.congruent_under("lambda", variable, None, values)


def backward(context: Context, goal: Term, solve: Solver) -> Fact | None:
    """Apply a rule whose conclusion is the goal. `solve` gets the premises that continue it, `side` the others."""
    for rule in _backward_rules(context, goal):
        if instance := instance_for(rule, rule.conclusion, goal, context.facts):
            with suppress(StuckError):
                fact = detach(
                    instance,
                    len(rule.premises),
                    lambda premise: (solve if _continues(premise, goal) else side)(context, premise),
                )
                if fact.prop == goal:
                    return fact
    return None


def _continues(premise: Term, goal: Term) -> bool:
    """Whether the premise compares parts of the goal's two sides, unlike a condition on the sign of one."""
    while isinstance(premise, Bind):
        premise = premise.body
    if head(premise) not in ("le", "lt"):
        return False
    return operands(premise)[0] != ZERO or not isinstance(goal, App) or operands(goal)[0] == ZERO


def _backward_rules(context: Context, goal: Term) -> Iterator[Rule]:
    match goal:
        case App("not", (App("eq", (term, _)),)):
            yield from _reductions("ne", head(term))
        case App("le" | "lt", (small, term)):
            yield from _reductions("ge", head(small)) if goal.op == "le" and _has_binder(goal) else ()
            yield from _reductions(goal.op, head(term))
    yield from context.laws.with_role("backward")


def _has_binder(term: Term) -> bool:
    return any(isinstance(part, Bind) for part in subterms(term))


@cache
def _reductions(relation: str, operator: str) -> list[Rule]:
    return [schema(*row) for row in _REDUCTIONS.get((relation, operator), [])]


def _from_stronger(context: Context, goal: Term) -> Fact | None:
    """What is positive is neither 0 nor negative."""
    match goal:
        case App("not", (App("eq", (term, zero)),)) if term.type == REAL and constant(zero) == 0:
            rule = schema("0 < a", r"a \ne 0")
        case App("le", (zero, App("exp" | "pow") as term)) if constant(zero) == 0:
            rule = schema("0 < a", r"0 \le a")
        case App("le" | "lt", (zero, App("binom" | "factorial") as term)) if constant(zero) == 0:
            rule = schema(r"1 \le a", "0 < a" if goal.op == "lt" else r"0 \le a")
        case _:
            return None
    with suppress(StuckError):
        fact = detach(rule.at(a=term), 1, lambda premise: side(context, premise))
        return fact if fact.prop == goal else None
    return None


def _is_bound(universal: Bind) -> bool:
    """Whether this is the ∀ of ∃M ∀x: f(x) ≤ M, where x may be under a condition."""
    body = operands(universal.body)[1] if head(universal.body) == "implies" else universal.body
    return head(body) == "le" and operands(body)[1] == Bound(1, REAL) and not mentions(operands(body)[0], 1)


def _by_convention(context: Context, goal: Bind) -> Fact | None:
    """A supremum over a set is taken to exist."""
    if not context.session.conventions:
        return None
    inner = opened(goal)[1]
    if not isinstance(inner, Bind) or inner.domain is None or inner.domain.type.name != "set":
        return None
    variable, body = opened(inner)
    fact = kernel.bounded(bind("sup", variable, inner.domain, operands(body)[0]))
    return fact if fact.prop == goal else None


def _by_limit(context: Context, goal: Bind) -> Fact | None:
    """∃M ∀x: f(x) ≤ M, with an M that the condition on x, a hypothesis or a theorem suggests."""
    inner = opened(goal)[1]
    if not isinstance(inner, Bind):
        return None
    inside, variable = context.enter(inner.variable, inner.domain)
    body = open_body(inner, variable)
    if head(body) == "implies":
        inside, body = inside.assume(operands(body)[0]), operands(body)[1]
    value = operands(body)[0]
    limits = [operands(fact.prop)[1] for fact in reversed(inside.facts) if head(fact.prop) in ("le", "lt")]
    for rule in (*map(inside.rule, inside.facts), *context.laws.with_role("step")):
        if head(rule.conclusion) == "le" and (instance := instance_for(rule, operands(rule.conclusion)[0], value)):
            with suppress(StuckError):
                bound = inside.remember(detach(instance, len(rule.premises), lambda premise: side(inside, premise)))
                limits.insert(0, operands(bound.prop)[1])
    for limit in dict.fromkeys([*limits, ZERO, ONE]):
        if variable not in limit.free and (fact := side(context, open_body(goal, limit))):
            return by_witness(goal, limit, fact)
    return None


def _arithmetic(context: Context, goal: Term) -> Fact | None:
    grounding = Grounding(context, goal)
    for _ in range(3):
        if not grounding.grow():
            break
    if is_adrift(goal, grounding.facts):
        return None
    context.spend(1 + len(grounding.facts) / 20)
    if fact := decide(goal, grounding.facts):
        return fact
    if not is_nonlinear(goal):
        return None
    context.spend(2)
    return decide(goal, grounding.facts, "mixed", work=20_000)


def is_nonlinear(term: Term) -> bool:
    return any(
        head(t) in ("pow", "sqrt")
        or (head(t) == "mul" and all(constant(arg) is None for arg in operands(t)))
        or (head(t) == "div" and constant(operands(t)[1]) is None)
        for t in subterms(term)
        if not t.loose
    )


def ring(context: Context, left: Term, right: Term) -> Fact:
    """`left = right` as rational functions, with each divisor shown not to be 0."""
    if left == right:
        return kernel.reflexive(left)
    fact = kernel.field(left, right)
    for condition in sorted(fact.hyps, key=rank):
        fact = cut(fact, need(side(context, condition)))
    return fact
