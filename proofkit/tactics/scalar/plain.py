"""One small question to z3, with no samples and no normal form. Most everyday steps and side conditions end here."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from proofkit import kernel
from proofkit.kernel import Fact
from proofkit.tactics.asking import decide
from proofkit.tactics.rules import Laws, MissingLawError
from proofkit.tactics.scalar.inference import weakened
from proofkit.tactics.scalar.lemmas import connected, separate
from proofkit.tactics.scalar.problem import law_instance
from proofkit.tactics.scalar.ratios import is_algebraic, nested_atoms
from proofkit.tactics.scalar.signs import is_linear
from proofkit.terms import BOOL, REAL, Bind, Term, parts, subterms
from proofkit.terms.build import ZERO, head

_WORK = 5000
_MOST_ATOMS = 3
_TOLD = {"exp": ("exp_positive", "exp_tangent"), "log": ("log_tangent",)}


@lru_cache(maxsize=1024)
def is_plain(prop: Term) -> bool:
    """Whether it speaks of numbers alone."""
    return all(term.type in (REAL, BOOL) and not isinstance(term, Bind) for term in subterms(prop))


def plainly(goal: Term, facts: Sequence[Fact], laws: Laws) -> Fact | None:
    if not goal.free:
        return _between_constants(goal)
    if not is_plain(goal):
        return None
    known = connected([fact for fact in facts if is_plain(fact.prop)], goal)
    if is_linear(goal) and (fact := decide(goal, known)):
        return fact
    if all(map(is_linear, (goal, *(fact.prop for fact in known)))):
        return None
    known = [fact for fact in known if is_algebraic(fact.prop)]
    with suppress(MissingLawError):
        return decide(goal, [*known, *_tangents(goal, laws)], "real", _WORK)
    return None


def _between_constants(goal: Term) -> Fact | None:
    if head(goal) == "not" and parts(parts(goal)[0])[1:] == (ZERO,) and head(parts(goal)[0]) == "eq":
        number = parts(parts(goal)[0])[0]
        sign = separate(ZERO, number, precisions=(64,)) or separate(number, ZERO, precisions=(64,))
        return sign and kernel.decide(goal, [sign])
    fact = separate(parts(goal)[0], parts(goal)[1], precisions=(64,)) if head(goal) in ("le", "lt") else None
    return fact and weakened(fact, head(goal) == "lt")


def _tangents(goal: Term, laws: Laws) -> Iterator[Fact]:
    atoms = [atom for atom in nested_atoms(goal) if head(atom) in _TOLD]
    for atom in atoms if len(atoms) <= _MOST_ATOMS else ():
        yield from (law_instance(laws[name], (("x", parts(atom)[0]),)) for name in _TOLD[head(atom)])
