"""From checked theorems to the sentences and displays that every format prints."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from proofkit.render.gaps import ESTABLISHED, assertions, standing
from proofkit.render.pieces import Chain, Entry, Item, Paragraph, Row, Span, Spans, formula, plain, prose, text
from proofkit.render.words import Words, sentences
from proofkit.results import Block, Counterexample, Display, Passage, Prose, Result, TheoremResult, Verdict

if TYPE_CHECKING:
    from proofkit.axioms import Axiom

_INLINE_WIDTH = 17.0  # em: a wider formula is displayed


class Outline:
    """Numbers the theorems that are `shown` and the axioms that they use. `known` gives the titles of the others."""

    def __init__(
        self, shown: Sequence[TheoremResult], known: Iterable[TheoremResult], axioms: Mapping[str, Axiom], words: Words
    ) -> None:
        self.words = words
        self.shown = shown
        self.known = {theorem.name: theorem for theorem in known}
        self.refs = {
            theorem.name: Span("ref", words.flat(_kind(theorem)) + "\xa0", _label("thm", theorem.name), str(number))
            for number, theorem in enumerate(shown, 1)
        }
        used = {name for theorem in shown for name in theorem.axioms}
        self.listed = [axiom for name, axiom in axioms.items() if name in used]
        self.axiom_refs = {
            axiom.name: Span("ref", "", _label("ax", axiom.name), words.flat("axiom_number", number=number))
            for number, axiom in enumerate(self.listed, 1)
        }

    def theorems(self) -> list[Entry]:
        return [self._theorem(theorem) for theorem in self.shown]

    def axioms(self) -> list[Entry]:
        return [self._axiom(axiom, self.axiom_refs[axiom.name]) for axiom in self.listed]

    def _axiom(self, axiom: Axiom, ref: Span) -> Entry:
        statement = (*_paragraphs(axiom.about), *self._statement(axiom.hypotheses, (), axiom.statement))
        return Entry(ref.target, "axiom", ref.number, prose(axiom.name), (), (), _run_on(statement))

    def _theorem(self, theorem: TheoremResult) -> Entry:
        verdict = standing(theorem)
        proof = tuple(self._blocks(theorem.proof, Counter(), ""))
        if proof and isinstance(proof[0], Chain):
            proof = (Paragraph(self.words.say("opening")), *proof)
        return Entry(
            label=self.refs[theorem.name].target,
            kind=_kind(theorem),
            number=self.refs[theorem.name].number,
            title=prose(theorem.title or theorem.name),
            mark=self._mark(verdict),
            about=_paragraphs(theorem.about),
            statement=self._statement(theorem.hypotheses, theorem.definitions, theorem.statement),
            notes=tuple(item for note in self._notes(theorem, verdict) for item in _flow(note)),
            proof=proof or (_flow(self.words.say("immediate")) if verdict in ESTABLISHED else ()),
            basis=self._basis(theorem, verdict),
            proved=verdict in ESTABLISHED,
        )

    def _statement(self, hypotheses: Sequence[str], definitions: Sequence[str], claim: str) -> tuple[Item, ...]:
        stated = Span("display", claim)
        if not hypotheses and not definitions:
            return _flow((stated, text(".")))
        given = (("assume", hypotheses), ("define", definitions))
        opening = [self.words.say(key, formulas=self.words.formulas(sources)) for key, sources in given if sources]
        return _flow(sentences(*opening, self.words.say("then", formulas=(stated,))))

    def _notes(self, theorem: TheoremResult, verdict: Verdict) -> Iterator[Spans]:
        say = self.words.say
        if verdict not in ESTABLISHED:
            reason = say("failure", reason=_clause(theorem.reason)) if theorem.reason else ()
            yield sentences(self._mark(verdict), reason, self._counterexample(theorem.counterexample))
        if theorem.conditions:
            yield say("conditions", formulas=self.words.formulas(theorem.conditions))
        if theorem.admitted:
            yield say("admitted", names=self.words.series(map(self._admitted, theorem.admitted)))
        if theorem.regularity:
            clauses = "; ".join(_uncapitalized(sentence.rstrip(". ")) for sentence in theorem.regularity)
            yield say("regularity", sentences=prose(clauses))

    def _admitted(self, name: str) -> Spans:
        """An admitted fact is known by a name or, failing that, by its formula."""
        is_formula = "$" not in name and re.search(r"[\\=<>]", name)
        return (formula(name),) if is_formula else self._cite(name)

    def _counterexample(self, found: Counterexample | None) -> Spans:
        if found is None:
            return ()
        values = self.words.series((formula(name), text(f" = {value}")) for name, value in found.values.items())
        sides = self.words.say("sides", left=found.left, right=found.right) if found.left else ()
        return sentences(self.words.say("counterexample", values=values) if values else (), sides)

    def _basis(self, theorem: TheoremResult, verdict: Verdict) -> Spans:
        words = self.words
        steps, models = words.count("step", theorem.steps), words.count("model", theorem.models)
        cited = [self._cite(name) for name in theorem.uses if not self._is_hidden_law(name)]
        axioms: list[Spans] = [(ref,) for name, ref in self.axiom_refs.items() if name in theorem.axioms]
        axioms += [prose(name) for name in theorem.axioms if name not in self.axiom_refs]
        return sentences(
            words.say("checked", steps=steps, models=models) if verdict in ESTABLISHED else (),
            words.say("uses", names=words.series(cited)) if cited else (),
            words.say("rests", names=words.series(axioms, last="comma")) if axioms else (),
        )

    def _is_hidden_law(self, name: str) -> bool:
        return name not in self.refs and name in self.known and self.known[name].kind == "law"

    def _cite(self, name: str) -> Spans:
        if name in self.refs:
            return (self.refs[name],)
        return prose(self.known[name].title or name if name in self.known else name)

    def _mark(self, verdict: Verdict) -> Spans:
        return () if verdict is Verdict.PROVED else (Span("mark", self.words.flat(f"mark_{verdict}")),)

    def _reason(self, why: str, result: Result | None) -> Spans:
        """The reason as given, then the numbered theorems that the step cites, then a warning if it needs one."""
        if result is None:
            return prose(why)
        cited = [name for name in result.uses if name in self.refs]
        said = [prose(part) for part in why.split(", ") if part not in cited] if "$" not in why else [prose(why)]
        provided = self.words.say("provided", formulas=self.words.formulas(result.conditions))
        parts = [*said, *map(self._cite, cited), provided if result.conditions else ()]
        return sentences(self.words.series(parts, last="comma"), self._mark(result.verdict))

    def _blocks(self, blocks: Iterable[Block], counts: Counter[str], case: str) -> Iterator[Item]:
        """`case` is the number of the enclosing case with its dot; claims are counted through the whole proof."""
        cases = 0
        before: Block | None = None
        for block in blocks:
            if isinstance(block, Prose):
                items = _paragraphs(block.text)
            elif isinstance(block, Display):
                items = tuple(self._display(block))
            elif block.role == "case":
                cases += 1
                items = tuple(self._passage(block, f"{case}{cases}", counts, f"{case}{cases}."))
            elif block.role == "claim" and block.body:
                counts["claim"] += 1
                items = tuple(self._passage(block, str(counts["claim"]), counts, ""))
            else:
                items = tuple(self._passage(block, "", counts, case))
            yield from (*_run_on(items[:1], first=not _starts_paragraph(before, block, items)), *items[1:])
            before = block

    def _display(self, display: Display) -> Iterator[Item]:
        rows = [Row(line.relation, line.right, self._reason(line.why, line.result)) for line in display.lines]
        sources = [display.left, *(f"{row.relation} {row.right}" for row in rows)]
        if any(formula(source).kind == "code" for source in sources):  # an unread step of a draft
            for source, reason in zip(sources, [(), *(row.reason for row in rows)], strict=True):
                yield from _flow(sentences((formula(source),) if source else (), reason))
        elif rows:
            yield Chain(display.left, (*rows[:-1], replace(rows[-1], right=rows[-1].right + ".")))

    def _passage(self, passage: Passage, number: str, counts: Counter[str], case: str) -> Iterator[Item]:
        words, role = self.words, _wording(passage)
        if role == "admit":
            reason = sentences(prose(passage.why), (Span("mark", words.flat("mark_admitted")),))
        else:
            reason = self._reason(passage.why, passage.result)
        lead = (Span("lead", words.flat(f"{role}_lead", number=number)),) if f"{role}_lead" in words.table else ()
        sentence = words.say(
            role,
            formulas=words.formulas(passage.formulas),
            first=words.formulas(passage.formulas[:1]),
            rest=words.formulas(passage.formulas[1:]),
            why=words.say("why", reason=reason) if reason else (),
        )
        yield from _flow(sentences(lead, sentence))
        yield from self._blocks(passage.body, counts, case)
        is_proved = all(step.result.verdict in ESTABLISHED for step in assertions([passage]))
        if role == "claim" and is_proved:
            yield from _run_on(_flow(words.say("claim_done", number=number)), first=True)


def _wording(passage: Passage) -> str:
    """The passage's key in `words.toml`."""
    if passage.role == "claim" and not passage.body:
        return "have"
    return "obtain_any" if passage.role == "obtain" and len(passage.formulas) < 2 else passage.role


