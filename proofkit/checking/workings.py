"""The facts on the way to a proved step, for a reader who asks why it follows.

They are picked out of the kernel's own derivation, so each is proved and each was used.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from proofkit.axioms import Statement
from proofkit.checking.provenance import explains, names
from proofkit.checking.restating import Restater
from proofkit.errors import ProofkitError
from proofkit.kernel import Fact
from proofkit.notation import Scope
from proofkit.results import Result, Verdict
from proofkit.tactics.leftover import tidy
from proofkit.terms import REAL, App, Bind, Term, Var, bind, stem, substitute, subterms
from proofkit.terms.build import ZERO, head, member, operands
from proofkit.terms.constants import constant

_MOST = 4  # more facts than this would hide the idea
LINEARITY, MONOTONICITY = "linearity", "monotonicity"  # the titles that the library gives to two families of laws
_BOOKKEEPING = ("", LINEARITY)  # the reason that any normal form has
_COMPARISONS = ("le", "lt", "eq")
_INNARDS = (r"\mathrm{Law}", r"\bigotimes", r"\omega", r"\begin", r"\text{some", r"\mapsto")  # only proofs speak so


def explained(
    result: Result,
    fact: Fact,
    shown: Term,
    scope: Scope,
    hypotheses: Sequence[Term],
    statements: Mapping[str, Statement],
) -> Result:
    """The result of the proved step `shown`, with its workings, and with a reason if it had none to speak of."""
    walk = _Walk(fact, shown, scope, hypotheses, statements)
    reason = walk.reason(fact, shown) if result.reason in _BOOKKEEPING else result.reason
    return replace(result, reason=reason, workings=walk.workings() if head(shown) in _COMPARISONS else ())


class _Walk:
    def __init__(
        self, goal: Fact, shown: Term, scope: Scope, hypotheses: Sequence[Term], statements: Mapping[str, Statement]
    ) -> None:
        self.goal, self.shown, self.scope = goal, shown, scope
        self.hypotheses, self.statements = frozenset(hypotheses), statements
        self.restater = Restater(scope, [shown, *hypotheses])
        self.ranges: dict[Var, Term] = {}  # of the variables that the derivation made arbitrary
        self.said = {frozenset(operands(goal.prop))}

    def workings(self) -> tuple[Result, ...]:
        found = [result for fact in list(self._landmarks()) if (result := self._result(fact))]
        lifted = [result for result in found if result.reason == MONOTONICITY]  # once for each expectation
        found = [result for result in {each.statement: each for each in found}.values() if result not in lifted[1:]]
        kept = sorted(found, key=lambda result: (not result.uses, len(result.statement)))[:_MOST]
        return tuple(result for result in found if result in kept)

    def _landmarks(self) -> Iterator[Fact]:
        """Each after those that it rests on."""
        parts = {part for part in subterms(self.goal.prop) if isinstance(part, Bind) and part.type == REAL}
        parts = parts if head(self.goal.prop) == "eq" else set()  # in an inequality, the idea is an inequality
        seen, stack = {self.goal}, [(self.goal, iter(self.goal.premises), False)]
        while stack:
            fact, premises, is_landmark = stack[-1]
            if (premise := next(premises, None)) is None:
                stack.pop()
                if is_landmark:
                    yield fact
            elif premise not in seen:
                seen.add(premise)
                self._note_range(premise, fact)
                if _is_schematic(premise, fact) or _is_routine(premise.prop):
                    continue
                if head(premise.prop) != "eq":
                    stack.append((premise, iter(premise.premises), self._is_idea(premise, fact)))
                elif self._title(premise) not in _BOOKKEEPING or _simplifies(premise.prop, parts):
                    yield premise
                else:
                    stack.append((premise, iter(premise.premises), False))

    def _note_range(self, premise: Fact, fact: Fact) -> None:
        binder = operands(fact.prop)[0] if head(fact.prop) == "eq" else fact.prop
        if isinstance(binder, Bind) and binder.domain is not None and binder.domain.type.name == "set":
            released = premise.prop.free - fact.prop.free
            self.ranges |= {v: binder.domain for v in released if v.type == binder.variable.type}

    def _is_idea(self, fact: Fact, conclusion: Fact) -> bool:
        """An instance of a named result or of a hypothesis, or what holds of each term of a sum."""
        if head(fact.prop) not in ("le", "lt"):
            return False
        return (
            bool(self._title(fact)) or (_is_assumed(fact) and fact.prop.size > 7) or head(conclusion.prop) == "forall"
        )

    def _cited(self, fact: Fact) -> Statement | None:
        root = _origin(fact)
        return self.statements.get(next(iter(root.sources)).name) if root.sources and not root.premises else None

    def _title(self, fact: Fact) -> str:
        return cited.title if (cited := self._cited(fact)) else ""

    def reason(self, fact: Fact, shown: Term) -> str:
        """What the fact mainly rests on."""
        if (title := self._title(fact)) not in _BOOKKEEPING:
            return title
        sides = operands(shown) if head(shown) == "eq" else ()
        if sides and len(set(operands(fact.prop))) == 1:
            return self._definitions(sides) or "by definition"
        used = {source.name for source in fact.sources}
        cited = (each for name, each in self.statements.items() if name in used and each.title)
        titles = [each.title for each in cited if not sides or explains(each, fact.prop)]
        needed = [hyp for hyp in fact.hyps if _is_substantial(hyp)]
        if not self.hypotheses.issuperset(needed):
            return "by the above"
        if sides and any(head(_body(hyp)) == "eq" for hyp in needed):
            return "by assumption"
        if sides and (special := [title for title in titles if title not in _BOOKKEEPING]):
            return special[-1]
        if sides and _count(sides[0], "prod") != _count(sides[1], "prod"):
            return "collecting the factors"
        if LINEARITY in titles and any(map(_is_over_a_sum, subterms(shown))) and sides:
            return LINEARITY
        if defined := self._definitions(sides):
            return defined
        is_curved = not sides and _count(fact.prop, "exp", "log") > 0
        if needed and not sides and (fact is self.goal or _is_assumed(fact) or not (is_curved or titles)):
            return "by assumption"
        if head(shown) not in _COMPARISONS:
            return ""
        if not sides and {head(side) for side in operands(fact.prop)} in ({"sum"}, {"prod"}):
            return "term by term"
        has_binder = any(isinstance(side, Bind) for side in operands(fact.prop))
        if titles and (sides or (titles[-1] not in _BOOKKEEPING and has_binder)):
            return titles[-1]
        return "calculus" if is_curved else "algebra"

    def _definitions(self, sides: Sequence[Term]) -> str:
        defined = {v for side in sides for v in side.free if v in self.scope.context.definitions}
        unfolded = sorted(stem(v) for v in defined if not all(v in side.free for side in sides))
        return f"definition of ${', '.join(unfolded)}$" if unfolded else ""

    def _result(self, fact: Fact) -> Result | None:
        """None if it says nothing new, or cannot be put in the author's notation."""
        prop = tidy(fact.prop)
        sides = frozenset(operands(prop))
        is_idle = any(isinstance(part, Bind) and part.body == ZERO for part in subterms(prop))
        if len(sides) < 2 or sides in self.said or is_idle or (head(prop) != "eq" and ZERO in sides):
            return None
        self.said.add(sides)
        try:
            shown, statement = self._worded(fact, prop)
        except ProofkitError:
            return None
        is_definition = head(shown) == "eq" and any(side in self.scope.context.definitions for side in operands(shown))
        is_foreign = not statement or any(word in statement for word in _INNARDS)
        if is_definition or is_foreign or shown.size > 1.5 * self.shown.size + 10:
            return None
        cited = self._cited(fact)
        uses = (cited.name,) if cited and cited.name in names(fact.sources, "theorem") else ()
        return Result(Verdict.PROVED, self.reason(fact, shown), statement, uses=uses)

    def _worded(self, fact: Fact, prop: Term) -> tuple[Term, str]:
        """The term as the author would write it, and its LaTeX with the range of each new letter.

        That is empty unless it reads back as the term, and the fact assumes no more than the step and those ranges.
        """
        outcomes = {(stem(outcome), outcome.type): outcome for outcome in self.scope.context.laws}
        local = {v: outcomes.get((stem(v), v.type)) for v in prop.free if stem(v) != v.name}
        ranged = {v: domain for v, domain in self.ranges.items() if v in local}
        letters = {v: outcome for v, outcome in local.items() if outcome is not None}
        whole = prop
        for variable, domain in reversed(ranged.items()):
            whole = bind("forall", variable, tidy(domain), whole)
        shown, whole = (self.restater.restated(substitute(each, letters)) for each in (prop, whole))
        supposed = fact.hyps - self.goal.hyps - {member(v, domain) for v, domain in ranged.items()}
        is_closed = all(stem(v) == v.name for v in whole.free) and len(set(letters.values())) == len(letters)
        if not is_closed or not all(head(hyp) == "possible" or _is_known(hyp, ranged) for hyp in supposed):
            return shown, ""
        statement = self.scope.latex(whole)
        return shown, statement if self.scope.read(formulas=[statement]).formulas == ((whole,),) else ""


