"""The names under which variables are printed. No two variables in sight share one."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager

from proofkit.notation.context import Context, Entry
from proofkit.notation.usage import looks_like_function
from proofkit.terms import REAL, App, Bind, Num, Term, Var, opened, stem, subterms

_RESERVED = ("e", r"\pi", "E", "P", "I")
_ALPHABETS = ("ijklm", "xyzuvw", "fgh", "abc", "str")


def letter(name: str) -> str:
    return name.partition("_")[0]


def _variants(name: str) -> Iterator[str]:
    yield name
    yield from next((letters for letters in _ALPHABETS if name in letters), "")
    yield from (name.partition("^")[0] + "'" * count for count in itertools.count(1))


def _visible(name: str) -> str:
    """Hidden variables are shown only in terms that no notation expresses, such as a goal deep in a proof."""
    if not name.startswith("@"):
        return name
    owner = name.partition(":")[2]
    return rf"\mathrm{{Law}}({owner or 'W'})" if name.startswith("@P") else r"\omega"


class Names:
    def __init__(self, context: Context, term: Term) -> None:
        self.context = context
        self.shown: dict[Var, str] = {}
        self.local: dict[Var, Entry] = {}
        self.ranged: set[Var] = set()  # bound variables whose type the reader learns from their domain
        for variable in sorted(term.free, key=lambda v: (self.entry(v) is None, len(v.name), v.name, v.type)):
            name = _visible(stem(variable))
            if self.entry(variable) is None and not variable.name.startswith("@P"):
                alike = {text for other, text in self.shown.items() if other.type.name == variable.type.name}
                name = next(variant for variant in _variants(name) if variant not in alike)
            self.shown[variable] = name
        self.taken = {letter(name) for name in self.shown.values()} | set(_RESERVED)
        self.taken |= {letter(stem(variable)) for variable in context.unfold(term).free}
        self.random = {name for name, entries in context.entries.items() if any(entry.outcome for entry in entries)}

    def entry(self, variable: Var) -> Entry | None:
        known = (entry for entry in self.context.entries.get(stem(variable), ()) if entry.variable == variable)
        return self.local.get(variable) or next(known, None)

    def name(self, variable: Var) -> str:
        return self.shown.get(variable) or _visible(stem(variable))

    @contextmanager
    def inside(self, binder: Bind, shadow: bool = False) -> Iterator[tuple[Var, Term]]:
        """Open the binder. With `shadow`, its variable may take the name of a random variable."""
        variable, body = opened(binder)
        wish = letter(_visible(stem(variable))) or "x"
        name = next(v for v in _variants(wish) if v not in self.taken and (shadow or v not in self.random))
        self.shown[variable] = name
        self.taken.add(name)
        domain = binder.domain
        if domain is not None and domain.type.name != "function":
            self.ranged.add(variable)
        owner = self.entry(domain) if isinstance(domain, Var) else None
        extent = owner.extent.inner if owner and owner.extent else None
        self.local[variable] = Entry(variable, variable, self._indices(variable, body), extent)
        try:
            yield variable, body
        finally:
            self.taken.remove(name)

    def _indices(self, variable: Var, body: Term) -> int:
        if variable.type.name != "function":
            return 0
        uses = [t for t in subterms(body) if isinstance(t, App) and t.op == "apply" and t.args[0] == variable]
        if variable not in self.ranged and all(isinstance(use.args[1], Num) for use in uses):
            return 0
        return guessed_indices(self.shown[variable], uses[0]) if uses else 0


def guessed_indices(name: str, use: App) -> int:
    if use.form.style in ("index", "call"):
        return use.form.style == "index"
    return use.args[1].type == REAL and not looks_like_function(name)


def may_be_called(text: str) -> bool:
    """Whether the reader could take brackets after this text for an argument, even around a sum."""
    last = re.sub(r"[_^](\{.*\}|.)$", "", text).rpartition(" ")[2]
    return looks_like_function(letter(last)) or last in ("E", "P", "I") or text.endswith("}")
