"""What a theorem file is written with. These functions only record; `theory.library` checks."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field

from proofkit.axioms import Role, Statement
from proofkit.errors import UsageError
from proofkit.results import Typeset

_SAMPLED = re.compile(r"(\\forall [^:]*: )?[^:]* \\text\{ sampled\}")


def _place() -> str:
    """`file:line` of the call, in the author's file, that led here."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals is globals():
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


@dataclass(frozen=True)
class Use:
    name: str
    values: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Move:
    """One item of a proof, other than prose."""

    place: str


@dataclass(frozen=True, kw_only=True)
class Step(Move):
    text: str
    by: tuple[Use, ...]
    why: str


@dataclass(frozen=True, kw_only=True)
class Chain(Move):
    steps: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class Have(Step):
    assume: tuple[str, ...]
    proof: Proof


@dataclass(frozen=True, kw_only=True)
class Let(Move):
    definitions: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Admit(Move):
    text: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Obtain(Step):
    symbol: str


@dataclass(frozen=True, kw_only=True)
class Witness(Move):
    value: str


@dataclass(frozen=True, kw_only=True)
class Cases(Move):
    branches: tuple[tuple[str, Proof], ...]


@dataclass(frozen=True, kw_only=True)
class Induction(Move):
    variable: str
    start: str
    generalizing: tuple[str, ...]
    base: Proof
    step: Proof


@dataclass(frozen=True, kw_only=True)
class Conclude(Step):
    pass


Proof = tuple[str | Move, ...]


@dataclass(frozen=True, kw_only=True)
class Theorem(Statement, Typeset):
    kind: str
    proof: Proof = field(hash=False)
    place: str
    defined: tuple[str, ...] = ()  # the definitions that `let` named, once the library has put in their formulas

    @property
    def hypotheses(self) -> tuple[str, ...]:
        """Without those that say only that an index is sampled, as every index is."""
        return tuple(each for each in super().hypotheses if not _SAMPLED.fullmatch(each))


Texts = str | Sequence[str]
Hints = str | Theorem | Use | Sequence[str | Theorem | Use]

collected: ContextVar[list[Theorem] | None] = ContextVar("collected", default=None)  # set while a file is loaded


def theorem(
    name: str,
    title: str = "",
    *,
    claim: str,
    assume: Texts = (),
    let: Texts = (),
    about: str = "",
    proof: Sequence[str | Move] = (),
    kind: str = "theorem",
    role: Role | None = "step",
) -> Theorem:
    """Declare that `claim` follows from `assume`, where `let` defines notation. A string in `proof` is prose."""
    if not isinstance(name, str) or not (name.isascii() and name.isidentifier()):
        raise UsageError(f"{_place()}: a theorem's name is made of letters, digits and `_`; {name!r} is not")
    declared = Theorem(
        name=name,
        title=_one(title, str, "the title") or ("" if kind == "law" else name.replace("_", " ").capitalize()),
        kind=kind,
        about=_one(about, str, "`about`"),
        assume=_texts(assume, "`assume`"),
        let=_texts(let, "`let`"),
        claim=_formula(claim, "the claim"),
        proof=_proof(proof),
        role=role,
        place=_place(),
    )
    if (theorems := collected.get()) is not None:
        theorems.append(declared)
    return declared


def lemma(
    name: str,
    title: str = "",
    *,
    claim: str,
    assume: Texts = (),
    let: Texts = (),
    about: str = "",
    proof: Sequence[str | Move] = (),
) -> Theorem:
    """A theorem that is printed as a lemma, and is used only where a step names it."""
    return theorem(name, title, claim=claim, assume=assume, let=let, about=about, proof=proof, kind="lemma", role=None)


def definition(name: str, title: str = "", *, let: Texts, assume: Texts = (), about: str = "") -> Theorem:
    """Notation that a later `let` may call up by `name`. `assume` says what its letters are, and is not passed on."""
    return theorem(name, title, claim=r"\top", assume=assume, let=let, about=about, kind="definition", role=None)


def law(name: str, assume: Texts, claim: str, *proof: str | Move, role: Role | None = None, title: str = "") -> Theorem:
    """A basic fact that the notes leave out. `role` says how the tactics use it unasked."""
    return theorem(name, title, claim=claim, assume=assume, proof=proof, kind="law", role=role)


def use(name: str | Theorem, values: Mapping[str, str] | None = None, /, **more: str) -> Use:
    """A hint that gives some of a theorem's symbols their values: `use("markov", t="2")`."""
    pairs = {**(values or {}), **more}.items()
    name = name.name if isinstance(name, Theorem) else _one(name, str, "a hint")
    return Use(name, tuple((symbol, _formula(value, f"the value of {symbol}")) for symbol, value in pairs))


