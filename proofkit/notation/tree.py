"""The surface tree: a formula as it was written, before anything is known about its letters."""

from collections.abc import Iterator, Sequence

PROPOSITIONS = frozenset({"chain", "relation", "logic", "not", "is", "truth"})
QUANTIFIERS = ("forall", "exists")
_NOTHING: frozenset[str] = frozenset()


class Node:
    """One construct. `free` holds the names not bound in it, with `_` added where the name has a subscript.

    A "binder" has the arguments variable, domain and body. Its domain is "any", "over" a set, a "law",
    or "where" a condition holds, and only in that last kind is the variable in scope.
    """

    __slots__ = ("args", "depth", "free", "kind", "mark", "offset", "text")

    def __init__(self, kind: str, offset: int, text: str = "", args: Sequence[Node] = (), mark: str = "") -> None:
        self.kind, self.offset, self.text, self.args, self.mark = kind, offset, text, tuple(args), mark
        self.depth: int = 1 + max([arg.depth for arg in args], default=0)
        self.free: frozenset[str]
        if kind == "name":
            self.free = frozenset((text,))
        elif kind == "binder":
            variable, domain, body = args
            own = {variable.text, variable.text + "_"}
            self.free = (body.free - own) | (domain.free - own if domain.kind == "where" else domain.free)
        elif kind == "index" and args[0].kind == "name":
            self.free = frozenset((args[0].text + "_",)).union(*[arg.free for arg in args[1:]])
            if name := self.numbered:
                self.free |= {name}
        else:
            self.free = _NOTHING.union(*[arg.free for arg in args])

    def __repr__(self) -> str:
        return f"{self.kind}:{self.text}{list(self.args) or ''}"

    @property
    def numbered(self) -> str:
        """The whole name, if this may be a plain variable such as `x_1`."""
        if self.kind != "index" or len(self.args) != 2 or self.args[0].kind != "name" or self.args[1].kind != "number":
            return ""
        return subscripted(self.args[0].text, self.args[1].text)

    @property
    def is_proposition(self) -> bool:
        if self.kind == "group":
            return len(self.args) == 1 and self.args[0].is_proposition
        return self.kind in PROPOSITIONS or (self.kind == "binder" and self.text in QUANTIFIERS)

    def replace(self, *args: Node) -> Node:
        return Node(self.kind, self.offset, self.text, args, self.mark)

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.args[::-1]

    def uses(self, name: str) -> bool:
        return name in self.free or name + "_" in self.free

    def indexes_with(self, name: str) -> bool:
        return any(node.kind == "index" and any(name in arg.free for arg in node.args[1:]) for node in self.walk())


def subscripted(name: str, label: str) -> str:
    return f"{name}_{label}" if len(label) == 1 else f"{name}_{{{label}}}"


def pattern(items: Sequence[Node]) -> tuple[Node, Node, Node] | None:
    """For `t_1, …, t_n`: an index, its range and the general term. None unless only subscripts change."""
    if len(items) not in (3, 4) or items[-2].kind != "dots":
        return None
    first, last = items[0], items[-1]
    letter = next((name for name in "ijklmrst" if not first.uses(name) and not last.uses(name)), "i''")
    index = Node("name", first.offset, letter)
    ends: dict[str, tuple[Node, Node]] = {}

    def merge(a: Node, b: Node, inside: bool) -> Node | None:
        if repr(a) == repr(b):
            return a
        if inside:
            ends[repr((a, b))] = a, b
            return index
        if (a.kind, a.text, len(a.args)) != (b.kind, b.text, len(b.args)):
            return None
        pairs = enumerate(zip(a.args, b.args, strict=True))
        args = [part for k, (x, y) in pairs if (part := merge(x, y, a.kind == "index" and k > 0))]
        return a.replace(*args) if len(args) == len(a.args) else None

    general = merge(first, last, False)
    if general is None or len(ends) != 1:
        return None
    low, high = ends.popitem()[1]
    if len(items) == 4:
        second = merge(first, items[1], False)
        if repr(second) != repr(general) or len(ends) != 1 or not consecutive(*ends.popitem()[1]):
            return None
    return index, Node("over", first.offset, args=[Node("range", first.offset, args=[low, high])]), general


def consecutive(a: Node, b: Node) -> bool:
    return a.kind == b.kind == "number" and a.text.isdigit() and b.text == str(int(a.text) + 1)
