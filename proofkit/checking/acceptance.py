"""What a fact must be for it to count as a proof. The tactics are not trusted to return what they were asked for."""

from collections.abc import Iterable, Mapping

from proofkit.axioms import Statement, kind_of
from proofkit.errors import InternalError
from proofkit.kernel import Fact, Source
from proofkit.terms import Term
from proofkit.terms.build import TRUE


def require_proof(
    fact: Fact, goal: Term, assumed: Iterable[Term], given: Iterable[Fact], listed: Mapping[str, Statement]
) -> None:
    """The fact must state the goal, and rest only on what is assumed, given or listed."""
    given = list(given)
    if fact.prop != goal or fact.hyps.difference(assumed, [TRUE], *(each.hyps for each in given)):
        raise InternalError(f"a tactic returned {fact!r} when asked for {goal!r}")
    require_listed(fact.sources.difference(*(each.sources for each in given)), listed)


def require_listed(sources: Iterable[Source], listed: Mapping[str, Statement]) -> None:
    """Each source but the convention on suprema must quote a listed statement, as what it is."""
    for source in (source for source in sources if source.kind != "bounded"):
        statement = listed.get(source.name)
        if statement is None or (source.kind, source.prop) != (kind_of(statement), statement.prop):
            raise InternalError(f"a proof cites `{source.name}`, which is not a listed {source.kind}")
