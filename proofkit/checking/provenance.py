"""Say what a proof rests on."""

from collections.abc import Iterable, Sequence

from proofkit.axioms import BOUNDED, INTEGRABLE, Statement
from proofkit.kernel import Fact, Source
from proofkit.results import Result, Verdict
from proofkit.tactics.context import Context
from proofkit.terms import Bind, Term, app, subterms
from proofkit.terms.build import contains, head


def names(sources: Iterable[Source], kind: str) -> tuple[str, ...]:
    return tuple(sorted({source.name for source in sources if source.kind == kind}))


def describe(fact: Fact, context: Context, goal: Term, hinted: Sequence[str] = ()) -> Result:
    """The result for a proved goal. Its reason is the hint, or the most advanced rule of the goal's own kind."""
    cited = {source.name for source in fact.sources}
    cited = cited.intersection(hinted) or cited
    used = [each for name, each in context.laws.statements().items() if name in cited and each.title]
    used = [each for each in used if hinted or explains(each, goal)]
    return Result(
        Verdict.PROVED,
        reason=used[-1].title if used else "",
        uses=names(fact.sources, "theorem"),
        axioms=names(fact.sources, "axiom"),
        regularity=regularity(context, goal, fact.sources),
    )


def explains(statement: Statement, goal: Term) -> bool:
    """Equations give the normal form, and the solvers are offered inequalities in case they help. Neither is a reason.

    But an equation about a supremum may well be two inequalities.
    """
    if head(goal) == "and":  # no one rule explains all of its parts
        return False
    if head(goal) != "eq":
        return head(statement.conclusion) != "eq"
    has_supremum = any(isinstance(part, Bind) and part.kind == "sup" for part in subterms(goal))
    return has_supremum or head(statement.conclusion) not in ("le", "lt")


def regularity(context: Context, prop: Term, sources: Iterable[Source] = ()) -> tuple[str, ...]:
    """The conventions that a statement, or a proof with these sources, relies on."""
    sources = list(sources)
    terms = (prop, *(fact.prop for fact in context.facts), *(source.prop for source in sources))
    integrates = any(contains(term, "expect") for term in terms)
    classes = [t.domain for t in subterms(prop) if isinstance(t, Bind) and t.kind == "sup" and t.domain is not None]
    unspecified = any(_is_unspecified(context, domain) for domain in classes)
    bounded = unspecified or any(source.kind == "bounded" for source in sources)
    return (INTEGRABLE,) * integrates + (BOUNDED,) * bounded


def _is_unspecified(context: Context, domain: Term) -> bool:
    """Whether the domain is built from a class that is not known to be finite."""
    if domain.type.name != "set":
        return False
    return any(v.type.name == "set" and not context.lookup(app("finite", v)) for v in domain.free)
