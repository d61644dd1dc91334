"""One form for a nest of sums, whatever the order of summation, the place of its factors and the shift of an index.

The normal form keeps the order in which sums over one domain were written. Here every Σ of a nest
is brought to the front, and they are put in the order that makes the summand least. A sum of entries
k + 1 becomes one of entries k, so that what telescopes cancels.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, permutations

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.context import Context
from proofkit.tactics.derived import equalities, function_of, need, right
from proofkit.tactics.normal import normalize, same
from proofkit.tactics.polynomial import expand, monomial_term, rank, term_of, without
from proofkit.tactics.rules import StuckError
from proofkit.tactics.side import establish, ring
from proofkit.terms import REAL, App, Bind, Num, Term, Var, bind, open_body, opened, substitute, subterms
from proofkit.terms.build import ONE, ZERO, add, contains, head, mul, operands, sub
from proofkit.terms.constants import constant

_MOST_INDICES = 5


def has_twins(term: Term) -> bool:
    """Whether two sums in a normal form have the same symbols, so that they may be one sum written two ways."""
    sums = {part for part in subterms(term) if isinstance(part, Bind) and part.kind == "sum"}
    alike = Counter(total.free for total in sums)
    rewritable = (
        total for total in sums if is_nest(total) or _shift(total) or _runs_back(total) or _starts_early(total)
    )
    return any(alike[total.free] > 1 for total in rewritable)


def has_runs(term: Term) -> bool:
    """Whether it has sums of one symbol's entries over different ranges, or at places moved by a symbol."""
    sums = {part for part in subterms(term) if isinstance(part, Bind) and part.kind == "sum" and not part.loose}
    runs = [
        (total.domain, _offset(total), {v for v in total.free if v.type != REAL})
        for total in sums
        if _over_range(total)
    ]
    return any(one[2] and one[2] == other[2] and one[:2] != other[:2] for one, other in combinations(runs, 2))


def joined(context: Context, term: Term) -> Iterator[Fact]:
    """Each sum with its offset moved into its limits, and the sums of like terms cut where another begins."""
    sums: list[Bind] = []
    for total in dict.fromkeys(part for part in subterms(term) if isinstance(part, Bind) and not part.loose):
        if total.kind == "sum" and _over_range(total):
            with suppress(StuckError):
                if (c := _offset(total)) != ZERO:
                    (k, body), (a, b) = opened(total), operands(total.domain or total)
                    f = bind("lambda", k, None, substitute(body, {k: sub(k, c)}))
                    fact = establish(context, "sum_moved", a=a, b=b, c=c, f=f)
                    yield (fact := kernel.apply(normalize(context, fact.prop), fact))
                    sums += [part for part in subterms(fact.prop) if head(part) == "sum" and isinstance(part, Bind)]
                sums.append(total)
    for whole, part in permutations(dict.fromkeys(each for each in sums if _over_range(each) and not each.loose), 2):
        (a, b), (c, d) = operands(whole.domain or whole), operands(part.domain or part)
        with suppress(StuckError):
            if whole.body == part.body and (a == c or b == d):
                m = add(d, ONE) if a == c else c
                fact = establish(context, "sum_in_two", a=a, m=m, n=b, f=function_of(whole))
                yield kernel.apply(normalize(context, fact.prop), fact)


def _offset(total: Bind) -> Term:
    """c, if each entry that the sum reads is at its index plus c, where c has a symbol."""
    k, body = opened(total)
    read = (operands(term)[1] for term in subterms(body) if head(term) == "apply" and not term.loose)
    offsets = {term_of(expand(sub(i, k))) for i in read if k in i.free and head(i) != "apply" and i.type == k.type}
    return c if len(offsets) == 1 and (c := offsets.pop()).free and k not in c.free else ZERO


def is_nest(term: Term) -> bool:
    """Whether it is a sum in which some domain is summed over twice."""
    if not isinstance(term, Bind) or term.kind != "sum":
        return False
    domains = [part.domain for part in subterms(term) if isinstance(part, Bind) and part.kind == "sum"]
    return len(set(domains)) < len(domains)


def reordered(context: Context, term: Term) -> Fact:
    """`term = normal form`, in which each nest is in its one order."""
    normal = normalize(context, term)
    for change in (_forwards, _unshifted, _from_one, _in_order):
        changed = _throughout(context, right(normal), change)
        normal = equalities(normal, changed, normalize(context, right(changed)))
    return normal


def _shift(total: Bind) -> int:
    """1 if each entry that the sum reads is ahead of its index, −1 if each is behind, and otherwise 0."""
    if not _over_range(total):
        return 0
    k, body = opened(total)
    read = (operands(term)[1] for term in subterms(body) if head(term) == "apply")
    offsets = [
        constant(term_of(expand(sub(i, k)))) or 0
        for i in read
        if k in i.free and head(i) != "apply" and i.type == k.type
    ]
    return 0 if not offsets else 1 if min(offsets) >= 1 else -1 if max(offsets) <= -1 else 0


def _runs_back(total: Bind) -> bool:
    k, body = opened(total)
    read = [operands(term)[1] for term in subterms(body) if head(term) == "apply" and k in operands(term)[1].free]
    return _over_range(total) and {i.type == k.type and expand(i).get(((k, 1),)) for i in read} == {-1}


