"""Facts made ready for use, and the book of those that a proof may cite."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from proofkit import kernel
from proofkit.axioms import AXIOMS, DEFINITIONS, Axiom, Role, Statement
from proofkit.errors import KernelError
from proofkit.kernel import Fact, Source
from proofkit.terms import App, Bind, Term, Type, Var, fresh, stem, subterms
from proofkit.terms.types import match_type, substitute_type


@dataclass(frozen=True)
class Rule:
    """`fact` is `premise → … → conclusion`, true for all values of `variables` and of the type variables `types`."""

    name: str
    variables: tuple[Var, ...]
    types: frozenset[Type]
    premises: tuple[Term, ...]
    conclusion: Term
    fact: Fact

    @staticmethod
    def of(fact: Fact, name: str = "") -> Rule:
        """Open the quantifiers and implications at the front of a fact."""
        schematic = not fact.hyps and not fact.prop.free
        types = frozenset(_type_variables(fact.prop)) if schematic else frozenset()
        variables, premises = [], []
        while True:
            match fact.prop:
                case Bind("forall") as binder:
                    variables.append(fresh(binder.variable))
                    fact = kernel.instantiate(fact, variables[-1])
                case App("implies", (premise, _)):
                    premises.append(premise)
                    fact = kernel.apply(fact, kernel.assume(premise))
                case _:
                    break
        conclusion = fact.prop
        for premise in reversed(premises):
            fact = kernel.discharge(premise, fact)
        return Rule(name, tuple(variables), types, tuple(premises), conclusion, fact)

    def instance(self, values: Mapping[Var, Term], types: Mapping[Type, Type] | None = None) -> Fact:
        """`fact` at the given values. Types that are not given are taken from the values."""
        found = dict(types or {})
        for variable, value in values.items() if self.types else ():
            match_type(variable.type, value.type, found)
        found = {old: new for old, new in found.items() if old in self.types and old != new}
        if found:
            values = {Var(v.name, substitute_type(v.type, found)): value for v, value in values.items()}
        return kernel.specialize(self.fact, values, found)

    def at(self, **values: Term) -> Fact:
        """`fact` with values for its variables, by name: `rule.at(x=a, y=b)`."""
        named = {stem(variable): variable for variable in self.variables}
        if named.keys() != values.keys():
            raise KernelError(f"`{self.name}` has the variables {sorted(named)}, not {sorted(values)}")
        return self.instance({named[name]: value for name, value in values.items()})


def _type_variables(term: Term) -> Iterable[Type]:
    pending = [t.variable.type if isinstance(t, Bind) else t.type for t in subterms(term)]
    while pending:
        type_ = pending.pop()
        pending += type_.args
        if type_.is_variable:
            yield type_


@cache
def cited(statement: Statement) -> Rule:
    """The statement as a rule. Every fact derived with it names it among its sources."""
    if not isinstance(statement, Axiom):
        source = Source("theorem", statement.name, statement.prop)
    else:
        source = Source("axiom" if statement.name in AXIOMS else "definition", statement.name, statement.prop)
    return Rule.of(kernel.cite(source), statement.name)


class MissingLawError(Exception):
    """A tactic needs a law that comes later in the library than the one being proved."""


class Laws:
    """The axioms, and the theorems that a proof may use unasked. Each is read when it is first needed."""

    def __init__(self, theorems: Iterable[Statement] = ()) -> None:
        statements = (*DEFINITIONS.values(), *AXIOMS.values(), *theorems)
        self._statements = {statement.name: statement for statement in statements}
        self._roles: dict[Role, list[Rule]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._statements

    def __getitem__(self, name: str) -> Rule:
        if name not in self._statements:
            raise MissingLawError(name)
        return cited(self._statements[name])

    def with_role(self, role: Role) -> list[Rule]:
        if role not in self._roles:
            self._roles[role] = [cited(each) for each in self._statements.values() if each.role == role]
        return self._roles[role]
