"""A theorem with values in the place of its symbols."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from proofkit import theory
from proofkit.axioms import Statement
from proofkit.bounds import numbers
from proofkit.bounds.laws import Law, read_law, simplified
from proofkit.bounds.quantities import as_latex, find, quantities, read_value, relation, split, stated
from proofkit.checking.judge import Setting, contradiction, judge
from proofkit.errors import HypothesisError, UsageError
from proofkit.results import Verdict
from proofkit.terms import REAL, VECTOR, App, Bind, Num, Term, Var, app, map_parts, open_body, substitute, subterms
from proofkit.terms.build import ONE, ZERO, conjuncts, eq, implies, le

_EFFORT = 0.2  # of the prover, on each question about what the hypotheses imply


class Instance:
    """`unknown` is the quantity that is solved for or varied. A given that names nothing here is in `unused`."""

    def __init__(self, theorem: Statement, givens: Sequence[str], unknown: str = "") -> None:
        self.theorem = theorem
        self.scope = theorem.reading.scope
        bounded = [sides[0] for link in theorem.reading.formulas[0][:1] if (sides := relation(link))]
        every = quantities(self.scope, stated(theorem)).items()
        self.known = {name: each for name, each in every if isinstance(each, Var) or each not in bounded}
        self.letters: dict[Var, Term] = {}
        self.compounds: dict[Term, Term] = {}  # unfolded
        self.law: Law | None = None
        self.unknown: Var | None = None
        self.given: list[str] = []  # in LaTeX, as it was typed
        self.unused = [given for given in givens if not self._give(*split(given))]
        if unknown:
            self._vary(unknown)
        self._resolve()

    def _give(self, name: str, sign: str, text: str) -> bool:
        if sign == "~":
            law = read_law(self.scope, name, text)
            if law and self.law:
                raise UsageError(f"`{name}~{text}`: only one random variable can be given a law")
            self.law = law or self.law
            self.given += [rf"{name} \sim \mathrm{{{text}}}"] if law and "\\" not in text else []
            return law is not None
        if (quantity := find(name, self.known)) is None:
            return False
        index = (name[-1] if name[-2:-1] == "_" else "i") if quantity.type == VECTOR else ""
        value = read_value(self.scope, text, index)
        self._set(name, quantity, value)
        written = self.scope.latex(self.scope.term(as_latex(text)) if index else value)
        self.given.append(f"{self.scope.latex(quantity)}{'_' * bool(index)}{index} = {written}")
        return True

    def _set(self, name: str, quantity: Term, value: Term) -> None:
        key = self.scope.unfold(quantity)
        if key in self.letters or key in self.compounds:
            raise UsageError(f"`{name}` is given twice, or is both given and asked for; leave one out")
        if isinstance(key, Var):
            self.letters[key] = value
        else:
            self.compounds[key] = value

    def _vary(self, name: str) -> None:
        if (quantity := find(name, self.known)) is None or quantity.type != REAL:
            raise self.unknown_name(name)
        is_letter = isinstance(quantity, Var) and quantity == self.scope.unfold(quantity)
        self.unknown = quantity if isinstance(quantity, Var) and is_letter else Var(self.scope.latex(quantity))
        self._set(name, quantity, self.unknown)
        self.letters.pop(self.unknown, None)

    def _resolve(self) -> None:
        """A value may be a formula in the others."""
        for _ in self.letters:
            self.letters = {letter: substitute(value, self.letters) for letter, value in self.letters.items()}
        self.compounds = {key: substitute(value, self.letters) for key, value in self.compounds.items()}
        for value in (*self.letters.values(), *self.compounds.values()):
            if stray := sorted(each.name for each in value.free if each != self.unknown):
                raise UsageError(f"a value mentions `{stray[0]}`, which has no value itself")

    def unknown_name(self, name: str) -> UsageError:
        names = [each for each in self.known if len(each) <= 24]
        return UsageError(f"`{self.theorem.name}` has no quantity `{name}`; it has {listed(names) or 'none'}")

    def filled(self, term: Term) -> Term:
        """The term, unfolded, with every value in its place."""
        return self._with_letters(self.with_compounds(self.scope.unfold(term)))

    def _with_letters(self, term: Term) -> Term:
        return simplified(substitute(self.law(term) if self.law else term, self.letters))

    def with_compounds(self, term: Term) -> Term:
        if term in self.compounds:
            return self.compounds[term]
        return map_parts(term, self.with_compounds)

    def number(self, term: Term) -> Term | None:
        """The filled term, if it depends on nothing but the unknown."""
        if term.loose:
            return None
        filled = self.filled(term)
        return filled if filled.free <= {self.unknown} else None

    def at(self, term: Term, value: Term) -> Term:
        return substitute(term, {self.unknown: value}) if self.unknown else term

    def require(self, terms: Iterable[Term], letters_only: bool = False) -> None:
        """Refuse to go on while a quantity in these terms has no value."""
        wanted = {name: each for name, each in quantities(self.scope, terms).items() if self.number(each) is None}
        if letters_only:
            wanted = {name: each for name, each in wanted.items() if isinstance(each, Var) and each.type == REAL}
        if wanted:
            remedy = "give each as NAME=VALUE"
            if len(wanted) == 1 and self.unknown is None:
                remedy = f"give it as NAME=VALUE, or ask for it with --solve {shlex.quote(min(wanted))}"
            raise UsageError(f"`{self.theorem.name}` needs a value for {listed(wanted)}; {remedy}")

    @property
    def unknown_latex(self) -> str:
        return self.unknown.name if self.unknown else ""

    @property
    def is_whole(self) -> bool:
        """Whether the unknown is a whole number."""
        sizes = [value for key, value in self.compounds.items() if _counts(key)]
        return self.unknown is not None and (
            self.unknown in sizes or app("integer", self.unknown) in self.theorem.premises
        )

    @cached_property
    def _setting(self) -> Setting:
        return Setting.blank(theory.premises(self.scope).laws, self.scope.latex)

    @cached_property
    def conditions(self) -> list[tuple[str, Term]]:
        """What the values must satisfy, each in LaTeX and as a proposition in the unknown alone."""
        premises = [each for each in self.theorem.premises if not _is_convention(each)]
        valued = {
            *self.letters,
            self.unknown,
        }  # a hypothesis on other letters alone, such as a dimension, stays assumed
        numeric = (each for each in premises if all(v.type == REAL for v in each.free))
        self.require((each for each in numeric if not valued.isdisjoint(each.free)), letters_only=True)
        written = {self.scope.unfold(part): part for prop in stated(self.theorem) for part in conjuncts(prop)}
        found = [(written.get(each, each), self.number(each)) for each in (*premises, *self._ranges())]
        if self.law:  # a quantity that the law settles cannot be given another value
            found += [(each, self._with_letters(each)) for each in self._equations()]
        return [(self.scope.latex(shown), prop) for shown, prop in found if prop and prop.free <= {self.unknown}]

    def _equations(self) -> list[Term]:
        return [eq(key, value) for key, value in self.compounds.items()]

    def _ranges(self) -> Iterator[Term]:
        """What the hypotheses say of a quantity such as |H| or Var(X) without naming it."""
        setting = replace(self._setting.assuming(*self.theorem.premises), effort=_EFFORT)
        for name in (each for each in self.known.values() if self.scope.unfold(each) in self.compounds):
            if _counts(self.scope.unfold(name)):
                yield app("integer", name)
            for prop in (le(ZERO, name), le(ONE, name), le(name, ONE)):
                filled = self.filled(prop)
                may_fail = bool(filled.free) or not numbers.truth(filled)
                if may_fail and judge(setting, self.scope.unfold(prop)).result.verdict is Verdict.PROVED:
                    yield prop

    def violation(self, value: Term = ZERO) -> str:
        """Why the values, with this one for the unknown, are not known to meet the conditions. Empty if they do."""
        for latex, prop in self.conditions:
            if not (holds := numbers.truth(self.at(prop, value))):
                return f"${latex}$ " + ("cannot be decided there" if holds is None else "does not hold")
        return ""

    def check(self, value: Term = ZERO) -> None:
        """Raises HypothesisError unless the values, with this one for the unknown, can meet the hypotheses."""
        if violation := self.violation(value):
            raise self.outside(violation)
        props = (
            self.at(substitute(each, self.letters), value) for each in (*self.theorem.premises, *self._equations())
        )
        others = [each for prop in props if prop.free for each in (prop, *_first_case(prop))]
        if others and contradiction(self._setting.assuming(*others).context, 2 * _EFFORT):
            raise self.outside("together they contradict " + " and ".join(f"${each}$" for each in self.unchecked()))

    def outside(self, reason: str) -> HypothesisError:
        return HypothesisError(f"these values are outside the hypotheses of `{self.theorem.name}`: {reason}")

    def unchecked(self) -> list[str]:
        """The hypotheses that numbers do not settle."""
        assumptions = self.theorem.reading.assumptions
        return [each.latex for each in assumptions if not each.props or None in map(self.number, each.props)]


def _counts(term: Term) -> bool:
    """Whether it is the size of a set, or the largest of such sizes."""
    return isinstance(term, Bind) and (
        _counts(term.body) if term.kind == "sup" else (term.kind, term.body) == ("sum", ONE)
    )


def _first_case(prop: Term) -> list[Term]:
    """What a hypothesis on every outcome or index says of one. Every law has an outcome."""
    match prop:
        case Bind("forall", App("range", (Num() as low, high))):
            body = open_body(prop, low)
            return [implies(le(low, high), each) for each in _first_case(body) or [body]]
        case Bind("forall", Term() as domain) if domain.type.name == "law":
            body = open_body(prop, Var(f"@outcome of {domain!r}", prop.variable.type))
            return _first_case(body) or [body]
    return []


def _is_convention(premise: Term) -> bool:
    return any(isinstance(part, App) and part.op == "sampled" for part in subterms(premise))


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