def _starts_early(total: Bind) -> bool:
    return _over_range(total) and operands(total.domain or total)[0] == ZERO


def _over_range(total: Bind) -> bool:
    return head(total.domain or total) == "range"


def _forwards(context: Context, total: Bind) -> Fact:
    if not _runs_back(total):
        raise StuckError
    a, b = operands(total.domain or total)
    return establish(context, "sum_reversed", a=a, b=b, f=function_of(total))


def _from_one(context: Context, total: Bind) -> Fact:
    if not _starts_early(total):
        raise StuckError
    return establish(context, "sum_first", a=ZERO, b=operands(total.domain or total)[1], f=function_of(total))


def _unshifted(context: Context, total: Bind) -> Fact:
    if not (shift := _shift(total)):
        raise StuckError
    (k, body), (a, b) = opened(total), operands(total.domain or total)
    f = bind("lambda", k, None, substitute(body, {k: sub(k, Num(shift))}))
    fact = establish(context, "sum_ahead" if shift > 0 else "sum_behind", a=a, b=b, f=f)
    return equalities(need(same(context, total, kernel.sides(fact)[0])), fact)


def _in_order(context: Context, total: Bind) -> Fact:
    if not is_nest(total):
        raise StuckError
    flat = _flattened(context, total, _MOST_INDICES)
    return equalities(flat, _sorted(context, right(flat), _best_order(context, right(flat))))


def _throughout(context: Context, term: Term, change: Callable[[Context, Bind], Fact]) -> Fact:
    """Change the outermost sums that can be changed."""
    if not contains(term, "sum"):
        return kernel.reflexive(term)
    if isinstance(term, App):
        return kernel.congruent(term.op, [_throughout(context, arg, change) for arg in term.args])
    if not isinstance(term, Bind) or term.kind == "choice":
        return kernel.reflexive(term)
    with suppress(StuckError):
        if term.kind == "sum":
            return change(context, term)
    inside, variable = context.enter(term.variable, term.domain)
    return _under(term, variable, _throughout(inside, open_body(term, variable), change))


def _under(binder: Bind, variable: Var, bodies: Fact) -> Fact:
    domains = None if binder.domain is None else kernel.reflexive(binder.domain)
    return kernel.congruent_under(binder.kind, variable, domains, bodies)


def _flattened(context: Context, product: Term, room: int) -> Fact:
    """`product = Σ … Σ of a product with no sum among its factors`"""
    if not (expanded := expand(product)):
        return kernel.reflexive(product)
    (monomial, number), *others = expanded.items()
    inner = next((atom for atom, power in monomial if power > 0 and head(atom) == "sum"), None)
    if not isinstance(inner, Bind) or inner.domain is None:
        return kernel.reflexive(product)
    if others or not room:
        raise StuckError
    context.spend(0.5)
    c = monomial_term(without(monomial, (inner, 1)), number)
    scaled = establish(context, "sum_scale", c=c, f=function_of(inner), S=inner.domain)
    inside, variable = context.enter(inner.variable, inner.domain)
    rest = _flattened(inside, mul(c, open_body(inner, variable)), room - 1)
    return equalities(ring(context, product, right(scaled)), kernel.symmetric(scaled), _under(inner, variable, rest))


def _best_order(context: Context, nest: Term) -> list[int]:
    """For each place, the present place of the sum that belongs there."""
    indices, domains = list[Var](), list[Term]()
    while isinstance(nest, Bind) and nest.kind == "sum" and nest.domain is not None:
        if not nest.domain.free.isdisjoint(indices):
            raise StuckError
        domains.append(nest.domain)
        index, nest = opened(nest)
        indices.append(index)
    factors = next(iter(expand(nest)), ())
    least = sorted(map(rank, domains))

    def key(order: tuple[int, ...]) -> list[tuple[tuple[object, ...], int]]:
        context.spend(0.05)
        names = {indices[old]: Var(f"index {new}", indices[old].type) for new, old in enumerate(order)}
        return sorted((rank(substitute(atom, names)), power) for atom, power in factors)

    orders = (order for order in permutations(range(len(indices))) if [rank(domains[k]) for k in order] == least)
    return list(min(orders, key=key))


def _sorted(context: Context, nest: Term, order: list[int]) -> Fact:
    if len(order) < 2 or not isinstance(nest, Bind):
        return kernel.reflexive(nest)
    raised = _raised(context, nest, order[0])
    outer = _as_sum(right(raised))
    inside, variable = context.enter(outer.variable, outer.domain)
    rest = [place - (place > order[0]) for place in order[1:]]
    return equalities(raised, _under(outer, variable, _sorted(inside, open_body(outer, variable), rest)))


def _raised(context: Context, nest: Bind, place: int) -> Fact:
    """The nest with the sum at this place outermost."""
    if not place:
        return kernel.reflexive(nest)
    context.spend(0.5)
    inside, x = context.enter(nest.variable, nest.domain)
    below = _raised(inside, _as_sum(open_body(nest, x)), place - 1)
    second = _as_sum(right(below))
    domains = {"S": nest.domain or nest, "T": second.domain or nest}
    swap = establish(context, "sum_swap", f=bind("lambda", x, None, function_of(second)), **domains)
    return equalities(_under(nest, x, below), swap)


def _as_sum(term: Term) -> Bind:
    if not isinstance(term, Bind):
        raise StuckError
    return term
