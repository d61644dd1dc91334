"""Run a theorem's proof: check each item that the author wrote, and assemble one fact for the whole.

A step is proved with the earlier ones as assumptions, which are discharged afterwards. So each step
gets a verdict of its own even after one has failed, and cites only what it uses itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce, singledispatchmethod

from proofkit import kernel, models
from proofkit.axioms import Statement, stated_premises
from proofkit.checking.judge import Setting, well_defined
from proofkit.checking.workings import explained
from proofkit.errors import ReadError, UsageError
from proofkit.kernel import Fact, Source
from proofkit.notation import Scope
from proofkit.results import Block, Display, Line, Passage, Prose, Result, Verdict, worst
from proofkit.tactics.context import Context
from proofkit.tactics.derived import by_obtaining, by_witness, chain, cut, need
from proofkit.tactics.induction import counting, induct
from proofkit.terms import App, Bind, Num, Term, Var, app, bind, map_parts, open_body, stem, substitute
from proofkit.terms.build import (
    ONE,
    add,
    closure,
    conjunction,
    disjunction,
    eq,
    free_variables,
    head,
    linked,
    member,
    operands,
)
from proofkit.theory import declare
from proofkit.theory.hints import resolve
from proofkit.theory.narrowing import judge_with_less


@dataclass(frozen=True)
class State:
    """A point in a proof. `fixed` are the symbols that have a meaning there; any other is arbitrary."""

    scope: Scope
    setting: Setting
    fixed: frozenset[Var]
    goal: Term
    shown: Term  # the goal with the author's definitions still folded
    doubtful: frozenset[Term] = frozenset()  # earlier steps that are not `proved`
    is_counting: bool = False  # within an induction, whose goal has a value in the place of n

    def reading(self, scope: Scope, *terms: Term) -> State:
        fixed = self.fixed.union(*(term.free for term in terms))
        return replace(self, scope=scope, fixed=fixed, setting=replace(self.setting, latex=scope.latex))

    def aiming(self, shown: Term) -> State:
        return replace(self, goal=self.scope.unfold(shown), shown=shown)

    def assuming(self, *props: Term) -> State:
        return replace(
            self, setting=replace(self.setting.assuming(*props), is_branch=self.setting.is_branch or bool(props))
        )


class ProofError(Exception):
    """An item cannot be read or does not fit the goal, so the proof ends there."""

    def __init__(self, place: str, reason: str) -> None:
        super().__init__(place, reason)
        self.place, self.reason = place, reason


Rest = Callable[[State], Fact]


@dataclass
class Runner:
    """`steps` gathers the place and result of all that was judged, and `written` counts what the author asserted."""

    theorems: Mapping[str, Statement]
    steps: list[tuple[str, Result]] = field(default_factory=list)
    written: int = 0

    def run(self, proof: declare.Proof, state: State, out: list[Block], place: str) -> Fact:
        """The goal as a fact. What the reader is to see is appended to `out`."""
        while proof and isinstance(proof[0], str):
            out.append(Prose(proof[0]))
            proof = proof[1:]
        if not proof or isinstance(proof[0], str):
            return self._conclude(declare.Conclude(place=place, text="", by=(), why=""), state, out)
        move, rest = proof[0], proof[1:]
        final = isinstance(move, declare.Cases | declare.Induction | declare.Conclude)
        if final and not all(isinstance(item, str) for item in rest):
            raise ProofError(move.place, "this settles the goal, so only prose can follow it; put it inside a `have`")
        try:
            fact = self._move(move, state, out, lambda after: self.run(rest, after, out, place))
        except (ReadError, UsageError) as error:
            raise ProofError(move.place, str(error)) from error
        out.extend(Prose(item) for item in rest if final and isinstance(item, str))
        return fact

    def check(self, state: State, shown: Term, step: declare.Step, defined: bool = False) -> tuple[Fact, Result]:
        """Judge one step. If it fails it is taken on trust, so that the proof can go on."""
        goal = state.scope.unfold(shown)
        hints = [resolve(use, self.theorems, state.scope, state.fixed) for use in step.by]
        judgement = judge_with_less(state.setting, goal, hints, defined)
        result = replace(judgement.result, statement=state.scope.latex(shown))
        if (fact := judgement.fact) is None:
            fact = self._on_trust(state, goal, "")
        elif result.verdict == Verdict.PROVED:
            result = explained(result, fact, shown, state.scope, state.setting.hypotheses, self.theorems)
        for condition in reversed(judgement.conditions):
            fact = cut(fact, self._on_trust(state, condition, ""))
        if result.verdict == Verdict.PROVED and not fact.hyps.isdisjoint(state.doubtful):
            result = replace(
                result, verdict=Verdict.CONDITIONAL, reason="it rests on an earlier step that is not proved"
            )
        self.steps.append((step.place, result))
        return fact, result

    def check_defined(self, state: State, shown: Term, place: str) -> None:
        """For a statement that is not itself judged as a step."""
        if conditions := well_defined(state.setting.context, state.scope.unfold(shown))[1]:
            latex = tuple(map(state.scope.latex, conditions))
            self.steps.append((place, Result(Verdict.CONDITIONAL, "a part may be undefined", conditions=latex)))

    def _on_trust(self, state: State, prop: Term, name: str) -> Fact:
        """`prop`, from an admitted source which says no more than that it follows from the hypotheses here."""
        hypotheses = state.setting.hypotheses
        variables = free_variables([*hypotheses, prop])
        fact = kernel.cite(Source("admitted", name, closure(variables, hypotheses, prop)))
        for variable in variables:
            fact = kernel.instantiate(fact, variable)
        return chain(fact, *map(kernel.assume, hypotheses))

    def _then(self, state: State, facts: Sequence[Fact], rest: Rest, since: int) -> Fact:
        """Go on with the facts known. They are in doubt if a step from number `since` on was."""
        props = [fact.prop for fact in facts]
        doubted = any(result.verdict != Verdict.PROVED for _, result in self.steps[since:])
        doubtful = state.doubtful.union(props if doubted else ())
        conclusion = rest(replace(state, setting=state.setting.knowing(*props), doubtful=doubtful))
        for fact in reversed(facts):
            conclusion = cut(conclusion, fact) if fact.prop in conclusion.hyps else conclusion
        return conclusion

    def _local(self, state: State, assume: Sequence[str], text: str) -> tuple[State, tuple[Term, ...], tuple[str, ...]]:
        """The state inside a statement with its own hypotheses, its links, and those hypotheses in LaTeX."""
        reading = state.scope.read(assume, (), [text])
        premises, links = stated_premises(reading), reading.formulas[0]
        inner = state.reading(reading.scope, *premises, *map(reading.scope.unfold, links)).assuming(*premises)
        unconstrained = [
            v for v in free_variables(links) if v in inner.fixed - state.fixed.union(*(p.free for p in premises))
        ]
        arbitrary = [rf"{reading.scope.latex(v)} \text{{ is arbitrary}}" for v in unconstrained]
        return inner.aiming(linked(links)), links, (*arbitrary, *(each.latex for each in reading.assumptions))

    def _export(self, fact: Fact, inner: State, outer: State) -> Fact:
        for premise in reversed(inner.setting.hypotheses[len(outer.setting.hypotheses) :]):
            fact = kernel.discharge(premise, fact)
        for variable in reversed(free_variables([fact.prop])):
            fact = fact if variable in outer.fixed else kernel.generalize(variable, fact)
        return fact

    @singledispatchmethod
    def _move(self, move: declare.Move, state: State, out: list[Block], rest: Rest) -> Fact:
        raise ProofError(move.place, "this cannot stand in a proof by itself")

    @_move.register
    def _chain(self, move: declare.Chain, state: State, out: list[Block], rest: Rest) -> Fact:
        since, owners = len(self.steps), list[declare.Step]()
        texts = [step.text for step in move.steps]
        for count, step in enumerate(move.steps, 1):  # a text may hold several links, or be a first side alone
            try:
                inner, links, arbitrary = self._local(state, (), " ".join(texts[:count]))
            except ReadError as error:
                if count == 1 < len(texts) and _is_expression(state.scope, step.text):
                    continue
                raise ProofError(step.place, str(error)) from error
            owners += [step] * (len(links) - len(owners))
        if not owners:
            raise ProofError(move.place, "a chain needs at least one step")
        checked = [self.check(inner, link, step) for link, step in zip(links, owners, strict=True)]
        self.written += len(links)
        display = _display(inner.scope, links, owners, [result for _, result in checked])
        out.append(Passage("suppose", arbitrary, (display,), place=move.place) if arbitrary else display)
        facts = _end_to_end([fact for fact, _ in checked])
        return self._then(state, [self._export(fact, inner, state) for fact in facts], rest, since)

    @_move.register
    def _have(self, move: declare.Have, state: State, out: list[Block], rest: Rest) -> Fact:
        since = len(self.steps)
        inner, _, hypotheses = self._local(state, move.assume, move.text)
        body: list[Block] = []
        self.written += 1
        if move.proof:
            self.check_defined(inner, inner.shown, move.place)
            ending = [declare.Conclude(place=move.place, text="", by=move.by, why="")] if move.by else []
            fact = self.run((*move.proof, *ending), inner, body, move.place)
            result = _overall([result for _, result in self.steps[since:]])
        else:
            fact, result = self.check(inner, inner.shown, move)
        claim = Passage("claim", (inner.scope.latex(inner.shown),), tuple(body), result, _why(move, result), move.place)
        out.append(Passage("suppose", hypotheses, (claim,), place=move.place) if hypotheses else claim)
        return self._then(state, [self._export(fact, inner, state)], rest, since)

    @_move.register
    def _let(self, move: declare.Let, state: State, out: list[Block], rest: Rest) -> Fact:
        reading = state.scope.read(let=move.definitions)
        out.append(Passage("let", tuple(each.latex for each in reading.definitions), place=move.place))
        return rest(state.reading(reading.scope))

    @_move.register
    def _admit(self, move: declare.Admit, state: State, out: list[Block], rest: Rest) -> Fact:
        inner, _, _ = self._local(state, (), move.text)
        latex, since = inner.scope.latex(inner.shown), len(self.steps)
        name = move.name or latex
        result = Result(Verdict.CONDITIONAL, "it is admitted", latex, admitted=(name,))
        if counterexample := models.search(inner.setting.hypotheses, inner.goal, 2).counterexample:
            result = replace(
                result, verdict=Verdict.REFUTED, reason="it is admitted, but false", counterexample=counterexample
            )
        self.steps.append((move.place, result))
        self.written += 1
        out.append(Passage("admit", (latex,), result=result, place=move.place))
        fact = self._export(self._on_trust(inner, inner.goal, name), inner, state)
        return self._then(state, [fact], rest, since)

    @_move.register
    def _obtain(self, move: declare.Obtain, state: State, out: list[Block], rest: Rest) -> Fact:
        inner, _, _ = self._local(state, (), move.text)
        variable, since = inner.scope.symbol(move.symbol), len(self.steps)
        if inner.fixed - state.fixed != {variable}:
            raise ProofError(
                move.place, f"`{move.symbol}` must be new, and all else in its condition fixed and not random"
            )
        exists, result = self.check(
            replace(inner, setting=state.setting), bind("exists", variable, None, inner.shown), move
        )
        self.written += 1
        formulas = (inner.scope.latex(variable), inner.scope.latex(inner.shown))
        out.append(Passage("obtain", formulas, (), result, _why(move, result), move.place))
        after = replace(inner, goal=state.goal, shown=state.shown).assuming(inner.goal)
        if result.verdict != Verdict.PROVED or since < len(self.steps) - 1:
            after = replace(after, doubtful=after.doubtful | {inner.goal})
        return by_obtaining(exists, variable, inner.goal, rest(after))

    @_move.register
    def _witness(self, move: declare.Witness, state: State, out: list[Block], rest: Rest) -> Fact:
        shown = state.shown if head(state.shown) == "exists" else state.goal
        if not isinstance(shown, Bind) or not isinstance(state.goal, Bind) or shown.kind != "exists":
            raise ProofError(move.place, "a witness needs a goal that begins with ∃")
        value = state.scope.term(move.value, shown.variable.type)
        if any(v not in state.fixed for v in state.scope.unfold(value).free if v in state.scope.context.laws):
            raise ProofError(move.place, "the witness is random, but the goal asks for one value")
        self.check_defined(state, value, move.place)
        out.append(Passage("witness", (state.scope.latex(value), stem(shown.variable)), place=move.place))
        wanted = [*([] if shown.domain is None else [member(value, shown.domain)]), open_body(shown, value)]
        return by_witness(state.goal, state.scope.unfold(value), rest(state.aiming(conjunction(wanted))))

    @_move.register
    def _cases(self, move: declare.Cases, state: State, out: list[Block], rest: Rest) -> Fact:
        reading = state.scope.read(formulas=[text for text, _ in move.branches])
        conditions = [linked(links) for links in reading.formulas]
        whole = declare.Step(place=move.place, text="", by=(), why="")
        exhaustive, result = self.check(state.reading(reading.scope), disjunction(conditions), whole)
        if result.verdict != Verdict.PROVED:
            out.append(Passage("claim", (result.statement,), result=result, place=move.place))
        facts = [exhaustive]
        for shown, (_, proof) in zip(conditions, move.branches, strict=True):
            condition, body = state.scope.unfold(shown), list[Block]()
            facts.append(kernel.discharge(condition, self.run(proof, state.assuming(condition), body, move.place)))
            out.append(Passage("case", (reading.scope.latex(shown),), tuple(body), place=move.place))
        return need(kernel.decide(state.goal, facts))

    @_move.register
    def _induction(self, move: declare.Induction, state: State, out: list[Block], rest: Rest) -> Fact:
        n, start = state.scope.symbol(move.variable), state.scope.unfold(state.scope.term(move.start))
        general = [state.scope.symbol(symbol) for symbol in move.generalizing]
        if n.type != start.type or not start.free.isdisjoint([n, *general]) or n in general:
            raise ProofError(move.place, "induction is on a whole number, from a start that stays fixed")
        moving = [h for h in state.setting.hypotheses if not h.free.isdisjoint([n, *general])]
        blank = Setting(Context(state.setting.context.session), (), state.scope.latex, is_inner=True)
        outside = replace(state, setting=blank.assuming(*(h for h in state.setting.hypotheses if h not in moving)))
        first, second, latex = list[Block](), list[Block](), state.scope.latex

        def case(value: Term, given: Sequence[Term]) -> Fact:
            goal, shown = (substitute(term, {n: value}) for term in (state.goal, state.shown))
            hidden = state.scope.unfold(shown) != goal  # a definition mentions n without showing it
            inner = replace(outside.assuming(*given), goal=goal, shown=goal if hidden else shown, is_counting=True)
            return self.run(*((move.base, inner, first) if value == start else (move.step, inner, second)), move.place)

        whole = declare.Step(place=move.place, text="", by=(), why="")
        premises = [self.check(state, each, whole)[0] for each in (app("integer", start), *counting(n, start))]
        fact = induct(state.goal, n, start, general, [h for h in moving if h not in counting(n, start)], case)
        passages = (
            Passage("base", (latex(eq(n, start)),), tuple(first)),
            Passage("step", (latex(n), latex(add(n, ONE))), tuple(second)),
        )
        out.append(Passage("induct", (latex(n),), passages, place=move.place))
        return reduce(cut, premises, fact)

    @_move.register
    def _conclude(self, move: declare.Conclude, state: State, out: list[Block], rest: Rest | None = None) -> Fact:
        if known := state.setting.context.lookup(state.goal):
            return known
        fact, result = self.check(state, state.shown, move, defined=not any(r.conditions for _, r in self.steps))
        statement = state.scope.latex(_counted_on(state.shown)) if state.is_counting else result.statement
        out.append(Passage("conclude", (statement,), (), result, _why(move, result), move.place))
        return fact


def _counted_on(term: Term) -> Term:
    """With `1` for `0 + 1` and `n + 2` for `n + 1 + 1`."""
    match term := map_parts(term, _counted_on):
        case App("add", (Num(a), Num(b))):
            return Num(a + b)
        case App("add", (App("add", (rest, Num(a))), Num(b))):
            return add(rest, Num(a + b))
    return term


def _is_expression(scope: Scope, text: str) -> bool:
    try:
        scope.term(text)
    except ReadError:
        return False
    return True


def _why(step: declare.Step, result: Result) -> str:
    return step.why or (result.reason if result.verdict == Verdict.PROVED else "")


def _overall(results: Sequence[Result]) -> Result:
    verdict = worst(result.verdict for result in results)
    return Result(verdict) if verdict == Verdict.PROVED else next(each for each in results if each.verdict == verdict)


def _display(scope: Scope, links: Sequence[Term], steps: Sequence[declare.Step], results: Sequence[Result]) -> Display:
    sides = [scope.sides(link) or ("", "", scope.latex(link)) for link in links]
    lines = zip(sides, steps, results, strict=True)
    return Display(sides[0][0], tuple(Line(s[1], s[2], _why(step, r), r, step.place) for s, step, r in lines))


def _end_to_end(facts: list[Fact]) -> list[Fact]:
    """The strongest relation between the ends of a chain, or its links if they do not point one way."""
    if len(facts) > 1 and all(head(fact.prop) in ("le", "lt", "eq") for fact in facts):
        for first in operands(facts[0].prop):
            last: Term | None = first
            for a, b in (operands(fact.prop) for fact in facts):
                last = b if a == last else a if b == last else None
            relations = ["eq"] if first.type != ONE.type else ["eq", "lt", "le"]
            for relation in relations if last is not None else ():
                for pair in ((first, last), (last, first)):
                    if fact := kernel.decide(app(relation, *filter(None, pair)), facts):
                        return [fact]
    return facts
