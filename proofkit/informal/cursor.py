"""The parser's place in one run of items, and what it shares with the parsers of the runs inside."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from proofkit.errors import ReadError
from proofkit.informal.items import Item, names, spelled
from proofkit.informal.tree import Expr, opaque
lazy from proofkit.informal.habits import Calls

_MAX_WORK = 30_000  # items looked at, which backtracking over bars could otherwise make exponential
_END = Item("end", "", 0)


class TooHardError(ReadError):
    """Unlike other errors, it is not mended by taking a part as opaque."""


@dataclass
class Shared:
    source: str
    calls: Calls
    bound: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)  # what could have been meant otherwise
    vague: list[str] = field(default_factory=list)  # notation that states nothing exact
    work: int = 0


class Cursor:
    def __init__(self, run: Sequence[Item], shared: Shared) -> None:
        self.run, self.shared, self.at = run, shared, 0

    @property
    def item(self) -> Item:
        return self.ahead(0)

    @property
    def is_done(self) -> bool:
        return self.at >= len(self.run)

    def ahead(self, by: int = 1) -> Item:
        return self.run[self.at + by] if self.at + by < len(self.run) else _END

    def spend(self, items: int = 1) -> None:
        self.shared.work += items
        if self.shared.work > _MAX_WORK:
            raise TooHardError("it can be read in too many ways; split it, or write bars as `\\lvert` and `\\rvert`")

    def take(self) -> Item:
        self.spend()
        item = self.item
        self.at += 1
        return item

    def accept(self, *signs: str) -> bool:
        found = self.item.is_sign(*signs)
        if found:
            self.take()
        return found

    def scripts(self) -> tuple[Sequence[Item], Sequence[Item]]:
        """The subscript and the superscript that stand here, in either order."""
        found: dict[str, Sequence[Item]] = {}
        while self.item.is_sign("_", "^") and self.item.text not in found:
            sign = self.take().text
            found[sign] = self.take().inner
        return found.get("_", ()), found.get("^", ())

    def guess(self, what: str) -> None:
        self.shared.guesses.append(what)

    def error(self, wanted: str) -> ReadError:
        item = self.item
        if self.is_done:
            offset = self.run[-1].offset if self.run else 0
            return ReadError(f"this ends where {wanted} should follow; complete it", self.shared.source, offset)
        if item.kind == "text":
            reason = f"the words `{item.text}` are not understood here"
        elif item.kind == "sign" and item.text[1:].isalpha():
            reason = f"`{item.text}` is not understood here; if it is a macro, give its file with --preamble"
        else:
            reason = f"expected {wanted}, not `{spelled([item])}`"
        return ReadError(reason, self.shared.source, item.offset)

    def attempt(self, parse: Callable[[], Expr | None]) -> Expr | None:
        """What `parse` reads, or None with nothing consumed."""
        shared = self.shared
        start, bound, guesses = self.at, len(shared.bound), len(shared.guesses)
        try:
            found = parse()
        except TooHardError:
            raise
        except ReadError:
            found = None
        if found is None:
            self.at = start
            del shared.bound[bound:], shared.guesses[guesses:]
        return found

    def opaque(self, run: Sequence[Item], shape: str = "?") -> Expr:
        """A command that is not known may hide any letter, so the part may depend on every bound variable."""
        self.spend(len(run))
        text = spelled(run)
        return opaque(text, [*names(run), *(self.shared.bound if _has_command(run) else ())], shape)

    def since(self, start: int, shape: str = "?") -> Expr:
        return self.opaque(self.run[start : self.at], shape)


def _has_command(run: Sequence[Item]) -> bool:
    return any((item.kind == "sign" and item.text[1:].isalpha()) or _has_command(item.inner) for item in run)


def split(run: Sequence[Item], *signs: str) -> list[Sequence[Item]]:
    cuts = [at for at, item in enumerate(run) if item.is_sign(*signs)]
    return [run[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(run)], strict=True)]


def unbraced(run: Sequence[Item]) -> Sequence[Item]:
    while len(run) == 1 and run[0].is_group("{}"):
        run = run[0].inner
    return run
