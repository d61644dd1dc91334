"""What authors habitually leave unsaid. Each guess becomes a condition of the verdict, for the author to judge."""

from collections.abc import Iterator
from itertools import islice

from proofkit.documents.unaided.plans import Plan, replayed
from proofkit.documents.unaided.unsaid import densities, expectations, kinds, parts
from proofkit.informal import Expr

_MOST_MATRICES = 2


def plans(tree: Expr, is_derived: bool) -> Iterator[Plan]:
    if tree.kind != "relation":
        return
    plan = replayed(tree, parts.fonts(tree))
    if plan.rewriting:
        yield plan
    laws = [*densities.weighted_sums(plan.tree), *densities.product_rules(plan.tree)]
    weighted = replayed(tree, [*plan.rewriting, *laws])
    if laws:
        yield weighted
    if totals := tuple(densities.totals(weighted.tree)):
        yield weighted._replace(hypotheses=totals)
    for rewriting in (expectations.products_of_laws, expectations.towers, expectations.independent_factors):
        if equations := list(rewriting(plan.tree)):
            yield replayed(tree, [*plan.rewriting, *equations])
    for hypotheses in (*kinds.convexity(plan.tree), *kinds.labels(plan.tree)):
        yield plan._replace(hypotheses=hypotheses)
    for equation in islice(kinds.symmetry(plan.tree), _MOST_MATRICES):
        yield replayed(tree, [*plan.rewriting, equation])
    if is_derived:
        yield from parts.replacements(plan)