def step(text: str, *, by: Hints = (), why: str = "") -> Step:
    """A step of a chain with a hint for the prover, or a reason in words for the reader."""
    return Step(place=_place(), text=_formula(text, "a step"), by=_hints(by), why=_one(why, str, "`why`"))


def chain(*steps: str | Step) -> Chain:
    r"""A chain of relations. Each step after the first starts with its relation: `chain("a = b", r"\le c")`."""
    return Chain(place=_place(), steps=tuple(each if isinstance(each, Step) else step(each) for each in steps))


def have(text: str, *proof: str | Move, assume: Texts = (), by: Hints = (), why: str = "") -> Have:
    """A statement for later steps to use. Symbols that are new in it or in `assume` are arbitrary."""
    return Have(**vars(step(text, by=by, why=why)), assume=_texts(assume, "`assume`"), proof=_proof(proof))


def let(*definitions: str) -> Let:
    """Notation for the rest of the proof: `let("p = E[X]")`."""
    return Let(place=_place(), definitions=_texts(definitions, "a definition"))


def admit(text: str, *, name: str = "") -> Admit:
    """Take a statement without proof. All that rests on it is `conditional`."""
    return Admit(place=_place(), text=_formula(text, "an admitted fact"), name=_one(name, str, "`name`"))


def obtain(symbol: str, such_that: str, *, by: Hints = (), why: str = "") -> Obtain:
    """Show that something satisfies `such_that`, and call it `symbol`."""
    return Obtain(**vars(step(such_that, by=by, why=why)), symbol=_formula(symbol, "the symbol"))


def witness(value: str) -> Witness:
    """Prove a goal that begins with ∃ by naming the value."""
    return Witness(place=_place(), value=_formula(value, "a witness"))


def cases(branches: Mapping[str, Sequence[str | Move]]) -> Cases:
    """Prove the goal under each condition. The conditions must leave out no possibility."""
    pairs = _one(branches, dict, "the cases").items()
    return Cases(place=_place(), branches=tuple((_formula(case, "a case"), _proof(proof)) for case, proof in pairs))


def induction(
    variable: str,
    *,
    start: int | str = 0,
    generalizing: Texts = (),
    base: Sequence[str | Move] = (),
    step: Sequence[str | Move] = (),
) -> Induction:
    """Prove the goal for `start`, and for n + 1 given it for n and all values of `generalizing`."""
    return Induction(
        place=_place(),
        variable=_formula(variable, "the variable"),
        start=str(start),
        generalizing=_texts(generalizing, "`generalizing`"),
        base=_proof(base),
        step=_proof(step),
    )


def conclude(*, by: Hints = (), why: str = "") -> Conclude:
    """Finish with a hint. Without this, the goal must follow from what precedes it with no hint."""
    return Conclude(**vars(step("", by=by, why=why)))


def _one[T](value: object, type_: type[T], what: str) -> T:
    if not isinstance(value, type_):
        raise UsageError(f"{_place()}: {what} must be a {type_.__name__}, not {value!r}")
    return value


def _formula(value: object, what: str) -> str:
    text = _one(value, str, what)
    # Without the r, Python turns the start of \alpha, \beta, \frac, \right, \text and \vee into a control character.
    for letter, character in zip("abfrtv", "\a\b\f\r\t\v", strict=True):
        if any(rest[:1].isalpha() for rest in text.split(character)[1:]):
            raise UsageError(f'{_place()}: Python has swallowed a `\\{letter}` in {what}; write it as r"..."')
    if re.search(r"\n(u|e|eq|eg|ot|otin|abla)(?![A-Za-z])", text) and "\\" not in text:
        raise UsageError(f'{_place()}: Python has swallowed a `\\n` in {what}; write it as r"..."')
    return text


def _items(value: object) -> Iterable[object]:
    return value if isinstance(value, list | tuple) else [value]


def _texts(value: Texts, what: str) -> tuple[str, ...]:
    return tuple(_formula(text, what) for text in _items(value) if text != "")


def _hints(value: Hints) -> tuple[Use, ...]:
    return tuple(
        each if isinstance(each, Use) else use(each if isinstance(each, Theorem) else _one(each, str, "a hint"))
        for each in _items(value)
    )


def _proof(items: Sequence[str | Move]) -> Proof:
    proof = []
    for item in _items(items):
        if not isinstance(item, str | Move):
            raise UsageError(f"{_place()}: a proof lists prose, `chain(...)`, `have(...)` and so on, not {item!r}")
        proof.append(Chain(place=item.place, steps=(item,)) if type(item) is Step else item)
    return tuple(proof)
