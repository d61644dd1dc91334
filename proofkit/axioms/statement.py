"""Statements written in the users' notation, and the closed propositions that they stand for."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from proofkit.notation import Reading, Scope
from proofkit.terms import App, Bind, Term, Var, app, bind, opened, subterms
from proofkit.terms.build import TRUE, closure, conjunction, conjuncts, free_variables, linked

# How the tactics use a statement unasked. One with no role is used only where it is named.
#   simplify   an equation that rewrites its left side to its right in every normal form
#   fact       is stated about every term that looks like the first one in its conclusion
#   backward   reduces a goal that looks like its conclusion to its hypotheses
#   step       is tried as a step of a chain, from either side
Role = Literal["simplify", "fact", "backward", "step"]


@dataclass(frozen=True, kw_only=True)
class Statement:
    """Hypotheses, definitions and a claim, in LaTeX. Every symbol that is free in their terms is universal."""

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
        """The hypotheses, and the conventions: a class with a supremum is not empty, and what is read is sampled."""
        stated = stated_premises(self.reading)
        binders = [t for prop in (*stated, self.conclusion) for t in subterms(prop) if isinstance(t, Bind)]
        ranged = {binder.domain for binder in binders if binder.kind == "sup"}
        inhabited = [prop for prop in self.reading.inhabited if isinstance(prop, Bind) and prop.domain in ranged]
        return tuple(dict.fromkeys([*stated, *inhabited, *sampled_indices(conjunction([*stated, self.conclusion]))]))

    @cached_property
    def prop(self) -> Term:
        return closure(free_variables([*self.premises, self.conclusion]), self.premises, self.conclusion)

    @property
    def hypotheses(self) -> tuple[str, ...]:
        return tuple(assumption.latex for assumption in self.reading.assumptions)

    @property
    def statement(self) -> str:
        return self.reading.scope.latex(linked(self.reading.formulas[0]))


def stated_premises(reading: Reading) -> list[Term]:
    """What the reading's assumptions say, one proposition each, with definitions unfolded."""
    props = [*(prop for assumption in reading.assumptions for prop in assumption.props), *reading.implicit]
    return [part for prop in props for part in conjuncts(reading.scope.unfold(prop)) if part != TRUE]


def sampled_indices(term: Term, samples: frozenset[Var] = frozenset()) -> list[Term]:
    """That each entry of a sample which an expectation in the term reads is sampled.

    This is true of every index. It is assumed only of the finitely many that a statement mentions,
    since an expectation that reads infinitely many entries need not exist.
    """
    match term:
        case App(op, args):
            own = [app("sampled", args[1])] if op == "apply" and args[0] in samples else []
            return list(dict.fromkeys([*own, *(prop for arg in args for prop in sampled_indices(arg, samples))]))
        case Bind(kind, domain, _):
            variable, body = opened(term)
            drawn = kind == "expect" and isinstance(domain, App) and domain.op == "product"
            found = [] if domain is None else sampled_indices(domain, samples)
            for prop in sampled_indices(body, samples | {variable} if drawn else samples):
                if variable not in prop.free:
                    found.append(prop)
                elif domain is not None and domain.type.name == "set":
                    found.append(bind("forall", variable, domain, prop))
            return list(dict.fromkeys(found))
    return []
