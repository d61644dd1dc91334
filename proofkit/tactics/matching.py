"""Find the values of a rule's variables that make a pattern look like a term.

A match only proposes values: the instance is made by the kernel, and compared with the goal.
"""

from collections.abc import Iterable, Sequence

from proofkit.errors import TermError
from proofkit.kernel import Fact
from proofkit.tactics.rules import Rule
from proofkit.terms import (
    BOOL,
    REAL,
    App,
    Bind,
    Term,
    Type,
    Var,
    app,
    bind,
    fresh,
    opened,
    substitute,
    substitute_types,
    subterms,
)
from proofkit.terms.build import head, spine
from proofkit.terms.types import match_type, substitute_type


def replace(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    if old.size >= term.size or not old.free <= term.free:
        return term
    if isinstance(term, Bind):
        domain = None if term.domain is None else replace(term.domain, old, new)
        return Bind(term.kind, term.variable, domain, replace(term.body, old, new), term.form)
    if isinstance(term, App):
        return app(term.op, *(replace(arg, old, new) for arg in term.args), form=term.form)
    return term


class Match:
    """A lenient match passes over numbers and conditions that differ, and takes what values it can from the rest."""

    def __init__(self, rule: Rule, lenient: bool = False) -> None:
        self.rule = rule
        self.lenient = lenient
        self.values: dict[Var, Term] = {}
        self.types: dict[Type, Type] = {}
        self._bound: dict[Var, Var] = {}  # the pattern's opened variables, and the term's
        self._later: list[tuple[Term, Term]] = []

    def copy(self) -> Match:
        other = Match(self.rule, self.lenient)
        other.values, other.types = dict(self.values), dict(self.types)
        return other

    @property
    def complete(self) -> bool:
        return len(self.values) == len(self.rule.variables)

    def unknowns(self, pattern: Term) -> list[Var]:
        return [v for v in self.rule.variables if v in pattern.free and v not in self.values]

    def instance(self) -> Fact:
        return self.rule.instance(self.values, self.types)

    def extend(self, pattern: Term, term: Term) -> bool:
        """Add the values that make `pattern` into `term`. After False the match is of no further use."""
        self._later = []
        try:
            if not self._match(pattern, term):
                return False
            waiting, self._later = self._later, []
            return all(self._match(*pair, last=True) or self.lenient for pair in waiting)
        except TermError:
            return False

    def settled(self, pattern: Term, candidates: Iterable[Term], lenient: bool = False) -> Match:
        """This match, extended by the first candidate that gives a value to every unknown of the pattern."""
        for candidate in candidates if self.unknowns(pattern) and head(pattern) else ():
            trial = self.copy()
            trial.lenient = lenient
            if trial.extend(pattern, candidate) and not trial.unknowns(pattern):
                return trial
        return self

    def value(self, pattern: Term) -> Term:
        """The pattern with the values found so far."""
        known = {**self.values, **self._bound}
        values = {Var(v.name, substitute_type(v.type, self.types)): known[v] for v in pattern.free if v in known}
        changed = {old: new for old, new in self.types.items() if old != new}
        return substitute(substitute_types(pattern, changed) if changed else pattern, values)

    def _same_type(self, pattern: Type, actual: Type) -> bool:
        return match_type(pattern, actual, self.types) if self.rule.types else pattern == actual

    def _match(self, pattern: Term, term: Term, last: bool = False) -> bool:
        function, arguments = spine(pattern)
        if isinstance(function, Var) and function in self.rule.variables:
            if not self._same_type(pattern.type, term.type):
                return False
            if not any(self.unknowns(argument) for argument in arguments):
                if function in self.values:
                    return self.value(pattern) == term
                if last or all(not argument.free.isdisjoint(self._bound) for argument in arguments):
                    return self.assign(function, [self.value(argument) for argument in arguments], term)
            if not last:
                self._later.append((pattern, term))
                return True
            if function in self.values and isinstance(self.values[function], Bind):
                return self._match_known(function, arguments, term)
        if isinstance(pattern, App) and isinstance(term, App):
            same = pattern.op == term.op and len(pattern.args) == len(term.args)
            return same and all(self._part(p, t, last) for p, t in zip(pattern.args, term.args, strict=True))
        if isinstance(pattern, Bind) and isinstance(term, Bind):
            return self._match_binders(pattern, term, last)
        return (self._bound.get(pattern, pattern) if isinstance(pattern, Var) else pattern) == term

    def _match_known(self, function: Var, arguments: list[Term], term: Term) -> bool:
        """f(y) for a known f and an unknown y."""
        pattern = self.values[function]
        for argument in arguments:
            pattern = app("apply", pattern, argument)
        return self._match(pattern, term, True)

    def _match_binders(self, pattern: Bind, term: Bind, last: bool) -> bool:
        if pattern.kind != term.kind or not self._same_type(pattern.variable.type, term.variable.type):
            return False
        if pattern.domain is None or term.domain is None:
            if pattern.domain is not term.domain:
                return False
        elif pattern.domain.type.name != term.domain.type.name or not self._match(pattern.domain, term.domain, last):
            return False
        (ours, pattern_body), (theirs, term_body) = opened(pattern), opened(term)
        self._bound[ours] = theirs
        return self._part(pattern_body, term_body, last)

    def _part(self, pattern: Term, term: Term, last: bool) -> bool:
        if not self.lenient or pattern.type not in (REAL, BOOL):
            return self._match(pattern, term, last)
        if not self._attempt(pattern, term, last) and not self._up_to_a_constant(pattern, term, last):
            for inner in subterms(pattern):  # a binder is recognisable even in other surroundings
                if isinstance(inner, Bind) and not inner.loose and inner is not pattern and self.unknowns(inner):
                    alike = (t for t in subterms(term) if head(t) == inner.kind and not t.loose)
                    any(self._attempt(inner, candidate, last) for candidate in alike)
        return True

    def _up_to_a_constant(self, pattern: Term, term: Term, last: bool) -> bool:
        """X − E[X] is much like any other term that depends on the outcome."""
        if not isinstance(pattern, App) or pattern.op not in ("add", "sub"):
            return False
        varying = [arg for arg in pattern.args if not arg.free.isdisjoint(list(self._bound)[-1:])]
        return len(varying) == 1 and self._attempt(varying[0], term, last)

    def _attempt(self, pattern: Term, term: Term, last: bool) -> bool:
        saved = dict(self.values), dict(self.types), list(self._later)
        if self._match(pattern, term, last):
            return True
        self.values, self.types, self._later = saved
        return False

    def assign(self, function: Var, arguments: list[Term], term: Term) -> bool:
        """Solve function(arguments) = term by abstracting the arguments, the last and largest first."""
        parameters = [a if isinstance(a, Var) else Var("x", a.type) for a in arguments]
        parameters = [fresh(parameter) for parameter in parameters]
        for argument, parameter in sorted(zip(arguments, parameters, strict=True), key=lambda pair: -pair[0].size):
            term = replace(term, argument, parameter)
        for parameter in reversed(parameters):
            term = bind("lambda", parameter, None, term)
        if not term.free.isdisjoint(self._bound.values()) or not self._same_type(function.type, term.type):
            return False
        self.values[function] = term
        return True


def instance_for(rule: Rule, pattern: Term, term: Term, known: Sequence[Fact] = ()) -> Fact | None:
    """The instance in which `pattern` is exactly `term`. Variables left over come from premises that are `known`."""
    if not may_match(rule, pattern, term) or not (match := Match(rule)).extend(pattern, term):
        return None
    for premise in sorted(rule.premises, key=lambda premise: -premise.size) if not match.complete else ():
        match = match.settled(premise, (fact.prop for fact in known))
    return match.instance() if match.complete else None


def may_match(rule: Rule, pattern: Term, term: Term) -> bool:
    """A quick look at the operators alone."""
    if isinstance(pattern, Bind):
        if not isinstance(term, Bind) or pattern.kind != term.kind:
            return False
        domains = pattern.domain is None or term.domain is None or may_match(rule, pattern.domain, term.domain)
        return domains and may_match(rule, pattern.body, term.body)
    if not isinstance(pattern, App):
        return isinstance(pattern, Var) or bool(pattern.loose) or pattern == term
    if pattern.op == "apply" and spine(pattern)[0] in rule.variables:
        return True
    return (
        isinstance(term, App)
        and pattern.op == term.op
        and all(may_match(rule, p, t) for p, t in zip(pattern.args, term.args, strict=False))
    )
