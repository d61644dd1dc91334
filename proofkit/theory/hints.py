"""Turn the name in a hint into a rule."""

import difflib
from collections.abc import Collection, Mapping, Set

from proofkit.axioms import Statement
from proofkit.errors import UsageError
from proofkit.notation import Scope
from proofkit.tactics.rules import Rule, cited
from proofkit.terms import Term, Type, Var, stem
from proofkit.terms.build import free_variables
from proofkit.terms.types import match_type, substitute_type
from proofkit.theory.declare import Use


def unknown_name(name: str, known: Collection[str]) -> UsageError:
    close = difflib.get_close_matches(name.lower(), known, n=3)
    remedy = (
        f"did you mean {' or '.join(f'`{each}`' for each in close)}?" if close else "`proofkit list` shows them all"
    )
    return UsageError(f"there is no theorem named `{name}`; {remedy}")


def resolve(use: Use, statements: Mapping[str, Statement], scope: Scope, fixed: Set[Var] = frozenset()) -> Rule:
    """The named statement at the given values. A symbol in them that is not `fixed` is left for matching to find."""
    if use.name not in statements:
        raise unknown_name(use.name, statements)
    rule = cited(statements[use.name])
    symbols = {stem(variable): variable for variable in rule.variables}
    values: dict[Var, Term] = {}
    types: dict[Type, Type] = {}
    for symbol, text in use.values:
        if symbol not in symbols:
            listed = ", ".join(name for name in symbols if not name.startswith("@"))
            raise UsageError(f"`{use.name}` has no symbol `{symbol}`; it has {listed}")
        variable = symbols[symbol]
        values[variable] = scope.unfold(scope.term(text, substitute_type(variable.type, types)))
        match_type(variable.type, values[variable].type, types)
    return rule.partly(values, [v for v in free_variables(values.values()) if v not in fixed]) if values else rule