def _starts_paragraph(before: Block | None, block: Block, items: Sequence[Item]) -> bool:
    """Sentences run on, except at a heading, after a part that has a body, and between the author's own paragraphs."""
    has_lead = any(isinstance(item, Paragraph) and item.spans[0].kind == "lead" for item in items[:1])
    after_body = isinstance(before, Passage) and bool(before.body)
    return has_lead or after_body or (isinstance(before, Prose) and isinstance(block, Prose))


def _kind(theorem: TheoremResult) -> str:
    return "theorem" if theorem.kind == "theorem" else "lemma"


def _label(prefix: str, name: str) -> str:
    """A name that is safe as a LaTeX label and as an anchor, and that no other name shares."""
    return f"{prefix}-" + re.sub(r"[^A-Za-z0-9_]", lambda found: f"-{ord(found[0]):x}-", name)


def _clause(sentence: str) -> Spans:
    return prose(sentence[:1].upper() + sentence[1:].rstrip(". "))


def _uncapitalized(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:] if sentence[1:2].islower() else sentence


def _paragraphs(source: str) -> tuple[Item, ...]:
    return tuple(item for part in re.split(r"\n\s*\n", source) for item in _flow(prose(part)))


def _run_on(items: Sequence[Item], first: bool = False) -> tuple[Item, ...]:
    return tuple(
        replace(item, continues=True) if isinstance(item, Paragraph) and (k or first) else item
        for k, item in enumerate(items)
    )


