"""Facts made ready for use, and the book of those that a proof may cite."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from proofkit import kernel
from proofkit.axioms import AXIOMS, DEFINITIONS, Role, Statement, kind_of
from proofkit.errors import KernelError
from proofkit.kernel import Fact, Source
from proofkit.terms import App, Bind, Term, Type, Var, fresh, stem, subterms
from proofkit.terms.types import match_type, substitute_type


@dataclass(frozen=True, eq=False)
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
        schematic = bool(name) and not fact.hyps and not fact.prop.free
        # The rule's type variables get names of their own, apart from those of any goal.
        renamed = {old: Type(f"{old.name} of {name}") for old in _type_variables(fact.prop)} if schematic else {}
        fact, types = kernel.specialize(fact, {}, renamed) if renamed else fact, frozenset(renamed.values())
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

    def partly(self, values: Mapping[Var, Term], free: Iterable[Var]) -> Rule:
        """The rule with some variables set. The `free` symbols in the values become variables in their turn."""
        found: dict[Type, Type] = {}
        for variable, value in values.items():
            match_type(variable.type, value.type, found)
        fact = self.instance(values)
        left = [Var(v.name, substitute_type(v.type, found)) for v in self.variables if v not in values]
        premises, conclusion = list[Term](), fact.prop
        while len(premises) < len(self.premises) and isinstance(conclusion, App):
            premises.append(conclusion.args[0])
            conclusion = conclusion.args[1]
        return Rule(self.name, (*left, *free), self.types.difference(found), tuple(premises), conclusion, fact)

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
    return Rule.of(kernel.cite(Source(kind_of(statement), statement.name, statement.prop)), statement.name)


class StuckError(Exception):
    """A tactic does not apply. Whoever called it tries another."""


class MissingLawError(StuckError):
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

    def statements(self) -> Mapping[str, Statement]:
        """By name, from the most basic to the most advanced."""
        return self._statements

    def with_role(self, role: Role) -> list[Rule]:
        if role not in self._roles:
            self._roles[role] = [cited(each) for each in self._statements.values() if each.role == role]
        return self._roles[role]
