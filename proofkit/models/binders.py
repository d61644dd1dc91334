"""Compile the binders: sums, expectations, sets, functions, and the quantifiers and suprema."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from proofkit.errors import TermError
from proofkit.models import reals
from proofkit.models.domains import distinct, equality
from proofkit.models.enclosed import is_continuous
from proofkit.models.exchange import histograms, sample_indices
from proofkit.models.instances import Code, Compile, Env, Instances, instances_of, outcomes
from proofkit.models.long_sums import long_sum
from proofkit.models.reals import Real
from proofkit.models.truth import Truth, Undecided, Undefined, certain
from proofkit.models.values import MAX_MEMBERS, Finite, Generic, Listed, Range, Value
from proofkit.terms import BOOL, Bind, Term, Type, parts

__all__ = ["Code", "Env", "compile_binder", "cost", "settled"]


def cost(term: Term) -> int:
    """The work of one evaluation, without the bodies of binders, which are charged as they run."""
    return 1 + sum(map(cost, parts(term)[: -1 if isinstance(term, Bind) else None]))


def settled(code: Code, type_: Type) -> Code:
    """An unknown truth value must not be stored or compared as if it were a value."""
    return (lambda env: certain(code(env))) if type_ == BOOL else code


def compile_binder(term: Bind, compile_: Compile, report: bool) -> Code:
    if term.kind == "choice":
        raise TermError("the numeric checker does not evaluate `choice`")
    work = cost(term.body) + 1
    if term.kind in ("forall", "exists"):
        body = compile_(term.body, report)
        code: Code = partial(_quantify, term.kind == "exists", instances_of(term, compile_), body, work)
    else:
        body = settled(compile_(term.body, False), term.body.type)
        if term.domain is None:
            return partial(_function, body, work)
        if term.kind == "sup":
            test = compile_(term.domain, False) if term.domain.type.name == "function" else None
            code = partial(_supremum, instances_of(term, compile_), test, body, work)
        elif term.kind == "sum":
            compiled = cache(lambda part: body if part is term.body else compile_(part, False))
            code = partial(_sum, term, compiled, compile_(term.domain, False), body, work)
        else:
            code = partial(_OVER_DOMAIN[term.kind], term, compile_(term.domain, False), body, work)
            if term.kind == "expect" and term.variable.type.name == "function":
                indices = sample_indices(term)
                if indices is not None:
                    codes = compile_(indices, False), compile_(term.domain, False)
                    code = partial(_over_sample, code, *codes, body, work)
    return code if term.loose or report else _remembered(code)


def _remembered(code: Code) -> Code:
    """For a term that no enclosing binder affects, such as the inner expectation of a variance."""
    return lambda env: env[0].remember(code, lambda: code(env))


def _function(body: Code, work: int, env: Env) -> Value:
    def call(x: Value) -> Value:
        env[0].spend(work)
        return body((*env, x))

    return call


def _members(domain: Code, work: int, env: Env) -> Iterable[Value]:
    members = domain(env).members()
    env[0].spend(work * len(members))
    return members  # type: ignore[no-any-return]


def _sum(term: Bind, compiled: Callable[[Term], Code], domain: Code, body: Code, work: int, env: Env) -> Real:
    indices = domain(env)
    if type(indices) is Range and indices.high - indices.low >= MAX_MEMBERS and is_continuous(term.body):
        return long_sum(term.body, compiled, env, indices.low, indices.high, work)
    members = indices.members()
    env[0].spend(work * len(members))
    return sum([body((*env, x)) for x in members])


def _product(term: Bind, domain: Code, body: Code, work: int, env: Env) -> Real:
    result: Real = 1
    for x in _members(domain, work, env):
        result = result * body((*env, x))
    return result


def _expectation(term: Bind, domain: Code, body: Code, work: int, env: Env) -> Real:
    law, model = domain(env), env[0]
    if type(law) is Finite:
        model.spend(work * len(law.outcomes))
        return sum([body((*env, x)) * weight for x, weight in zip(law.outcomes, law.weights, strict=True)])
    total: Real = 0
    for x, branching in outcomes(model, law):
        model.spend(work)
        value = body((*env, x))  # first: the weight depends on what the body reads
        total = total + value * branching.weight
    return total


def _over_sample(in_full: Code, indices: Code, domain: Code, body: Code, work: int, env: Env) -> Real:
    """An expectation over a sample whose order does not matter."""
    try:
        places, product = indices(env).members(), domain(env)
        law = product.laws(places[-1]) if len(places) > 2 else None
    except Undefined:  # the body may never get as far as this
        law = None
    if type(law) is not Finite:
        return in_full(env)
    product.read(places[-1])
    total: Real = 0
    for sample, weight in histograms(env[0], law, places):
        env[0].spend(work)
        total = total + body((*env, sample)) * weight
    return total


def _vector(term: Bind, domain: Code, body: Code, work: int, env: Env) -> Value:
    members = _members(domain, work, env)
    entries = [(x, body((*env, x))) for x in members]  # all at once, so that an undefined entry is noticed
    same = equality(env[0], term.variable.type)
    by_index = dict(entries) if type(members) is range else None

    def entry(x: Value) -> Real:
        if by_index is not None and type(x) is int:
            return by_index.get(x, 0)
        env[0].spend(len(entries))
        return next((value for member, value in entries if certain(same(x, member))), 0)

    return entry


def _filter(term: Bind, domain: Code, body: Code, work: int, env: Env) -> Listed:
    members = [x for x in _members(domain, work, env) if body((*env, x))]
    return Listed(members, equality(env[0], term.variable.type))


def _image(term: Bind, domain: Code, body: Code, work: int, env: Env) -> Listed:
    return distinct(env[0], term.body.type, [body((*env, x)) for x in _members(domain, work, env)])


_OVER_DOMAIN: dict[str, Callable[[Bind, Code, Code, int, Env], Value]] = {
    "prod": _product,
    "expect": _expectation,
    "vector": _vector,
    "filter": _filter,
    "image": _image,
}


def _quantify(decisive: bool, make: Callable[[Env], Instances], body: Code, work: int, env: Env) -> Truth:
    """∃ if `decisive` is True, and ∀ if it is False. One decisive instance is enough, however it was found."""
    model, instances = env[0], make(env)
    outer, sampled = model.sampled, False
    result: Truth = not decisive
    undecided = False
    with instances:
        for x in instances:
            model.spend(work)
            model.sampled = outer
            try:
                truth = body((*env, x))
            except Undecided:
                truth = None
                undecided |= x is not instances.generic
            if truth is decisive:
                return bool(decisive)
            sampled |= model.sampled
            if truth is None and x is instances.generic:
                instances.give_up()
            elif truth is None:
                result = None
    model.sampled = outer or sampled or not instances.complete
    if not instances.complete:
        return not decisive
    if undecided:
        raise Undecided
    return result


def _supremum(make: Callable[[Env], Instances], predicate: Code | None, body: Code, work: int, env: Env) -> Real:
    model, instances = env[0], make(env)
    admits = predicate(env) if predicate else None
    best = None
    for x in instances:
        model.spend(work)
        try:
            if admits is None or certain(admits(x)):
                value = body((*env, x))
                if type(value) is Generic:
                    raise Undecided
                best = value if best is None else reals.maximum(best, value)
        except Undecided:
            if x is not instances.generic:
                raise
            instances.give_up()
    model.sampled |= not instances.complete
    if best is None:
        raise Undefined if instances.complete else Undecided
    return best