def _flow(spans: Spans) -> tuple[Item, ...]:
    """A paragraph, with its wide formulas set as displays that keep the punctuation after them."""
    items: list[Item] = []
    run: list[Span] = []
    rest = list(spans)
    while rest:
        span = rest.pop(0)
        displayed = span.kind == "display" or (span.kind == "math" and span.width > _INLINE_WIDTH)
        if span.kind == "display":
            span = formula(span.text)
        if not displayed or span.kind == "code":
            run.append(span)
            continue
        reason = _take_reason(rest)
        stop = rest[0].text[0] if rest and rest[0].kind == "text" and rest[0].text[0] in ".,;" else ""
        if stop:
            rest[0] = text(rest[0].text[1:] or " ")
        items += [*_paragraph(run), Chain("", (Row("", span.text + stop, reason),))]
        run = []
    return _run_on([*items, *_paragraph(run)])


def _take_reason(rest: list[Span]) -> Spans:
    """A bracketed reason that follows a displayed formula belongs beside it."""
    if rest[:1] != [text(" (")] or text(")") not in rest:
        return ()
    end = len(rest) - 1 - rest[::-1].index(text(")"))
    reason = tuple(rest[1:end])
    del rest[: end + 1]
    return reason


def _paragraph(run: list[Span]) -> list[Item]:
    return [Paragraph(tuple(run))] if plain(tuple(run)).strip() else []
