"""A checked proof, in sentences and chains."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from proofkit.render.clauses import arbitrary, capitalized, clauses, is_sentence, quantified, with_range
from proofkit.render.flow import displayed, flow, is_displayed, run_on
from proofkit.render.gaps import ESTABLISHED, assertions
from proofkit.render.groups import stretched
from proofkit.render.pieces import Chain, Check, Item, Paragraph, Row, Span, Spans, formula, plain, width
from proofkit.render.references import References, uncapitalized
from proofkit.render.words import Words
from proofkit.results import Block, Display, Passage, Prose, Result, Verdict

_WHY = (Span("why", "why"),)
_SELF_EVIDENT = "by the above"  # as the reason of a sentence that begins with "Hence"
_LONGEST_TITLE = 14.0  # em: a theorem with a longer one is cited by its number alone


def mark(verdict: Verdict, words: Words) -> Spans:
    return () if verdict is Verdict.PROVED else (Span("mark", words.flat(f"mark_{verdict}")),)


def paragraphs(source: str, words: Words) -> tuple[Item, ...]:
    return tuple(item for part in re.split(r"\n\s*\n", source) for item in flow(words.phrase(part), words))


def defined(sources: Sequence[str], words: Words) -> Spans:
    """If one definition needs a display, all stand in it."""
    return displayed(sources, words) if any(map(is_displayed, sources)) else words.formulas(sources)


class Goal(NamedTuple):
    """What a part of a proof is to show, and the words that say that it has been shown."""

    latex: str
    key: str = "conclude_goal"
    number: str = ""


class ProofWriter:
    """For one proof, through which claims are counted."""

    def __init__(self, references: References, with_workings: bool) -> None:
        self.refs, self.words = references, references.words
        self.with_workings = with_workings
        self.claims: Counter[str] = Counter()  # by the number of the claim that they stand in
        self.inside = ""
        self.said = ""  # the key of the last sentence that stated a fact

    def blocks(self, blocks: Iterable[Block], goal: Goal, case: str = "", opening: str = "opening") -> Iterator[Item]:
        """`case` is the number of the enclosing case with its dot, and `opening` leads to a chain that comes first."""
        cases = 0
        before: Block | None = None
        for block in blocks:
            link = opening if before is None else _link(before)
            if isinstance(block, Prose):
                items = paragraphs(block.text, self.words)
            elif isinstance(block, Display):
                items = (*flow(self.words.say(link) if link else (), self.words), *self._display(block))
            elif block.role == "case":
                cases += 1
                items = tuple(self._passage(block, goal, f"{case}{cases}", f"{case}{cases}."))
            elif claim := _claim(block):
                items = tuple(self._claim(claim, block.formulas if block is not claim else (), link, case))
            else:
                items = tuple(self._passage(block, goal, "", case))
            yield from (*run_on(items[:1], first=not _starts_paragraph(before, block, items)), *items[1:])
            before = block

    def _display(self, display: Display) -> Iterator[Item]:
        rows = [
            Row(line.relation, stretched(line.right), self._reason(line.why, line.result), self._check(line.result))
            for line in display.lines
        ]
        sources = [display.left, *(f"{row.relation} {row.right}" for row in rows)]
        if any(formula(source).kind == "code" for source in sources):  # an unread step of a draft
            for source, reason in zip(sources, [(), *(row.reason for row in rows)], strict=True):
                yield from flow(self.words.sentences((formula(source),) if source else (), reason), self.words)
        elif rows:
            yield Chain(stretched(display.left), (*rows[:-1], replace(rows[-1], right=rows[-1].right + ".")))

    def _claim(self, claim: Passage, hypotheses: Sequence[str], link: str, case: str) -> Iterator[Item]:
        """Its own hypotheses stand in the same sentence, so that the reader sees how far they hold."""
        words = self.words
        symbols, conditions = arbitrary(hypotheses)
        key = "have" + "_every" * bool(symbols) + "_if" * bool(conditions)
        if len(claim.body) == 1 and _concludes(claim.body[0], claim):  # its proof is no more than a reason
            claim = replace(claim, body=(), result=claim.body[0].result, why=claim.body[0].why)
        if key == "have" and link == "opening_next" and not claim.body and claim.why == _SELF_EVIDENT:
            key, claim = "conclude_more" if self.said == "conclude" else "conclude", replace(claim, why="")
        elif key == "have" and link == "opening_next" and not claim.body:
            key = "have_yet_more" if self.said == "have_more" else "have_more"
        elif key == "have_if" and claim.formulas == (r"\bot",):
            key = "have_not"
        said = clauses(claim.formulas, words)
        if key in ("have", "have_every") and is_sentence(claim.formulas[0], words):
            key, said = f"{key}_bare", capitalized(said) if key == "have" else said
        self.said = key
        sentence = words.say(
            key,
            formulas=said,
            symbols=words.formulas(symbols),
            conditions=clauses(conditions, words),
            why=_WHY,
        )
        if not claim.body:
            yield from flow(sentence, words, self._reason(claim.why, claim.result), self._check(claim.result))
            return
        outer = self.inside
        self.claims[outer] += 1
        number = f"{outer}{self.claims[outer]}"
        lead = (Span("lead", words.flat("claim_lead", number=number)),)
        flaw = mark(claim.result.verdict, words) if claim.result else ()
        yield from flow(words.sentences(lead, sentence), words, words.sentences(words.phrase(claim.why), flaw))
        if not isinstance(claim.body[0], Display):
            yield Paragraph((Span("lead", words.flat("claim_proof")),), continues=True)
        self.inside = f"{number}."
        yield from self.blocks(claim.body, Goal(claim.formulas[0], "claim_done", number), case, "opening_claim")
        self.inside = outer
        is_proved = all(step.result.verdict in ESTABLISHED for step in assertions([claim]))
        if is_proved and not _concludes(claim.body[-1], claim):
            yield from _closing(run_on(flow(words.say("claim_done", number=number, why=()), words), first=True))

    def _passage(self, passage: Passage, goal: Goal, number: str, case: str) -> Iterator[Item]:
        words, role = self.words, passage.role
        why = "" if role == "conclude" and passage.why == _SELF_EVIDENT else passage.why
        reason = self._reason(why, passage.result)
        if role == "admit":
            reason = words.sentences(words.phrase(why), (Span("mark", words.flat("mark_admitted")),))
        elif role == "conclude" and passage.formulas == (goal.latex,):
            role, number = goal.key, goal.number
        elif role == "case":
            goal = Goal(goal.latex, "conclude_case" if len(passage.body) > 1 else "conclude_case_alone")
        elif role == "suppose" and not arbitrary(passage.formulas)[1]:
            role = "fix"
        elif role == "witness" and len(set(passage.formulas)) > 1:
            role = "witness_for"
        elif role == "witness":
            passage = replace(passage, formulas=passage.formulas[:1])
        elif role == "obtain":
            passage = replace(passage, formulas=with_range(*passage.formulas))
            role = "obtain" if passage.formulas[1:] else "obtain_any"
        lead = (Span("lead", words.flat(f"{role}_lead", number=number)),) if f"{role}_lead" in words.table else ()
        sentence = words.say(
            role,
            formulas=(defined if role == "let" else clauses)(passage.formulas, words),
            symbols=words.formulas(arbitrary(passage.formulas)[0]),
            first=words.formulas(passage.formulas[:1]),
            rest=clauses(passage.formulas[1:], words),
            number=number,
            why=_WHY,
        )
        items = flow(words.sentences(lead, sentence), words, reason, self._check(passage.result))
        yield from _closing(items) if role == goal.key else items
        yield from self.blocks(passage.body, goal, case, "opening_then")

    def _reason(self, why: str, result: Result | None) -> Spans:
        """The reason as given, then the numbered theorems that the step cites, then a warning if it needs one."""
        words = self.words
        if result is None:
            return words.phrase(why)
        cited = [name for name in result.uses if name in self.refs.theorems]
        said = () if why in cited else uncapitalized(words.phrase(why))
        if width(said) > _LONGEST_TITLE and any(why == self.refs.known[name].title for name in cited):
            said = ()
        provided = words.say("provided", formulas=words.formulas(result.conditions)) if result.conditions else ()
        listed = words.series([said, *map(self.refs.cite, cited), provided], last="comma")
        return words.sentences(listed, mark(result.verdict, words))

    def _check(self, result: Result | None) -> Check | None:
        if result is None:
            return None
        words, refs = self.words, self.refs
        rule = uncapitalized(words.phrase(result.reason))
        basis = [*(refs.cite(name) for name in result.uses), refs.cite_axioms(result.axioms)]
        notes = (
            words.say("rule" if result.verdict is Verdict.PROVED else "failure", reason=rule) if plain(rule) else (),
            words.say("uses", names=words.series(basis, last="comma")) if any(basis) else (),
            words.say("tested", models=words.count("model", result.models)) if result.models else (),
        )
        workings = [
            words.say(
                "because_more" if k else "because",
                formula=quantified(each.statement, words, "large"),
                why=words.say("why", reason=reason) if (reason := self._reason(each.reason, each)) else (),
            )
            for k, each in enumerate(result.workings if self.with_workings else ())
        ]
        said = words.flat(f"verdict_{result.verdict}")
        return Check(result.verdict, said, tuple(filter(None, notes)), tuple(workings))


def _claim(passage: Passage) -> Passage | None:
    """The claim that the passage is, or that alone stands under its hypotheses."""
    inner = passage.body[0] if passage.role == "suppose" and len(passage.body) == 1 else passage
    return inner if isinstance(inner, Passage) and inner.role == "claim" else None


def _concludes(block: Block, claim: Passage) -> TypeGuard[Passage]:
    return isinstance(block, Passage) and (block.role, block.formulas) == ("conclude", claim.formulas)


def _closing(items: Sequence[Item]) -> Iterator[Item]:
    return (replace(item, closes=True) if isinstance(item, Paragraph) else item for item in items)


def _link(before: Block) -> str:
    """The key of the word that leads from this block to a chain."""
    if isinstance(before, Prose):
        return ""
    return "opening_then" if isinstance(before, Passage) and before.role in ("let", "obtain") else "opening_next"


def _starts_paragraph(before: Block | None, block: Block, items: Sequence[Item]) -> bool:
    """Sentences run on, except at a heading, after a case or the like, and between the author's own paragraphs."""
    has_lead = any(isinstance(item, Paragraph) and item.spans[0].kind == "lead" for item in items[:1])
    claim = _claim(before) if isinstance(before, Passage) else None
    after_body = isinstance(before, Passage) and not claim and bool(before.body)  # a claim says itself that it is done
    return has_lead or after_body or (isinstance(before, Prose) and isinstance(block, Prose))
