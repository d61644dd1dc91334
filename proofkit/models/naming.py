"""Names for the things in a counterexample that the author did not name: points, members of classes, and entries."""

from collections.abc import Hashable, Sequence
from itertools import chain, count

from proofkit.terms import App, Bind, Term, Type, Var, stem
from proofkit.terms.build import spine


def subscripted(name: str, index: str) -> str:
    base = f"{{{name}}}" if "_" in name else name
    return f"{base}_{index}" if len(index) == 1 else f"{base}_{{{index}}}"


class Names:
    """`terms` are all the parts of the problem. A new name starts with a letter that none of its variables has."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._taken = {stem(term).partition("_")[0] for term in terms if isinstance(term, Var)}
        self._letters: dict[Hashable, str] = {}
        self._members: dict[Type, list[object]] = {}

    def _letter(self, of: Hashable, wanted: Sequence[str]) -> str:
        if of not in self._letters:
            options = chain(wanted, (wanted[-1] + "'" * primes for primes in count(1)))
            self._letters[of] = next(option for option in options if option not in self._taken)
            self._taken.add(self._letters[of])
        return self._letters[of]

    def point(self, type_: Type, position: int) -> str:
        return subscripted(self._letter(type_, "zuvw"), str(position + 1))

    def member(self, type_: Type, function: object) -> str:
        """A function in a class is called after the variable that runs through the class."""
        members = self._members.setdefault(type_, [])
        if function not in members:
            members.append(function)
        bound = [stem(t.variable) for t in self._terms if isinstance(t, Bind) and t.variable.type == type_]
        letter = self._letter(type_, [*(name for name in bound if name in ("f", "g", "h")), *"fgh"])
        return subscripted(letter, str(members.index(function) + 1))

    def is_member(self, type_: Type, function: object) -> bool:
        return function in self._members.get(type_, ())

    def is_called(self, type_: Type) -> bool:
        """Whether the author writes f(x), and not f_x, for functions of this type."""
        return any(use.form.style == "call" for use in self._uses() if use.args[0].type == type_)

    def calls(self, variable: Var, position: int) -> bool:
        """The same for one argument of one variable."""
        uses = (use for use in self._uses() if spine(use.args[0])[0] == variable)
        return any(use.form.style == "call" for use in uses if len(spine(use)[1]) == position + 1)

    def _uses(self) -> list[App]:
        return [term for term in self._terms if isinstance(term, App) and term.op == "apply"]
