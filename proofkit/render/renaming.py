"""Printing a theorem in other letters.

Each theorem gets a one-to-one renaming of all its symbols, bound and free, so no variable is captured or merged with
another. Its statement is then read back and compared with the term that was checked.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from proofkit.errors import ReadError, UsageError
from proofkit.notation import Scope
from proofkit.render import commands as known
from proofkit.render.boxes import TOKEN, atoms
from proofkit.render.escaping import symbol
from proofkit.render.pieces import FORMULA
from proofkit.results import Block, Display, Prose, Result, TheoremResult
from proofkit.terms import App, Bind, Term, Var, parts

_FONTED = r"\\(?:math(?:cal|bf|rm|sf|it|frak|bb|tt)|boldsymbol|operatorname)\s*(?:\{[^{}]*\}|\\[A-Za-z]+|\w)"
_SYMBOL = re.compile(rf"\\(?:text[a-z]*|mbox|begin|end)\s*\{{[^{{}}]*\}}|{_FONTED}|\\[A-Za-z]+|\\.|[A-Za-z]")
_FIXED = re.compile(r"e|\\pi|\\mathbb.*|\\mathbf\{1\}|\\mathrm\{(Var|Bernoulli|Rademacher|supp)\}")
_TAKES_ARGUMENTS = known.FRACTIONS | known.ACCENTS | {"^", "_", r"\sqrt"}

Change = Callable[[str], str]


@dataclass(frozen=True)
class Renaming:
    old: str
    new: str
    theorem: str = ""  # empty for every theorem

    @staticmethod
    def read(text: str) -> Renaming:
        found = re.fullmatch(r"(?:(\w+):)?([^=:]+)=([^=:]+)", text.strip())
        if not found:
            raise UsageError(f"--rename {text}: write it as in `--rename n=m`, or `--rename massart:n=m`")
        return Renaming(_symbol(found[2], text), _symbol(found[3], text), found[1] or "")


def _symbol(typed: str, whole: str) -> str:
    name = re.sub(r"^(\\[a-z]+)\s+(\w)$", r"\1{\2}", typed.strip())
    name = {"eps": r"\epsilon", "ell": r"\ell"}.get(name) or (
        "\\" + name if "\\" + name in known.GREEK else symbol(name) or name
    )
    is_letter = re.fullmatch(rf"[A-Za-z]|\\ell|{_FONTED}", name) or name in known.GREEK
    if not is_letter or atoms(name) is None:
        raise UsageError(f"--rename {whole}: `{typed}` is not one letter, such as m, \\gamma or \\mathcal{{H}}")
    if _FIXED.fullmatch(name):
        raise UsageError(f"--rename {whole}: `{name}` has a fixed meaning; choose another letter")
    return name


def renamed(
    theorems: Iterable[TheoremResult], wishes: Sequence[Renaming], notify: Callable[[str], None]
) -> list[TheoremResult]:
    """A symbol that is in the way takes the name that has become free, and `notify` is told."""
    done, unused = [], set(wishes)
    for theorem in theorems:
        present = _symbols(theorem)
        ours = [wish for wish in wishes if wish.theorem in ("", theorem.name) and wish.old in present]
        unused -= set(ours)
        mapping = {wish.old: wish.new for wish in sorted(ours, key=lambda wish: bool(wish.theorem))}
        sources = {new: old for old, new in mapping.items()}
        if len(sources) < len(mapping):
            raise UsageError(f"--rename: two symbols of `{theorem.name}` would get the same name")
        for displaced in sorted(present.intersection(sources).difference(mapping)):
            free = displaced
            while free in sources:
                free = sources[free]
            mapping[displaced] = free
            notify(f"`{theorem.name}` already has {displaced}, which becomes {free} there")
        done.append(_applied(theorem, mapping) if mapping else theorem)
    for wish in (wish for wish in wishes if wish in unused):
        where = f"a theorem `{wish.theorem}` in" if wish.theorem else "any theorem of"
        raise UsageError(f"--rename: `{wish.old}` is not a symbol of {where} this document")
    return done


def _symbols(theorem: TheoremResult) -> set[str]:
    found: set[str] = set()

    def note(latex: str) -> str:
        found.update(map(_spelled, _SYMBOL.findall(latex)))
        return latex

    _changed(theorem, note)
    return found


def _spelled(name: str) -> str:
    return re.sub(r"^(\\[a-z]+)\s+(\w)$", r"\1{\2}", name).replace(" ", "")


def _applied(theorem: TheoremResult, mapping: Mapping[str, str]) -> TheoremResult:
    def put(found: re.Match[str]) -> str:
        if (new := mapping.get(_spelled(found[0]))) is None:
            return found[0]
        before, after = found.string[: found.start()], found.string[found.end() :]
        if "{" in new and _TAKES_ARGUMENTS.intersection(TOKEN.findall(before)[-2:]) and not before.endswith("{"):
            return f"{{{new}}}"
        return " " * (before[-1:].isalpha() and new.isalpha()) + new + " " * (new[0] == "\\" and after[:1].isalpha())

    result = _changed(theorem, lambda latex: _SYMBOL.sub(put, latex))
    old, new = _terms(theorem), _terms(result)
    pairs: set[tuple[Var, Var]] = set()
    is_alike = len(old) == len(new) and all(_alike(a, b, pairs) for a, b in zip(old, new, strict=True))
    if old and not (is_alike and len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})):
        wanted = ", ".join(f"{a} as {b}" for a, b in mapping.items())
        raise UsageError(f"--rename: with {wanted}, `{theorem.name}` would no longer read as what was checked")
    return result


def _terms(theorem: TheoremResult) -> list[Term]:
    """What the statement reads as. Empty if it cannot be read, as in a draft."""
    try:
        reading = Scope().read(theorem.hypotheses, theorem.definitions, [theorem.statement or r"\top"])
    except ReadError:
        return []
    props = [*(prop for each in reading.assumptions for prop in each.props), *reading.formulas[0]]
    return [*map(reading.scope.unfold, props), *reading.scope.context.definitions.values()]


def _alike(a: Term, b: Term, pairs: set[tuple[Var, Var]]) -> bool:
    """Whether they differ only in their variables, which are noted in `pairs`."""
    if isinstance(a, Var) and isinstance(b, Var):
        pairs.add((a, b))
        return True
    ours, theirs = tuple(parts(a)), tuple(parts(b))
    if not ours or len(ours) != len(theirs):
        return repr(a) == repr(b)
    heads = {t.op if isinstance(t, App) else t.kind if isinstance(t, Bind) else "" for t in (a, b)}
    return len(heads) == 1 and all(_alike(x, y, pairs) for x, y in zip(ours, theirs, strict=True))


def _changed(theorem: TheoremResult, change: Change) -> TheoremResult:
    """With `change` applied to every formula that can be printed."""
    found = theorem.counterexample
    return replace(
        theorem,
        title=_in_prose(theorem.title, change),
        reason=_in_prose(theorem.reason, change),
        about=_in_prose(theorem.about, change),
        hypotheses=tuple(map(change, theorem.hypotheses)),
        definitions=tuple(map(change, theorem.definitions)),
        statement=change(theorem.statement),
        proof=tuple(_in_block(block, change) for block in theorem.proof),
        conditions=tuple(map(change, theorem.conditions)),
        admitted=tuple(change(each) if re.search(r"^[^$]*[\\=<>]", each) else each for each in theorem.admitted),
        counterexample=found and replace(found, values={change(k): v for k, v in found.values.items()}),
    )


def _in_prose(words: str, change: Change) -> str:
    return FORMULA.sub(lambda found: f"${change(found[1]).strip()}$", words)


def _in_result(result: Result, change: Change) -> Result:
    return replace(
        result,
        reason=_in_prose(result.reason, change),
        statement=change(result.statement),
        conditions=tuple(map(change, result.conditions)),
        workings=tuple(_in_result(each, change) for each in result.workings),
    )


def _in_block(block: Block, change: Change) -> Block:
    if isinstance(block, Prose):
        return Prose(_in_prose(block.text, change))
    if isinstance(block, Display):
        lines = (
            replace(x, right=change(x.right), why=_in_prose(x.why, change), result=_in_result(x.result, change))
            for x in block.lines
        )
        return Display(change(block.left), tuple(lines))
    return replace(
        block,
        formulas=tuple(map(change, block.formulas)),
        body=tuple(_in_block(each, change) for each in block.body),
        result=block.result and _in_result(block.result, change),
        why=_in_prose(block.why, change),
    )
