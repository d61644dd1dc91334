"""The parts of a theorem that can be given a value, and the reading of `NAME=VALUE` as people type it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from proofkit.axioms import Statement
from proofkit.bounds.numbers import DOWN, UP
from proofkit.errors import ProofkitError, UsageError
from proofkit.notation import Scope
from proofkit.terms import BOOL, REAL, VECTOR, App, Bind, Term, Var, parts, subterms
from proofkit.terms.build import spine

_DRESS = re.compile(r"\\(left|right|math(bb|cal|rm|bf|sf)|operatorname)(?![a-z])|[\\{}\s]")


def plain(name: str) -> str:
    r"""One spelling for `\varepsilon`, `ε` and `eps`, or for `\mathbb{E}[X]` and `E[X]`."""
    bare = _DRESS.sub("", "".join(map(_spelled, unicodedata.normalize("NFKC", name))))
    return re.sub(r"(?<![a-z])(varepsilon|eps)(?![a-z])", "epsilon", bare)


def _spelled(character: str) -> str:
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
    if not greek:
        return character
    name = greek[2].lower().replace("lamda", "lambda")
    return name if greek[1] == "SMALL" else name.capitalize()


def stated(theorem: Statement) -> list[Term]:
    """The hypotheses and the claim, with the author's definitions still folded."""
    reading = theorem.reading
    return [*(prop for each in reading.assumptions for prop in each.props), *reading.formulas[0]]


def relation(claim: Term) -> tuple[Term, Term, int] | None:
    """What is bounded, its bound, and the direction in which that may be rounded."""
    match claim:
        case App("le" | "lt", (small, large)):
            return (large, small, DOWN) if claim.form.style == "reversed" else (small, large, UP)
        case App("eq", (left, right)) if left.type == REAL:
            return left, right, 0
    return None


def quantities(scope: Scope, terms: Iterable[Term]) -> dict[str, Term]:
    """By their plain names: letters and sequences of numbers, and parts such as |H| or Var(X)."""
    terms = list(terms)
    inside = (part for term in terms for part in subterms(scope.unfold(term)))
    letters = [part for part in inside if isinstance(part, Var) and part.type in (REAL, VECTOR) and part.name[0] != "@"]
    opaque = (part for term in terms for part in _opaque(scope, term))
    return {plain(scope.latex(each)): each for each in (*letters, *opaque)}


def _opaque(scope: Scope, term: Term) -> Iterator[Term]:
    """The numbers in a term that arithmetic on its letters does not give."""
    is_compound = isinstance(term, Bind) or (isinstance(term, App) and term.op == "apply")
    is_defined = isinstance(head := spine(term)[0], Var) and head in scope.context.definitions
    if (is_compound or is_defined) and term.type == REAL and not term.loose:
        free = scope.unfold(term).free
        if any(variable.type not in (REAL, VECTOR) for variable in free):
            yield term
    for part in parts(term):
        yield from _opaque(scope, part)


def split(given: str) -> tuple[str, str, str]:
    """The name, the sign (`=`, or `~` before a law) and the value."""
    found = re.fullmatch(r"(.+)(=)([^=]+)", given) or re.fullmatch(r"(.+?)(~|\\sim\b)(.+)", given)
    if not found:
        raise UsageError(f"`{given}` gives no value; write it as in `n=100`, `'|H|=2^20'` or `'X~Bernoulli(0.5)'`")
    return found[1].strip(), "=" if found[2] == "=" else "~", found[3].strip()


def find(name: str, known: dict[str, Term]) -> Term | None:
    """A sequence is named with its index or without. `H` will do for `|H|`, and `G` for the only `G_F(n)`.

    `m,n` is the first of the two that is known, for theorems that call one quantity by different letters.
    """
    name = plain(name)
    if "," in name and name not in known:
        return next((found for each in name.split(",") if (found := find(each, known)) is not None), None)
    sequence = known.get(re.sub(r"_[a-z]$", "", name))
    longer = [
        each for key, each in known.items() if re.fullmatch(rf"\|{re.escape(name)}\||{re.escape(name)}[_(].*", key)
    ]
    short = longer[0] if len(longer) == 1 and not isinstance(longer[0], Var) else None
    return known.get(name) or (sequence if sequence is not None and sequence.type == VECTOR else short)


def read_value(scope: Scope, text: str, index: str = "") -> Term:
    """A number or a formula. With `index`, the sequence that has it as its entry."""
    if re.search(r"\d[,\s]+\d", text):
        raise UsageError(f"`{text}` is not one number; use a point for decimals, and nothing between the digits")
    try:
        term = scope.term(rf"{index} \mapsto {as_latex(text)}" if index else as_latex(text), VECTOR if index else REAL)
    except ProofkitError as error:
        raise UsageError(f"the value `{text}` is not read: {getattr(error, 'reason', error)}") from None
    if term.type == BOOL:
        raise UsageError(f"the value `{text}` is not a number")
    return scope.unfold(term)


def as_latex(text: str) -> str:
    """To TeX `2^10` is 2 · 0, which nobody means on a command line."""
    text = re.sub(r"(?<![\w.])(\d+\.?\d*|\.\d+)[eE]([-+]?\d+)", r"(\1 \\cdot 10^\2)", text.replace("**", "^"))
    text = re.sub(r"\^\s*\+?(-?\d+(?:\.\d+)?)", r"^{\1}", re.sub(r"([\d.]+)\s*%", r"(\1/100)", text))
    text = re.sub(r"(?<![\\a-z])sqrt\(([^()]*)\)", r"\\sqrt{\1}", text.replace("*", r" \cdot "))
    return re.sub(r"(?<![\\a-z])(log|ln|exp|pi|epsilon|delta|gamma|eta|sigma|lambda)(?![a-z])", r"\\\1", text)
