"""The reader for notes that declare nothing, behind the same face as the strict one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from proofkit.errors import ReadError, SizeError, TermError
from proofkit.informal import propositions
from proofkit.informal.arrays import DIMENSION
from proofkit.informal.grammar import Parsed, parse
from proofkit.informal.habits import Calls, Habits
from proofkit.informal.meaning import Meaning, Place
from proofkit.informal.rewriting import rules_of, unfolded
from proofkit.informal.spelling import spell
from proofkit.informal.tree import Expr
from proofkit.notation import Assumption, Reading, Scope
from proofkit.terms import Term, Var, app, bind, fresh
from proofkit.terms.build import ONE, TRUE, free_variables, le


@dataclass(frozen=True, eq=False)
class Notes(Scope):
    """Reads whatever it can, where `Scope` refuses what is ambiguous or undeclared."""

    habits: Habits = field(default_factory=Habits)  # of the whole document
    prefers_products: bool = False  # these two give the other readings, which must fail too before an alarm
    is_binary: bool = False  # `\log` is to base 2
    granted: tuple[str, ...] = ()  # after a reading, what it took for granted, as sentences
    written: Mapping[Term, str] = field(default_factory=dict, repr=False)

    def parse(self, text: str) -> Parsed:
        """Raises ReadError."""
        return self.parse_all([text])[0]

    def parse_all(self, texts: Sequence[str]) -> list[Parsed]:
        own = _habits(tuple(texts))
        usual = (self.habits.numbers, self.habits.functions)
        calls = Calls(own.numbers, own.functions, *usual, own.has_events, self.prefers_products)
        return [parse(text, calls) for text in texts]

    def read(self, assume: Sequence[str] = (), let: Sequence[str] = (), formulas: Sequence[str] = ()) -> Reading:
        trees = [parsed.tree for parsed in self.parse_all([*let, *assume, *formulas])]
        equations, stated = trees[: len(let)], trees[len(let) :]
        trees = list(stated)
        for equation in reversed(equations):  # a later one may use an earlier one
            fitting = (rule for tree in trees[::-1] for rule in rules_of(equation) if unfolded(tree, rule) is not tree)
            rule = next(fitting, None)
            trees = [unfolded(tree, rule) for tree in trees] if rule else trees
        try:
            meaning = Meaning(trees, [*equations, *stated] if equations else [], self.habits, self.is_binary)
            claims = [propositions.claim(meaning, tree) for tree in trees[len(assume) :]]
            bound = _bound_letters(trees[len(assume) :])
            premises = [_premise(meaning, tree, bound) for tree in trees[: len(assume)]]
        except SizeError as error:
            raise ReadError(str(error)) from None
        except TermError as error:
            raise ReadError(f"the parts do not fit: {error}", formulas[-1] if formulas else "") from None
        except RecursionError:
            raise ReadError("this is nested too deeply; simplify it") from None
        if any(DIMENSION in term.free for term in (*claims, *premises)):
            meaning.grant(app("integer", DIMENSION))
            meaning.grant(le(ONE, DIMENSION))
        written = {term: spell(tree) for term, tree in zip((*premises, *claims), stated, strict=True)}
        granted = [words for words in meaning.conventions.values() if words]
        if constants := ", ".join(f"${name}$" for name in sorted(meaning.dependence.constants)):
            granted.append(f"What also stands outside an expectation is not random in it: {constants}.")
        scope = replace(self, granted=tuple(dict.fromkeys(granted)), written=written)
        assumptions = tuple(Assumption(written[prop], () if prop == TRUE else (prop,)) for prop in premises)
        return Reading(scope, assumptions, (), tuple((claim,) for claim in claims), tuple(meaning.conventions), ())

    def latex(self, term: Term) -> str:
        return self.written.get(term) or super().latex(term)


@lru_cache(maxsize=4096)
def _habits(texts: tuple[str, ...]) -> Habits:
    return Habits.of(parse(text, Calls()).tree for text in texts)


def _bound_letters(trees: Sequence[Expr]) -> frozenset[str]:
    parts = (part for tree in trees for part in tree.walk() if part.kind in ("bind", "mean", "variance"))
    return frozenset(name for part in parts for name in part.args[0].letters)


def _premise(meaning: Meaning, tree: Expr, bound: frozenset[str]) -> Term:
    """`a_i > 0` and `p(x) > 0` are said of every i and x, if the claim sums over those. All holds at every outcome."""
    is_range = all(any(not side.letters for side in part.args) for part in tree.walk() if part.kind == "relation")
    slots = ("sub", "sup", "call") if is_range else ("sub", "sup")
    outside = tree.rewritten(lambda part: part.having() if part.kind in slots else None)
    general = {name: fresh(meaning.variable(name)) for name in sorted(bound & tree.letters - outside.letters)}
    prop = propositions.proposition(meaning, tree, Place(general))
    outcomes: list[Var] = [variable for variable in free_variables([prop]) if variable.name.startswith("@w")]
    for variable in (*outcomes, *general.values()):
        prop = bind("forall", variable, None, prop) if variable in prop.free else prop
    return prop
