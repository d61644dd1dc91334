"""Definitions as rules on trees, so that a letter in the value is bound or random where it is used."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from proofkit.informal.tree import SLOTS, Expr, letter

_INDICES = tuple("ijkmnst")
_MAX_SIZE = 600


class Rule(NamedTuple):
    pattern: Expr
    parameters: tuple[Expr, ...]  # those of its scripts and arguments that stand for anything
    value: Expr

    @property
    def needs(self) -> frozenset[str]:
        """Letters of which every instance has one."""
        return frozenset([self.pattern.text]) if self.pattern.kind == "symbol" else self.pattern.letters

    @property
    def held(self) -> frozenset[str]:
        """The letters that the rule is about in particular, so that it says nothing under a binder of one."""
        if self.pattern.kind == "symbol":
            return self.needs
        return self.pattern.rewritten(lambda part: part.having() if part.kind in SLOTS else None).letters


def definition(tree: Expr) -> Rule | None:
    """The rule, if the tree equates a lone symbol with something that does not contain it."""
    if tree.kind != "relation" or tree.text not in ("=", ":=", "=:"):
        return None
    name, value = tree.args[::-1] if tree.text == "=:" else tree.args
    if name.kind != "symbol" or name.is_opaque or name in value.walk():
        return None
    parts = [part for part in value.walk() if part.kind == "symbol"]
    again = [part for part in parts if part.key == name.key]
    # A recurrence is said of every index, but of an argument only if that stays the same.
    calls = [slot for slot in name.args if slot.kind == "call" and all(slot in part.args for part in again)]
    arguments = [item for slot in calls for item in slot.args if _may_vary(item) and item in parts]
    indices = [
        part for slot in name.args if slot.kind in ("sub", "sup") for part in slot.walk() if part.key in _INDICES
    ]
    general = [*arguments, *(index for index in dict.fromkeys(indices) if index.text in value.letters)]
    return Rule(name, tuple(general) if len(set(general)) == len(general) else (), value)


@lru_cache(maxsize=4096)
def rules_of(tree: Expr) -> tuple[Rule, ...]:
    """The ways to rewrite by an equation: as a definition, or by putting one side where the other stands."""
    if tree.kind != "relation" or tree.text not in ("=", ":=", "=:"):
        return ()
    defining = definition(tree)
    pairs = [tree.args, tree.args[::-1]]
    exact = [Rule(old, (), new) for old, new in pairs if old.letters and old not in new.walk()]
    return tuple(dict.fromkeys([*filter(None, [defining]), *exact]))


def instance(tree: Expr, values: Mapping[str, Expr]) -> Expr | None:
    """The tree with the letters replaced, unless that would change what it means."""
    try:
        return _substituted(tree, {letter(name): value for name, value in values.items()})
    except _CaptureError:
        return None


def _may_vary(argument: Expr) -> bool:
    """x* and x_0 are particular points."""
    is_generic = all(slot.kind == "call" or all(index.key in _INDICES for index in slot.args) for slot in argument.args)
    return argument.kind == "symbol" and "*" not in argument.text and is_generic


def unfolded(tree: Expr, rule: Rule) -> Expr:
    """The tree with each instance of the rule's symbol replaced. It is the same object if there is none."""
    if tree.size < rule.pattern.size - sum(each.size - 1 for each in rule.parameters) or tree.kind in (
        "over",
        "hidden",
    ):
        return tree
    if rule.needs.isdisjoint(tree.letters):
        return tree
    is_binder = tree.kind in ("bind", "derivative", "mean", "variance")
    if is_binder and tree != rule.pattern and not rule.held.isdisjoint(tree.args[0].letters):
        return tree
    args = [unfolded(arg, rule) for arg in tree.args]
    changed = tree if all(new is old for new, old in zip(args, tree.args, strict=True)) else tree.having(*args)
    value = _instance(changed, rule)
    return value if value is not None and value.size <= _MAX_SIZE else changed


def _instance(tree: Expr, rule: Rule) -> Expr | None:
    values: dict[Expr, Expr] = {}
    if not _matches(rule.pattern, tree, rule.parameters, values):
        return None
    try:
        return _substituted(rule.value, values)
    except _CaptureError:
        return None


def _matches(pattern: Expr, tree: Expr, parameters: tuple[Expr, ...], values: dict[Expr, Expr]) -> bool:
    if pattern in parameters:
        return values.setdefault(pattern, tree) == tree
    if (pattern.kind, pattern.text, len(pattern.args)) != (tree.kind, tree.text, len(tree.args)):
        return False
    return all(_matches(*pair, parameters, values) for pair in zip(pattern.args, tree.args, strict=True))


class _CaptureError(Exception):
    """The substitution would change what the value means."""


def _substituted(tree: Expr, values: Mapping[Expr, Expr]) -> Expr:
    changed = {formal.text: (formal, actual) for formal, actual in values.items() if formal != actual}
    if tree in values:
        return values[tree]
    if not tree.letters & changed.keys():
        return tree
    if tree.kind in ("bind", "mean", "variance", "derivative"):
        own = tree.args[0].letters
        if own & changed.keys() or any(own & actual.letters for _, actual in changed.values()):
            raise _CaptureError
    if tree.kind == "hidden":
        raise _CaptureError
    args = tuple(_substituted(arg, values) for arg in tree.args)
    if tree.kind == "symbol" and tree.text in changed:  # x_i in the value of f(x)
        if not all(side.is_letter for side in changed[tree.text]):
            raise _CaptureError
        return Expr("symbol", changed[tree.text][1].text, args)
    return tree.having(*args)
