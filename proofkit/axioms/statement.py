"""Statements written in the users' notation, and the closed propositions that they stand for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from proofkit.notation import Reading, Scope
from proofkit.terms import Bind, Term, subterms
from proofkit.terms.build import TRUE, closure, conjunction, conjuncts, free_variables

# How the tactics use a statement unasked. One with no role is used only where it is named.
#   simplify   an equation that rewrites its left side to its right in every normal form
#   fact       is stated about every term that looks like the first one in its conclusion
#   backward   reduces a goal that looks like its conclusion to its hypotheses
#   step       is tried as a step of a chain, from either side
Role = Literal["simplify", "fact", "backward", "step"]


@dataclass(frozen=True, kw_only=True)
class Statement:
    """Hypotheses, definitions and a claim, in LaTeX. Every symbol in them is universal."""

    name: str
    claim: str
    assume: tuple[str, ...] = ()
    let: tuple[str, ...] = ()
    role: Role | None = None
    about: str = ""
    title: str = ""  # what is printed beside a step that uses it; nothing is, if this is empty

    @cached_property
    def reading(self) -> Reading:
        return Scope().read(self.assume, self.let, [self.claim])

    @cached_property
    def conclusion(self) -> Term:
        return self.reading.scope.unfold(conjunction(self.reading.formulas[0]))

    @cached_property
    def premises(self) -> tuple[Term, ...]:
        """The hypotheses, with the convention that a class is not empty if a supremum is taken over it."""
        stated = stated_premises(self.reading)
        binders = [t for prop in (*stated, self.conclusion) for t in subterms(prop) if isinstance(t, Bind)]
        ranged = {binder.domain for binder in binders if binder.kind == "sup"}
        inhabited = [prop for prop in self.reading.inhabited if isinstance(prop, Bind) and prop.domain in ranged]
        return tuple(dict.fromkeys([*stated, *inhabited]))

    @cached_property
    def prop(self) -> Term:
        return closure(free_variables([*self.premises, self.conclusion]), self.premises, self.conclusion)

    @property
    def hypotheses(self) -> tuple[str, ...]:
        return tuple(assumption.latex for assumption in self.reading.assumptions)

    @property
    def statement(self) -> str:
        return self.reading.scope.latex(conjunction(self.reading.formulas[0]))


def stated_premises(reading: Reading) -> list[Term]:
    """What the reading's assumptions say, one proposition each, with definitions unfolded."""
    props = [*(prop for assumption in reading.assumptions for prop in assumption.props), *reading.implicit]
    return [part for prop in props for part in conjuncts(reading.scope.unfold(prop)) if part != TRUE]
