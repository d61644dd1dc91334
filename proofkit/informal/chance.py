"""What each letter silently depends on. Notes do not declare their random variables.

A letter under an expectation is taken to be random, which is the more general reading, unless the author treats it
as a constant by also writing it outside. A binder whose variable is nowhere in its body must act on the letters
that are there, so they depend on it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofkit.informal.habits import Habits
from proofkit.informal.spelling import spell
from proofkit.informal.tree import QUANTIFIERS, Expr

OUTCOME = "@"
_RANDOM = re.compile(r"(\\[a-z]+\{)*[XYZ]\b")
_PLAIN = re.compile(r"\\?[a-z]+")  # no capital and no hat
_CONSTANTS = ("e", r"\pi", r"\infty")


def coordinate(tree: Expr) -> str:
    """The variable that an expectation or other binder integrates over. One with no name of its own starts with `@`."""
    if tree.kind not in ("mean", "variance"):
        return spell(tree.args[0])
    over = tree.args[0].args
    return over[0].text if len(over) == 1 and over[0].is_letter else OUTCOME + ",".join(sorted(map(spell, over)))


class _Use(NamedTuple):
    symbol: Expr
    formula: int
    under: frozenset[str]  # the coordinates of the expectations round it
    role: str  # value, index or given


class Dependence:
    def __init__(self, trees: Sequence[Expr], habits: Habits) -> None:
        self._on: defaultdict[str, set[str]] = defaultdict(set)
        self._uses: list[_Use] = []
        self._binders: list[tuple[Expr, frozenset[str]]] = []  # each with the letters that are bound round it
        self._named: defaultdict[str, set[str]] = defaultdict(set)
        self._formulas: defaultdict[str, set[int]] = defaultdict(set)  # those in which each coordinate is bound
        self.constants: set[str] = set()  # taken not to be random, since they stand outside an expectation too
        self._bare = {symbol for claim in trees[-1:] for symbol in _outside_binders(claim)}
        for number, tree in enumerate(trees):
            self._visit(tree, number, frozenset(), frozenset(), "value")
        for name in self._formulas:
            self._decide(name, habits)
        for binder, bound in reversed(self._binders):
            self._require_dependence(binder, bound)
        self.constants -= {name for name, coordinates in self._on.items() if coordinates}

    def of(self, name: str) -> list[str]:
        return sorted(self._on.get(name, set()) - {name})

    def _visit(self, tree: Expr, formula: int, under: frozenset[str], bound: frozenset[str], role: str) -> None:
        args = tree.args
        if tree.kind == "symbol" and tree.text not in bound and tree.key not in _CONSTANTS:
            self._uses.append(_Use(tree, formula, under, role))
        elif tree.kind in ("mean", "variance"):
            name = coordinate(tree)
            self._named[name] |= {variable.text for variable in args[0].args}
            self._formulas[name].add(formula)
            self._binders.append((tree, bound))
            self._visit(args[2], formula, under, bound, "given")
            under, args = under | {name}, args[3:]
        elif tree.kind in ("bind", "derivative"):
            if tree.text not in QUANTIFIERS and not (tree.text in ("sum", "prod") and args[1].kind == "range"):
                self._binders.append((tree, bound))
            bound = bound | {args[0].text} if tree.kind == "bind" else bound
        for arg in args:
            self._visit(arg, formula, under, bound, "index" if tree.kind in ("sub", "sup", "range") else role)

    def _decide(self, name: str, habits: Habits) -> None:
        inside = [use for use in self._uses if name in use.under or (name == OUTCOME and use.role == "given")]
        elsewhere = {letter for other, letters in self._named.items() if other != name for letter in letters}
        indices = {use.symbol.text for use in self._uses if use.role == "index" and len(use.symbol.text) == 1}
        functions = []
        for use in inside:
            letter = use.symbol.text
            is_evident = letter in habits.random or (_RANDOM.match(letter) and not use.symbol.is_called)
            if letter in self._named[name] or (name == OUTCOME and is_evident):
                self._on[letter].add(name)
            elif (letter in elsewhere and name != OUTCOME) or (letter in indices and letter.islower()):
                continue
            elif self._stands_outside(use, name):
                self.constants.add(letter)
            elif use.symbol.is_called:
                functions.append(use.symbol)
            else:
                self._on[letter].add(name)
        # R(f, Z) shows how R depends on Z, so R(f, Z') does not.
        explicit = {function.key for function in functions if self._named[name] & function.letters - {function.text}}
        for function in reversed(functions):
            if not (function.key in explicit or self._varies(function, name)):
                self._on[function.text].add(name)

    def _stands_outside(self, inside: _Use, name: str) -> bool:
        uses = (use for use in self._uses if use.symbol.text == inside.symbol.text and use.role != "given")
        return any(
            name not in use.under and use.under <= inside.under and use.formula in self._formulas[name] for use in uses
        )

    def _varies(self, tree: Expr, name: str) -> bool:
        return any(letter == name or name in self._on.get(letter, ()) for letter in tree.letters)

    def _require_dependence(self, binder: Expr, bound: frozenset[str]) -> None:
        name, body = coordinate(binder), binder.args[-1]
        is_explicit = binder.kind == "derivative" and any(part == binder.args[0] for part in body.walk())
        bound |= binder.args[1].letters if binder.kind == "bind" and binder.args[1].kind == "range" else frozenset()
        bound |= binder.args[1].letters if binder.kind == "bind" and binder.args[1].kind == "in" else frozenset()
        is_sum = binder.text == "sum" and binder.args[1].kind == "in"
        is_plain = binder.kind == "mean" and name != OUTCOME and all(map(_PLAIN.fullmatch, body.letters))
        if (is_sum or is_plain) and set(_outermost(body)) <= self._bare:  # as in E_z[β] = β
            return
        if not (is_explicit or self._varies(body, name)):
            for symbol in _outermost(body):
                if symbol.text not in bound and symbol.key not in _CONSTANTS:
                    self._on[symbol.text].add(name)


def _outside_binders(tree: Expr) -> Iterator[Expr]:
    if tree.kind == "symbol":
        yield tree
    elif tree.kind not in ("bind", "mean", "variance", "derivative"):
        for arg in tree.args:
            yield from _outside_binders(arg)


def _outermost(tree: Expr) -> Iterator[Expr]:
    if tree.kind == "symbol":
        yield tree
    else:
        for arg in tree.args[-1:] if tree.kind in ("bind", "mean", "variance") else tree.args:
            yield from _outermost(arg)
