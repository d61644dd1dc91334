"""Which of the things that a document has said may bear on a step, from the least to the most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from proofkit.documents.unaided.knowledge import Fact
from proofkit.informal import Expr, spell
from proofkit.informal.rewriting import instance, rules_of, unfolded

_MOST_RULES = 5
_MOST_ROUNDS = 3
_WIDTH = 3  # of the search for several equations that fit together
_MOST_HYPOTHESES = 3
_POOL = 12
_MOST_INSTANCES = 16
_RECENT = 30  # relations that are considered as hypotheses


class Plan(NamedTuple):
    tree: Expr  # the step, after the rewriting
    rewriting: tuple[Fact, ...] = ()  # in the order in which they are applied
    hypotheses: tuple[Fact, ...] = ()

    @property
    def has_value(self) -> bool:
        """Whether it puts a number in the place of a letter."""
        return any(fact.is_value and fact.rule and not fact.rule.value.letters for fact in self.rewriting)


def atoms(tree: Expr) -> set[Expr | str]:
    """The unknowns of a formula. One that holds a bound variable is given by its key, since it stands for many."""
    return set(_occurrences(tree, frozenset()))


def _occurrences(tree: Expr, bound: frozenset[str]) -> Iterator[Expr | str]:
    if tree.kind == "symbol":
        if not (tree.key in ("e", r"\pi", "I") or (tree.text in bound and not tree.args)):
            yield tree.key if tree.letters & bound or any(part.kind != "symbol" for part in _arguments(tree)) else tree
        return
    inside = bound | tree.args[0].letters if tree.kind in ("bind", "mean", "variance") else bound
    parts = tree.args[-1:] if tree.kind in ("mean", "variance", "bind", "derivative") else tree.args
    for part in parts:
        yield from _occurrences(part, inside)


def _arguments(symbol: Expr) -> list[Expr]:
    return [part for slot in symbol.args if slot.kind == "call" for part in slot.args]


def ranges(trees: Sequence[Expr], facts: Sequence[Fact]) -> list[Fact]:
    """The ranges of the symbols. What is said of `\\eta_t` is said of `\\eta_s` too."""
    symbols = list(dict.fromkeys(part for tree in trees for part in tree.walk() if part.kind == "symbol"))
    found: dict[Expr, Fact] = {}
    for fact in facts:
        subject = fact.subject
        if subject is None or fact.is_declaration:
            continue
        is_family = all(slot.kind != "call" and all(index.is_letter for index in slot.args) for slot in subject.args)
        for symbol in symbols:
            if symbol == subject or (is_family and symbol.key == subject.key):
                tree = fact.tree.having(*(symbol if side == subject else side for side in fact.tree.args))
                found.setdefault(tree, _instance(fact, tree))
    return list(found.values())


def _instance(fact: Fact, tree: Expr) -> Fact:
    return fact if tree == fact.tree else replace(fact, tree=tree, text=spell(tree), general=fact.text)


def rewritings(tree: Expr, facts: Sequence[Fact]) -> Iterator[Plan]:
    """Each equation alone, then all together, and then with those that apply to the result."""
    equations = [fact for fact in facts if fact.tree.kind == "relation" and fact.tree.text in ("=", ":=", "=:")]
    singles = list(islice(_applications(Plan(tree), equations), 2 * _MOST_RULES))
    singles.sort(key=lambda plan: (len(loose_ends(plan.tree)), not plan.rewriting[0].is_sure))
    seen = {tree}
    several = [_exhausted(Plan(tree), [fact for fact in equations if fact.rule and keep(fact)]) for keep in _CHOICES]
    for plan in chain(singles, *several, _descent(singles[:_WIDTH], equations)):
        if plan.tree not in seen:
            seen.add(plan.tree)
            yield plan


_CHOICES = (lambda fact: fact.is_sure, lambda fact: not fact.is_stale, lambda fact: True)


def loose_ends(tree: Expr) -> set[Expr | str]:
    """The unknowns that stand only once. An equation with one is no identity."""
    sides = [_occurrences(side, frozenset()) for side in tree.args] if tree.kind == "relation" else []
    return {atom for atom, count in Counter(chain(*sides)).items() if count == 1}


def _descent(starts: Sequence[Plan], equations: Sequence[Fact]) -> Iterator[Plan]:
    """Go on rewriting the plans that leave the fewest loose ends."""
    for _ in range(_MOST_ROUNDS):
        found = [plan for start in starts for plan in islice(_applications(start, equations), 2 * _MOST_RULES)]
        found = list({plan.tree: plan for plan in reversed(found)}.values())[::-1]
        found.sort(key=lambda plan: len(loose_ends(plan.tree)))
        starts = found[:_WIDTH]
        yield from found[: 2 * _WIDTH]


def _applications(plan: Plan, equations: Sequence[Fact]) -> Iterator[Plan]:
    for fact in equations:
        if fact not in plan.rewriting and (rewritten := _applied(plan, fact)):
            yield rewritten


def replayed(tree: Expr, equations: Sequence[Fact]) -> Plan:
    plan = Plan(tree)
    for equation in equations:
        plan = _applied(plan, equation) or plan
    return plan


def _applied(plan: Plan, fact: Fact) -> Plan | None:
    for rule in rules_of(fact.tree):
        if (tree := unfolded(plan.tree, rule)) is not plan.tree:
            return Plan(tree, (*plan.rewriting, fact))
    return None


def _exhausted(plan: Plan, definitions: Sequence[Fact]) -> Iterator[Plan]:
    """The latest definition of each symbol in the step, then of each symbol that this brings in, and so on."""
    done: set[Expr] = set()
    for _ in range(_MOST_ROUNDS):
        start = plan
        for fact in definitions:
            rule = fact.rule
            is_due = rule and rule.pattern not in done and unfolded(start.tree, rule) is not start.tree
            if rule and is_due and len(plan.rewriting) < 2 * _MOST_RULES and (rewritten := _applied(plan, fact)):
                plan = rewritten
                done.add(rule.pattern)
        if plan is start:
            return
        yield plan


def assumings(plan: Plan, facts: Sequence[Fact]) -> Iterator[Plan]:
    """Small groups of relations that account for the step's loose ends, and have none of their own."""
    tree, own = plan.tree, atoms(plan.tree)
    candidates = [fact for fact in facts if not fact.subject and fact not in plan.rewriting and fact.tree.letters]
    related = [_rewritten(fact, plan) for fact in candidates if fact.tree.letters & tree.letters][:_RECENT]
    pool = [each for fact in related for each in (fact, *islice(_instances(fact, tree), 3))]
    pool = list({fact.tree: fact for fact in reversed(pool) if fact.tree != tree}.values())[::-1]
    spoken = {fact: frozenset(_as_in(atom, own) for atom in atoms(fact.tree)) for fact in pool}
    pool = [fact for fact in pool if spoken[fact] & own]
    pool = sorted(pool, key=lambda fact: len(spoken[fact] - own))[:_POOL]
    pool += _definitions_of({atom for fact in pool for atom in spoken[fact]} - own, candidates, spoken)
    ends = loose_ends(tree)
    ranked = []
    for group in chain.from_iterable(combinations(pool, size) for size in range(1, _MOST_HYPOTHESES + 1)):
        counts = Counter(chain.from_iterable(spoken[fact] for fact in group))
        foreign = [count for atom, count in counts.items() if atom not in own]
        missed = len(ends - counts.keys())
        if 1 not in foreign and missed <= (tree.text != "="):
            ranked.append((missed + len(group) + len(foreign) / 2, -len(counts.keys() & own), group))
    for *_, group in sorted(ranked, key=lambda entry: entry[:2]):
        defining = [fact for fact in group if len(group) > 1 and fact.rule and fact.rule.pattern not in own]
        rest = tuple(fact for fact in group if fact not in defining)
        yield Plan(tree, (*plan.rewriting, *defining), rest) if rest else plan._replace(hypotheses=group)