def _is_known(hyp: Term, ranged: Mapping[Var, Term]) -> bool:
    """Whether a hypothesis that the step itself does not need only says that an index is in range."""
    return head(hyp) in ("integer", "sampled") and not hyp.free.isdisjoint(ranged)


def _is_assumed(fact: Fact) -> bool:
    """Whether it is an instance of a quantified hypothesis."""
    root = _origin(fact)
    return root is not fact and not root.premises and head(root.prop) == "forall" and bool(root.hyps)


def _is_over_a_sum(term: Term) -> bool:
    return isinstance(term, Bind) and head(term.body) in ("add", "sub")


def _count(term: Term, *heads: str) -> int:
    return sum(head(part) in heads for part in subterms(term))


def _simplifies(equation: Term, parts: set[Bind]) -> bool:
    """Whether it gives a part of the step in a form that is no longer, and not just rearranged."""
    left, right = operands(equation)
    binders = [[head(t) for t in subterms(side) if isinstance(t, Bind)] for side in (left, right)]
    return left in parts and binders[0] != binders[1] and tidy(right).size <= left.size + 2


def _origin(fact: Fact) -> Fact:
    """The fact of which this one is an instance, with its hypotheses met."""
    while fact.premises:
        first = fact.premises[0]
        is_applied = head(first.prop) == "implies" and operands(first.prop)[1] == fact.prop
        is_instance = head(fact.prop) in (head(first.prop), "implies") or head(first.prop) == "forall"
        if not (is_applied or (is_instance and len(fact.premises) == 1)):
            break
        fact = first
    return fact


def _is_schematic(premise: Fact, fact: Fact) -> bool:
    """Whether the premise is a rule in letters of its own, of which the fact is an instance."""
    is_under_binder = isinstance(fact.prop, Bind) or premise.hyps > fact.hyps
    return len(fact.premises) == 1 and not is_under_binder and not premise.prop.free <= fact.prop.free


def _is_routine(prop: Term) -> bool:
    """A sign, a membership or the like."""
    if head(prop) in ("le", "lt"):
        return any(constant(side) is not None for side in operands(prop)) and prop.size < 8
    return isinstance(prop, App) and prop.op in ("in", "integer", "finite", "sampled", "possible", "not")


def _body(hyp: Term) -> Term:
    """What it says, under its quantifiers and conditions."""
    while head(hyp) in ("forall", "implies"):
        hyp = hyp.body if isinstance(hyp, Bind) else operands(hyp)[1]
    return hyp


def _is_substantial(hyp: Term) -> bool:
    said = _body(hyp)
    is_about_a_total = head(said) in _COMPARISONS and any(isinstance(side, Bind) for side in operands(said))
    return is_about_a_total or (not _is_routine(said) and head(said) != "exists")
