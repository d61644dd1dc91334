"""Facts, and the record of what each rests on."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, NoReturn

from proofkit.errors import KernelError
from proofkit.terms import BOOL, Term


class Source(NamedTuple):
    """A statement that a proof takes as given. Whoever accepts the proof must vouch for each one."""

    kind: Literal["axiom", "definition", "theorem", "admitted", "bounded"]
    name: str
    prop: Term


class Fact:
    """`prop` is true whenever all of `hyps` and `sources` are. Only the rules of this package make one."""

    __slots__ = ("hyps", "premises", "prop", "sources")
    prop: Term
    hyps: frozenset[Term]
    sources: frozenset[Source]
    premises: tuple[Fact, ...]  # what it was concluded from, to explain a proof; no rule reads it

    def __new__(cls, *_: object, **__: object) -> Fact:
        raise KernelError("only the kernel's rules make facts")

    def __init_subclass__(cls) -> NoReturn:
        raise KernelError("only the kernel's rules make facts")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise KernelError("facts are frozen")

    def __repr__(self) -> str:
        return f"{', '.join(sorted(map(repr, self.hyps)))} ⊢ {self.prop!r}"


def conclude(prop: Term, *premises: Fact, hyps: Iterable[Term] | None = None, sources: Iterable[Source] = ()) -> Fact:
    """Make a fact, for use by the rules alone. It inherits from `premises`, unless `hyps` says otherwise."""
    if prop.type != BOOL or prop.loose:
        raise KernelError(f"{prop!r} is not a proposition that stands alone")
    inherited: frozenset[Term] = frozenset()
    cited = frozenset(sources)
    for premise in premises:
        if type(premise) is not Fact:
            raise KernelError(f"{premise!r} is not a fact")
        if not premise.hyps <= inherited:
            inherited = inherited | premise.hyps if inherited else premise.hyps
        if not premise.sources <= cited:
            cited = cited | premise.sources if cited else premise.sources
    fact = object.__new__(Fact)
    object.__setattr__(fact, "prop", prop)
    object.__setattr__(fact, "hyps", inherited if hyps is None else frozenset(hyps))
    object.__setattr__(fact, "sources", cited)
    object.__setattr__(fact, "premises", premises)
    return fact


def standalone(*terms: Term) -> None:
    """Refuse a term that was cut out from under its binder."""
    for term in terms:
        if term.loose:
            raise KernelError(f"{term!r} mentions a variable whose binder is missing")