def _as_in(atom: Expr | str, own: set[Expr | str]) -> Expr | str:
    """What is said of x_s bears on a sum of the x_s."""
    return atom.key if isinstance(atom, Expr) and atom not in own and atom.key in own else atom


def _definitions_of(
    unknowns: set[Expr | str], facts: Sequence[Fact], spoken: dict[Fact, frozenset[Expr | str]]
) -> list[Fact]:
    """Those that a hypothesis needs, though they share no letter with the step."""
    found = [fact for fact in facts if fact.rule and fact.rule.pattern in unknowns and fact not in spoken][:3]
    spoken.update({fact: frozenset(atoms(fact.tree)) for fact in found})
    return found


def _rewritten(fact: Fact, plan: Plan) -> Fact:
    """The reader rewrites hypotheses too, so they are compared with the step as they will then be."""
    own = replayed(fact.tree, plan.rewriting)
    return replace(fact, tree=own.tree) if own.rewriting else fact


def _instances(fact: Fact, tree: Expr) -> Iterator[Fact]:
    """The fact at other points: the letters that it has as arguments or indices become those of the step."""
    own = atoms(tree)
    options: dict[str, dict[Expr, None]] = {}
    symbols = [part for part in tree.walk() if part.kind == "symbol" and part.args]
    for general in (part for part in fact.tree.walk() if part.kind == "symbol" and part.args):
        for particular in (part for part in symbols if part.key == general.key):
            for formal, actual in zip(_items(general), _items(particular), strict=False):
                is_shifted = formal.kind == actual.kind == "add" and formal.args[1:] == actual.args[1:]
                formal, actual = (formal.args[0], actual.args[0]) if is_shifted else (formal, actual)
                if formal.is_letter and formal.text in fact.tree.letters and "*" not in formal.text:
                    options.setdefault(formal.text, {})[actual] = None
    for chosen in islice(product(*options.values()), _MOST_INSTANCES) if options else ():
        is_distinct = len(set(chosen)) == len(chosen)
        other = instance(fact.tree, dict(zip(options, chosen, strict=True))) if is_distinct else None
        if other and other != fact.tree and len(atoms(other) - own) < len(atoms(fact.tree) - own):
            yield replace(_instance(fact, other), is_given=False)


def _items(symbol: Expr) -> list[Expr]:
    return [item for slot in symbol.args if slot.kind != "hidden" for item in slot.args]
