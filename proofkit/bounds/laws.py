"""Giving a random variable a law, so that what is said of it can be computed exactly."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from proofkit.bounds.quantities import plain, read_value
from proofkit.errors import UsageError
from proofkit.notation import Scope
from proofkit.terms import REAL, App, Bind, Term, Type, Var, app, bind, opened, substitute, substitute_types, subterms
from proofkit.terms.build import ONE, ZERO
from proofkit.terms.types import substitute_type

_INDEX, _OUTCOME = Var("i"), Var("@x")


@dataclass(frozen=True)
class Law:
    """Outcomes become numbers with this law, and the variable becomes its own outcome."""

    types: Mapping[Type, Type]
    values: Mapping[Var, Term]

    def __call__(self, term: Term) -> Term:
        return substitute(substitute_types(term, self.types), self.values)


def read_law(scope: Scope, name: str, text: str) -> Law | None:
    """None if the theorem has no random variable of that name."""
    entries = (each for key, both in scope.context.entries.items() for each in both if _is_named(key, name))
    entry = next((each for each in entries if each.outcome is not None), None)
    if entry is None or entry.outcome is None:
        return None
    unknown = [v for v in scope.context.laws[entry.outcome].free if v.name.startswith("@P")]
    if len(unknown) != 1:
        raise UsageError(f"the theorem fixes the law of `{name}` itself")
    is_family = unknown[0].type.name == "function"
    outcome = (unknown[0].type.args[1] if is_family else unknown[0].type).args[0]
    types = {} if outcome == REAL else {outcome: REAL}
    law = _law(scope, text)
    values = {_retyped(unknown[0], types): bind("lambda", _INDEX, None, law) if is_family else law}
    if entry.variable != entry.outcome:
        identity = bind("lambda", _OUTCOME, None, _OUTCOME)
        variable = _retyped(entry.variable, types)
        values[variable] = bind("lambda", _INDEX, None, identity) if is_family else identity
    if any(variable.type != value.type for variable, value in values.items()):
        raise UsageError(f"one law does not settle `{name}`, which the theorem allows any joint law")
    return Law(types, values)


def _is_named(symbol: str, name: str) -> bool:
    return plain(symbol) == re.sub(r"_[a-z]$", "", plain(name))


def _retyped(variable: Var, types: Mapping[Type, Type]) -> Var:
    return Var(variable.name, substitute_type(variable.type, types))


def _law(scope: Scope, text: str) -> Term:
    if plain(text).lower() == "rademacher":
        return App("rademacher")
    if found := re.fullmatch(r"(?:\\\w+\{)?bernoulli\}?\s*\((.+)\)", text, re.IGNORECASE):
        return app("bernoulli", read_value(scope, found[1]))
    raise UsageError(f"`{text}` is not a law that can be computed with; use `Bernoulli(p)` or `Rademacher`")


def simplified(term: Term) -> Term:
    """The same value with less work: a sample that is read once is one draw, and equal terms are counted."""
    if isinstance(term, App):
        return app(term.op, *map(simplified, term.args), form=term.form)
    if not isinstance(term, Bind) or term.domain is None:
        return term
    variable, body = opened(term)
    if term.kind == "forall" and _draw(term) and isinstance(body, Bind) and body.kind == "forall":
        index, inner = opened(body)
        if body.domain is not None and variable not in body.domain.free:
            return simplified(bind("forall", index, body.domain, bind("forall", variable, term.domain, inner)))
    body = simplified(body)
    if term.kind in ("expect", "forall") and (law := _draw(term)) and _is_read_once(variable, body):
        one = Var(variable.name, variable.type.args[1])
        return bind(term.kind, one, law, substitute(body, {variable: bind("lambda", _INDEX, None, one)}))
    return _counted(term, body) if variable not in body.free else bind(term.kind, variable, term.domain, body)


def _draw(binder: Bind) -> Term | None:
    """The law of each entry, if the binder is over a sample whose entries share one."""
    match binder.domain:
        case App("product", (Bind("lambda", None, law),)) if not law.loose:
            return law
    return None


def _is_read_once(sample: Var, body: Term) -> bool:
    reads = [t.args[1] for t in subterms(body) if isinstance(t, App) and t.op == "apply" and t.args[0] == sample]
    mentions = sum(part == sample for part in subterms(body))
    return len(reads) == mentions and len(set(reads)) <= 1 and not any(index.loose for index in reads)


def _counted(binder: Bind, body: Term) -> Term:
    """A binder whose body does not depend on its variable."""
    match binder.kind, binder.domain:
        case "sum" | "prod" | "forall", App("range", (low, high)):
            first, last = app("ceil", low), app("floor", high)
            count = app("max", app("add", app("sub", last, first), ONE), ZERO)
            if binder.kind == "forall":
                return app("implies", app("le", first, last), body)
            return app("mul", count, body) if binder.kind == "sum" else app("pow", body, count)
    return Bind(binder.kind, binder.variable, binder.domain, body, binder.form)
