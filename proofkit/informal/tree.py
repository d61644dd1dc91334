"""A formula of someone's notes, as a tree that compares by structure.

| kind | text | arguments |
|---|---|---|
| number, dots | the digits; nothing | |
| symbol | its name | slots: `sub`, `sup`, `call` (whose text holds the separators) and `hidden` |
| add, mul | | the terms or factors; neg, div, power, root, binom and factorial are as usual |
| function, extremum | its name | its arguments |
| bars, floor, ceil, transpose, inner, indicator, tuple | a tuple's brackets | the operands |
| norm | | the operand, and perhaps the order |
| operation | its sign | two operands, about whose combination nothing is known |
| bind | sum, sup, int, … | variable, domain (`any`, `range`, `in` or `where`) and body |
| mean, variance | | `over` (variables), `law`, `given` and the body |
| derivative | | the variable and the body |
| cases | | condition, value and the other cases |
| relation, logic, not | its sign | the operands |

A part with no meaning yet is a symbol named by its own text, whose `hidden` slot holds the letters inside it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

SLOTS = ("sub", "sup", "call", "hidden")
QUANTIFIERS = ("forall", "exists")


@dataclass(frozen=True)
class Expr:
    kind: str
    text: str = ""
    args: tuple[Expr, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Expr], tuple[str, str, tuple[Expr, ...]]]:
        """The hash of a string is another in another process, so what is cached must not travel."""
        return Expr, (self.kind, self.text, self.args)

    @cached_property
    def _hash(self) -> int:
        return hash((self.kind, self.text, self.args))

    @cached_property
    def letters(self) -> frozenset[str]:
        """The names of its symbols, but for those that it binds."""
        if self.kind == "bind":
            variable, domain, body = self.args
            inside = body.letters | domain.letters if domain.kind == "where" else body.letters
            return inside - {variable.text} | (frozenset() if domain.kind == "where" else domain.letters)
        own = frozenset([self.text] if self.kind == "symbol" else [])
        return own.union(*(arg.letters for arg in self.args))

    @cached_property
    def size(self) -> int:
        return 1 + sum(arg.size for arg in self.args)

    @cached_property
    def key(self) -> str:
        """What tells one symbol from another: `x`, `x_i` and `x(t)` are three, while `x_1` and `x_{t+1}` are one."""
        slots = (slot for slot in self.args if slot.kind != "hidden")
        return self.text + "".join(f" {slot.kind}{len(slot.args)}{slot.text}" for slot in slots)

    @property
    def is_letter(self) -> bool:
        return self.kind == "symbol" and not self.args

    @property
    def is_called(self) -> bool:
        return self.kind == "symbol" and any(slot.kind == "call" for slot in self.args)

    @property
    def is_opaque(self) -> bool:
        return self.kind == "symbol" and any(slot.kind == "hidden" and slot.text for slot in self.args)

    @property
    def is_proposition(self) -> bool:
        return self.kind in ("relation", "logic", "not") or (self.kind == "bind" and self.text in QUANTIFIERS)

    def having(self, *args: Expr) -> Expr:
        return Expr(self.kind, self.text, args)

    def walk(self) -> Iterator[Expr]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.args[::-1]

    def rewritten(self, change: Callable[[Expr], Expr | None]) -> Expr:
        """With `change` applied to the outermost parts for which it gives something."""
        changed = change(self)
        return changed if changed is not None else self.having(*(arg.rewritten(change) for arg in self.args))


def node(kind: str, *args: Expr, text: str = "") -> Expr:
    return Expr(kind, text, args)


def letter(name: str) -> Expr:
    return Expr("symbol", name)


def number(value: int) -> Expr:
    return Expr("number", str(value))


def opaque(text: str, letters: Iterable[str], shape: str = "?") -> Expr:
    """`shape` is `matrix` or `vector` if the part is certainly one."""
    return node("symbol", Expr("hidden", shape, tuple(map(letter, sorted(set(letters))))), text=text)


def joined(kind: str, parts: list[Expr]) -> Expr:
    return parts[0] if len(parts) == 1 else Expr(kind, "", tuple(parts))


def conjoined(props: list[Expr]) -> Expr:
    return props[0] if len(props) == 1 else Expr("logic", r"\land", tuple(props))


def counted(container: Expr) -> tuple[Expr, Expr] | None:
    """The ends of `[n]` or `\\{1, 2, \\dots, n\\}`."""
    ends = container.args if container.kind == "tuple" else ()
    if container.text == "[]" and len(ends) == 1:
        return number(1), ends[0]
    is_listed = container.text == r"\{\}" and len(ends) in (3, 4) and ends[-2] == DOTS and ends[0].text.isdigit()
    return (ends[0], ends[-1]) if is_listed and ends[1] in (DOTS, number(int(ends[0].text) + 1)) else None


ANY = Expr("any")
DOTS = Expr("dots")
INFINITY = letter(r"\infty")
