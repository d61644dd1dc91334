"""A term from deep in a proof, put back into the author's definitions, notation and letters."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofkit.notation import Scope
from proofkit.terms import (
    BOOL,
    App,
    Bind,
    Form,
    Term,
    Var,
    app,
    bind,
    fresh,
    open_body,
    opened,
    parts,
    stem,
    substitute,
)
from proofkit.terms.build import ONE, call


class _Phrase(NamedTuple):
    """Something that the author wrote. Any terms may stand for its `holes`."""

    written: Term
    meaning: Term
    holes: frozenset[Var]


class Restater:
    def __init__(self, scope: Scope, written: Iterable[Term]) -> None:
        self._scope = scope
        self._letters: dict[Term | None, str] = {}  # that the author lets range over each set
        defined = [self._defined(variable) for variable in scope.context.definitions]
        found = [phrase for term in written for phrase in self._phrases(term, frozenset())]
        found += [phrase for phrase in defined if phrase.meaning.size > 2]
        self._known = sorted(found, key=lambda phrase: phrase.written.size)

    def restated(self, term: Term) -> Term:
        """It unfolds to `term`."""
        for phrase in self._known:
            values: dict[Var, Term] = {}
            if _matches(phrase.meaning, term, phrase.holes, values):
                return substitute(phrase.written, {hole: self.restated(value) for hole, value in values.items()})
        if isinstance(term, App):
            return app(term.op, *map(self.restated, term.args), form=term.form)
        if not isinstance(term, Bind):
            return term
        laws = self._scope.context.laws
        outcomes = (outcome for outcome, law in laws.items() if law == term.domain and outcome not in term.free)
        letter = self._letters.get(term.domain, stem(term.variable))
        variable = next(outcomes, None) or fresh(Var(letter, term.variable.type))
        is_size = (term.kind, term.body) == ("sum", ONE) and not isinstance(term.domain, App)
        body, form = self.restated(open_body(term, variable)), Form("size") if is_size else term.form
        return bind(term.kind, variable, term.domain and self.restated(term.domain), body, form)

    def _defined(self, variable: Var) -> _Phrase:
        holes, meaning = [], self._scope.unfold(variable)
        while isinstance(meaning, Bind) and meaning.kind == "lambda":
            hole, meaning = opened(meaning)
            holes.append(hole)
        return _Phrase(call(variable, *holes), meaning, frozenset(holes))

    def _phrases(self, term: Term, holes: frozenset[Var]) -> Iterator[_Phrase]:
        if term.size > 2 and term.type != BOOL:
            yield _Phrase(term, self._scope.unfold(term), holes)
        if isinstance(term, Bind):
            variable, body = opened(term)
            if term.domain is not None:
                if variable in body.free:
                    self._letters.setdefault(self._scope.unfold(term.domain), stem(variable))
                yield from self._phrases(term.domain, holes)
            yield from self._phrases(body, holes | {variable})
        else:
            for part in parts(term):
                yield from self._phrases(part, holes)


def _matches(pattern: Term, term: Term, holes: frozenset[Var], values: dict[Var, Term]) -> bool:
    if pattern.free.isdisjoint(holes):
        return pattern == term
    match pattern, term:
        case Var(), _:
            return not term.loose and term.type == pattern.type and values.setdefault(pattern, term) == term
        case App(), App():
            is_alike = pattern.op == term.op
        case Bind(), Bind():
            is_alike = (pattern.kind, pattern.variable.type) == (term.kind, term.variable.type)
        case _:
            return False
    ours, theirs = tuple(parts(pattern)), tuple(parts(term))
    pairs = zip(ours, theirs, strict=True)
    return is_alike and len(ours) == len(theirs) and all(_matches(a, b, holes, values) for a, b in pairs)
