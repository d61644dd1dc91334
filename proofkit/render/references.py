"""The numbers and labels of a document, and how one part of it speaks of another."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from proofkit.render.pieces import Span, Spans, text
from proofkit.render.words import Words
from proofkit.results import TheoremResult
lazy from proofkit.axioms import Axiom


class References:
    """Numbers the theorems that are `shown` and the axioms that they use. `known` gives the titles of the others."""

    def __init__(
        self,
        shown: Sequence[TheoremResult],
        known: Iterable[TheoremResult],
        axioms: Mapping[str, Axiom],
        words: Words,
        prefix: str = "",
        with_laws: bool = False,
    ) -> None:
        self.words = words
        self.known = {theorem.name: theorem for theorem in known}
        numbered = [theorem for theorem in shown if theorem.kind != "derivation"]
        self.theorems = {
            each.name: Span("ref", words.flat(kind_of(each)) + "\xa0", label(prefix + "thm", each.name), str(number))
            for number, each in enumerate(numbered, 1)
        }
        used = {name for theorem in shown for name in theorem.axioms}
        self.axioms = {
            name: Span("ref", "", label(prefix + "ax", name), words.flat("axiom_number", number=number))
            for number, name in enumerate((name for name in axioms if name in used), 1)
        }
        laws = [name for name in self.known if self.is_hidden_law(name)] if with_laws else []
        self.laws = {name: Span("ref", name.replace("_", " "), label("law", name)) for name in laws}

    def is_hidden_law(self, name: str) -> bool:
        return name not in self.theorems and name in self.known and self.known[name].kind == "law"

    def in_order(self, names: Collection[str]) -> list[str]:
        return [name for name in dict.fromkeys([*self.known, *names]) if name in names]

    def title(self, name: str) -> Spans:
        return self.words.phrase(self.known[name].title or name if name in self.known else name)

    def cite(self, name: str) -> Spans:
        ref = self.theorems.get(name) or self.laws.get(name)
        return (ref,) if ref else uncapitalized(self.title(name))

    def cite_all(self, names: Sequence[str]) -> Spans:
        """`Definitions 1 and 4`, where all are of one kind."""
        kinds = {kind_of(self.known[name]) if name in self.theorems else "" for name in names}
        if len(names) < 2 or len(kinds) > 1 or "" in kinds:
            return self.words.series(map(self.cite, names))
        first, *others = (self.theorems[name] for name in names)
        first = replace(first, text=self.words.flat(f"{kinds.pop()}s") + "\xa0")
        return self.words.series((ref,) for ref in (first, *(replace(each, text="") for each in others)))

    def cite_in_full(self, name: str) -> Spans:
        if name not in self.theorems:
            return self.cite(name)
        return self.cite(name) + self.words.say("why", reason=self.title(name))

    def cite_axioms(self, names: Collection[str]) -> Spans:
        """Those that the document states, with runs shortened as in A1–A4."""
        runs = [list(run) for is_used, run in groupby(self.axioms, names.__contains__) if is_used]
        cited: list[Spans] = []
        for run in ([self.axioms[name] for name in each] for each in runs):
            cited += [(run[0], text("–"), run[-1])] if len(run) > 2 else [(ref,) for ref in run]
        return self.words.series(cited, last="comma")


def kind_of(theorem: TheoremResult) -> str:
    return "lemma" if theorem.kind == "law" else theorem.kind


def label(prefix: str, name: str) -> str:
    """A name that is safe as a LaTeX label, an anchor and a file name, and that no other name shares."""
    return f"{prefix}-" + re.sub(r"[^A-Za-z0-9_]", lambda found: f"-{ord(found[0]):x}-", name)


def uncapitalized(title: Spans) -> Spans:
    """For the middle of a sentence. Only an article is sure not to be a name."""
    if title and title[0].kind == "text" and re.match(r"(The|An?) [a-zA-Z]", title[0].text):
        return (text(title[0].text[0].lower() + title[0].text[1:]), *title[1:])
    return title
