"""From checked theorems to the entries that every format prints."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from proofkit.render.chapters import chapters
from proofkit.render.clauses import asserted, clauses
from proofkit.render.flow import displayed, flow, run_on
from proofkit.render.formats import Detail
from proofkit.render.gaps import ESTABLISHED, standing
from proofkit.render.groups import groups
from proofkit.render.pieces import Entry, Item, Spans, formula, prose, text
from proofkit.render.proofs import Goal, ProofWriter, defined, mark, paragraphs
from proofkit.render.references import References, kind_of
from proofkit.results import Counterexample, TheoremResult, Verdict
lazy from proofkit.axioms import Axiom


class Outline:
    def __init__(self, shown: Sequence[TheoremResult], references: References, detail: Detail) -> None:
        self.shown, self.detail = shown, detail
        self.refs, self.words = references, references.words
        chains = (each.name for each in shown if each.kind == "derivation")  # their names hold the paths of files
        self._chains = {name: number for number, name in enumerate(chains, 1)}

    def theorems(self) -> list[Entry]:
        headings = zip(self.shown, chapters(self.shown), strict=True)
        return [replace(self._theorem(each), chapter=self.words.phrase(heading)) for each, heading in headings]

    def axioms(self, axioms: Mapping[str, Axiom]) -> list[Entry]:
        entries = []
        for name, ref in self.refs.axioms.items():
            axiom = axioms[name]
            about, statement = self.words.phrase(axiom.about), self._statement(axiom.hypotheses, axiom.statement)
            statement = run_on((*flow(about, self.words), *statement))
            entries.append(
                Entry(name, ref.target, "axiom", ref.number, prose(name.replace("_", " ")), (), (), statement)
            )
        return entries

    def laws(self) -> list[Entry]:
        entries = []
        for name, ref in self.refs.laws.items():
            law = self.refs.known[name]
            statement = self._statement(law.hypotheses, law.statement, law.definitions)
            entries.append(
                Entry(name, ref.target, "law", "", prose(ref.text), (), (), statement, basis=self._basis(law))
            )
        return entries

    def _theorem(self, theorem: TheoremResult) -> Entry:
        words, verdict = self.words, standing(theorem)
        ref = self.refs.theorems.get(theorem.name)
        return Entry(
            name=theorem.name,
            label=ref.target if ref else f"chain-{self._chains[theorem.name]}",
            kind=kind_of(theorem),
            number=ref.number if ref else "",
            title=words.phrase(theorem.title or theorem.name),
            mark=mark(verdict, words),
            about=paragraphs(theorem.about, words),
            statement=self._statement(theorem.hypotheses, theorem.statement, *self._notation(theorem)),
            notes=tuple(item for note in self._notes(theorem, verdict) for item in flow(note, words)),
            proof=self._proof(theorem, verdict),
            regularity=self.regularity([theorem]),
            basis=self._basis(theorem) if self.detail is not Detail.STATEMENT else (),
            proved=verdict in ESTABLISHED,
            links=tuple((words.flat(key), spans) for key, spans in self._links(theorem) if spans),
        )

    def regularity(self, theorems: Iterable[TheoremResult]) -> Spans:
        """What these take for granted, in one sentence."""
        words, each = self.words, dict.fromkeys(sentence for one in theorems for sentence in one.regularity)
        said = words.series(map(_uncapitalized, map(words.phrase, each)), last="semicolon", between="semicolon")
        return words.say("regularity", sentences=said) if said else ()

    def _proof(self, theorem: TheoremResult, verdict: Verdict) -> tuple[Item, ...]:
        is_chain = theorem.kind == "derivation"
        if theorem.kind == "definition" or (self.detail is Detail.STATEMENT and not is_chain):
            return ()
        writer = ProofWriter(self.refs, with_workings=self.detail is Detail.FULL)
        proof = tuple(writer.blocks(theorem.proof, Goal(theorem.statement), opening="" if is_chain else "opening"))
        return proof or (flow(self.words.say("immediate"), self.words) if verdict in ESTABLISHED else ())

    def _notation(self, theorem: TheoremResult) -> tuple[list[str], list[str]]:
        """The theorem's own definitions, and the names of those that the document has given already."""
        earlier = [each for each in self.shown if each.kind == "definition" and each.name in theorem.uses]
        given = [each for each in earlier if set(each.definitions[-1:]) <= set(theorem.definitions)]
        own = [each for each in theorem.definitions if not any(each in other.definitions for other in given)]
        return own, [each.name for each in given]

    def _statement(
        self, hypotheses: Sequence[str], claim: str, definitions: Sequence[str] = (), given: Sequence[str] = ()
    ) -> tuple[Item, ...]:
        """Definitions follow the hypotheses, unless those need them."""
        words = self.words
        formulas = (defined if claim else displayed)(definitions, words)
        setting = [
            words.say("assume", formulas=clauses(hypotheses, words)) if hypotheses else (),
            words.say("define", formulas=formulas) if definitions else (),
        ]
        symbols = {group.symbol for each in definitions for group in groups(each)[:1]}
        is_needed = any(
            re.search(rf"(?<![A-Za-z{{]){re.escape(s)}(?![A-Za-z])", h) for s in symbols for h in hypotheses
        )
        said = (
            words.say("notation", names=self.refs.cite_all(given)) if given else (),
            *(reversed(setting) if is_needed else setting),
        )
        claimed = asserted(claim, words, "then" if any(said) else "outright") if claim else ()
        return flow(words.sentences(*said, claimed), words)

    def _notes(self, theorem: TheoremResult, verdict: Verdict) -> Iterator[Spans]:
        words = self.words
        if theorem.kind == "derivation":  # each of its steps speaks for itself
            return
        if verdict not in ESTABLISHED:
            reason = words.say("failure", reason=_clause(theorem.reason)) if theorem.reason else ()
            yield words.sentences(mark(verdict, words), reason, self._counterexample(theorem.counterexample))
        if theorem.conditions:
            yield words.say("conditions", formulas=words.formulas(theorem.conditions))
        if theorem.admitted:
            yield words.say("admitted", names=words.series(map(self._admitted, theorem.admitted)))

    def _admitted(self, name: str) -> Spans:
        """An admitted fact is known by a name or, failing that, by its formula."""
        is_formula = "$" not in name and re.search(r"[\\=<>]", name)
        return (formula(name),) if is_formula else self.refs.cite(name)

    def _counterexample(self, found: Counterexample | None) -> Spans:
        if found is None:
            return ()
        words = self.words
        values = words.series((formula(name), text(f" = {value}")) for name, value in found.values.items())
        sides = words.say("sides", left=found.left, right=found.right) if found.left else ()
        return words.sentences(words.say("counterexample", values=values) if values else (), sides)

    def _basis(self, theorem: TheoremResult) -> Spans:
        if theorem.kind == "definition":
            return ()
        words, refs = self.words, self.refs
        steps, models = words.count("step", theorem.steps), words.count("model", theorem.models)
        key = "checked" if theorem.steps and theorem.models else "checked_steps" if theorem.steps else "checked_alone"
        cited = [
            name for name in refs.in_order(theorem.uses) if not refs.is_hidden_law(name) and not self._defines(name)
        ]
        axioms = refs.cite_axioms(theorem.axioms)
        return words.sentences(
            words.say(key, steps=steps, models=models) if standing(theorem) in ESTABLISHED else (),
            words.say("uses", names=refs.cite_all(cited)) if cited else (),
            words.say("rests", names=axioms) if axioms else (),
        )

    def _defines(self, name: str) -> bool:
        return name in self.refs.known and self.refs.known[name].kind == "definition"

    def _links(self, theorem: TheoremResult) -> Iterator[tuple[str, Spans]]:
        refs = self.refs
        users = [each.name for each in self.shown if theorem.name in each.uses]
        for key, names in (
            ("rests_on", [name for name in refs.theorems if name in theorem.uses]),
            ("laws", [name for name in theorem.uses if name in refs.laws]),
            ("used_by", users),
        ):
            yield key, self.words.series(map(refs.cite_in_full, names), last="comma")


def _clause(sentence: str) -> Spans:
    return prose(sentence[:1].upper() + sentence[1:].rstrip(". "))


def _uncapitalized(sentence: Spans) -> Spans:
    """As a clause: with a small first letter, and no full stop."""
    spans = list(sentence)
    if spans and spans[0].kind == "text" and (said := spans[0].text)[1:2].islower():
        spans[0] = text(said[0].lower() + said[1:])
    if spans and spans[-1].kind == "text":
        spans[-1] = text(spans[-1].text.rstrip(".。 "))
    return tuple(span for span in spans if span.text)
