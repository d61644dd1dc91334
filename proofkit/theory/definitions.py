"""Put the formulas of a named definition in the place of its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from proofkit.errors import UsageError
from proofkit.theory.declare import Cases, Have, Induction, Let, Move, Proof, Theorem


def with_definitions(theorem: Theorem, earlier: Mapping[str, Theorem]) -> Theorem:
    """An item of a `let` that is a bare name stands for the earlier definition of that name."""
    expander = _Expander(earlier)
    formulas, proof = expander.formulas(theorem.let, theorem.place), expander.proof(theorem.proof)
    return replace(theorem, let=formulas, proof=proof, defined=tuple(expander.named)) if expander.named else theorem


@dataclass
class _Expander:
    earlier: Mapping[str, Theorem]
    named: dict[str, None] = field(default_factory=dict)

    def formulas(self, texts: tuple[str, ...], place: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(formula for text in texts for formula in self._meaning(text, place)))

    def proof(self, proof: Proof) -> Proof:
        return tuple(map(self._item, proof))

    def _meaning(self, text: str, place: str) -> tuple[str, ...]:
        if not text.isidentifier():
            return (text,)
        known = [name for name, each in self.earlier.items() if each.kind == "definition"]
        if text not in known:
            listed = ", ".join(f"`{name}`" for name in known)
            raise UsageError(f"{place}: no definition before this is named `{text}`; those so far are {listed}")
        self.named[text] = None
        return self.earlier[text].let

    def _item(self, item: str | Move) -> str | Move:
        match item:
            case Let():
                return replace(item, definitions=self.formulas(item.definitions, item.place))
            case Have() if item.proof:
                return replace(item, proof=self.proof(item.proof))
            case Cases():
                return replace(item, branches=tuple((case, self.proof(proof)) for case, proof in item.branches))
            case Induction():
                return replace(item, base=self.proof(item.base), step=self.proof(item.step))
        return item
