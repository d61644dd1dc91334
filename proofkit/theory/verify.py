"""The verdict on one theorem, before the theorems that it uses are taken into account."""

from collections.abc import Mapping
from dataclasses import replace

from proofkit import kernel, models
from proofkit.axioms import Statement
from proofkit.checking.acceptance import require_listed
from proofkit.checking.judge import Setting, contradiction
from proofkit.checking.provenance import names, regularity
from proofkit.errors import InternalError, ReadError
from proofkit.kernel import Fact
from proofkit.results import Block, Result, TheoremResult, Verdict, worst
from proofkit.tactics.rules import Laws
from proofkit.terms.build import free_variables, linked
from proofkit.theory.declare import Theorem
from proofkit.theory.proofs import ProofError, Runner, State

_TESTS = (1, 1.0), (2, 0.05), (2, 0.25)  # the effort and its share, for one after another until a model is found
_LAW_TESTS = (1, 0.25), *_TESTS


def heading(theorem: Theorem) -> TheoremResult:
    """The result before anything has been read."""
    return TheoremResult(
        name=theorem.name,
        title=theorem.title or theorem.name.replace("_", " "),
        kind=theorem.kind,
        verdict=Verdict.UNREAD,
        reason="",
        place=theorem.place,
        about=theorem.about,
        hypotheses=(),
        definitions=(),
        statement="",
        proof=(),
        steps=0,
        models=0,
        uses=theorem.defined,
        axioms=(),
        admitted=(),
        regularity=(),
    )


def verify_alone(theorem: Theorem, laws: Laws, statements: Mapping[str, Statement]) -> TheoremResult:
    """`laws` may be used unasked, and any of `statements` where a hint names it."""
    head = heading(theorem)
    try:
        definitions = tuple(each.latex for each in theorem.reading.definitions)
        head = replace(head, hypotheses=theorem.hypotheses, definitions=definitions, statement=theorem.statement)
    except ReadError as error:
        return replace(head, reason=f"{theorem.place}: {error}")
    if theorem.kind == "definition":
        return replace(head, verdict=Verdict.PROVED, statement="")
    state, runner, blocks = _start(theorem, laws), Runner(statements), list[Block]()
    tested = _test(theorem, state)
    for part in (*theorem.premises, state.shown):
        runner.check_defined(state, part, theorem.place)
    sources: frozenset[kernel.Source] = frozenset()
    try:
        fact = runner.run(theorem.proof, state, blocks, theorem.place)
        sources = _certified(fact, theorem, statements).sources
    except ProofError as error:
        runner.steps.append((error.place, Result(Verdict.UNREAD, error.reason)))
    steps = [(theorem.place, tested), *runner.steps]
    verdict = worst(result.verdict for _, result in steps)
    if verdict == Verdict.PROVED and names(sources, "admitted"):
        raise InternalError(f"the proof of `{theorem.name}` rests on a step that was taken on trust")
    place, decisive = next((place, result) for place, result in steps if result.verdict == verdict)
    results = [result for _, result in steps]
    return replace(
        head,
        verdict=verdict,
        reason="" if verdict == Verdict.PROVED else f"{place}: {_explained(decisive)}",
        proof=tuple(blocks),
        steps=runner.written,
        models=tested.models,
        uses=tuple(sorted({*head.uses, *names(sources, "theorem"), *(name for each in results for name in each.uses)})),
        axioms=tuple(sorted({*names(sources, "axiom"), *(name for result in results for name in result.axioms)})),
        admitted=tuple(dict.fromkeys(name for result in results for name in result.admitted)),
        regularity=regularity(state.setting.context, theorem.conclusion, sources),
        conditions=tuple(dict.fromkeys(each for result in results for each in result.conditions)),
        counterexample=decisive.counterexample,
    )


def _explained(result: Result) -> str:
    refuted_step = result.verdict == Verdict.REFUTED and result.statement and not result.admitted
    return f"the proof needs ${result.statement}$, which is false" if refuted_step else result.reason


def _start(theorem: Theorem, laws: Laws) -> State:
    scope = theorem.reading.scope
    setting = replace(Setting.blank(laws, scope.latex), is_inner=True).assuming(*theorem.premises)
    fixed = frozenset(free_variables([*theorem.premises, theorem.conclusion]))
    return State(scope, setting, fixed, theorem.conclusion, linked(theorem.reading.formulas[0]))


def _test(theorem: Theorem, state: State) -> Result:
    """What the numeric checker says of the statement itself."""
    for effort, share in _LAW_TESTS if theorem.kind == "law" else _TESTS:
        if (report := models.search(theorem.premises, theorem.conclusion, effort, share)).models:
            break
    if report.counterexample:
        return Result(Verdict.REFUTED, "the claim is false", counterexample=report.counterexample, models=report.models)
    if not report.models and contradiction(state.setting.context):
        return Result(Verdict.OPEN, "the hypotheses contradict each other")
    return Result(Verdict.PROVED, models=report.models)


def _certified(fact: Fact, theorem: Theorem, statements: Mapping[str, Statement]) -> Fact:
    """Close the proof, and require that it proves the very statement that others will cite, from listed ones."""
    for premise in reversed(theorem.premises):
        fact = kernel.discharge(premise, fact)
    for variable in reversed(free_variables([fact.prop])):
        fact = kernel.generalize(variable, fact)
    if fact.hyps or fact.prop != theorem.prop:
        raise InternalError(f"the proof of `{theorem.name}` ends in {fact!r}, which is not its statement")
    require_listed((source for source in fact.sources if source.kind != "admitted"), statements)
    return fact
