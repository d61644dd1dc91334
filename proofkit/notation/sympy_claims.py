"""A claim with SymPy objects in it, as LaTeX, with what the flags of its symbols say."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

lazy import sympy

from proofkit.errors import ReadError
from proofkit.notation.symbolic import arguments, from_sympy, head_of, require_distinct_names, unknowns

_SIGNS = {
    "zero": "= 0", "extended_positive": "> 0", "extended_negative": "< 0", "extended_nonnegative": r"\ge 0",
    "extended_nonpositive": r"\le 0", "extended_nonzero": r"\ne 0",
}  # fmt: skip
_SAID = (*_SIGNS, "integer", "even", "odd")


class Translation(NamedTuple):
    claim: str
    assume: tuple[str, ...]
    unsaid: tuple[str, ...] = ()  # the symbols with a flag, such as `prime`, that no assumption states


def translated(claim: object, assume: Sequence[object]) -> Translation:
    """Text is left as it is. Raises ReadError."""
    text, *assumptions = (each if isinstance(each, str) else from_sympy(each) for each in (claim, *assume))
    exprs = [each for each in (claim, *assume) if not isinstance(each, str)]
    if not exprs:
        return Translation(text, tuple(assumptions))
    if claim is sympy.true or claim is sympy.false:
        raise ReadError(
            f"SymPy made this `{claim}` before proofkit saw it; write it in LaTeX, or as `Le(a, b, evaluate=False)`"
        )
    require_distinct_names(exprs)
    unsaid = (str(head_of(each)) for each in _declared(exprs) if _has_other_flags(each))
    return Translation(text, (*assumptions, *sympy_assumptions(exprs)), tuple(unsaid))


def sympy_assumptions(exprs: Iterable[Any]) -> list[str]:
    """What the symbols' own flags, such as `positive=True`, say. Every symbol is taken to be real."""
    found = []
    for unknown in _declared(exprs):
        if unknown.is_real is False:
            raise ReadError(f"`{head_of(unknown)}` is not real, and only real numbers are read")
        everywhere = "".join(rf"\forall {from_sympy(each)} \in \mathbb{{R}}: " for each in arguments(unknown))
        found += [everywhere + fact for fact in _facts(unknown)]
    return found


def _declared(exprs: Iterable[Any]) -> list[Any]:
    """The free symbols, and each family or function at arguments that stand for any."""
    found = set()
    for expr in exprs:
        for each in unknowns(expr) if isinstance(expr, sympy.Basic) else ():
            if count := len(arguments(each)):
                head, anywhere = head_of(each), tuple(sympy.Symbol("any" + "x" * k) for k in range(count))
                found.add(head[anywhere] if isinstance(each, sympy.Indexed) else head(*anywhere))
            elif each in expr.free_symbols:
                found.add(each)
    return sorted(found, key=str)


def _facts(unknown: Any) -> Iterator[str]:
    name = from_sympy(unknown)
    if unknown.is_integer:
        yield rf"{name} \in \mathbb{{Z}}"
    if unknown.is_even or unknown.is_odd:
        yield rf"\frac{{{name}{' + 1' if unknown.is_odd else ''}}}{{2}} \in \mathbb{{Z}}"
    yield from [f"{name} {sign}" for flag, sign in _SIGNS.items() if getattr(unknown, f"is_{flag}")][:1]
    if isinstance(unknown, sympy.Idx):
        for sign, end in ((r"\ge", unknown.lower), (r"\le", unknown.upper)):
            if end is not None and not end.is_infinite:
                yield f"{name} {sign} {from_sympy(end)}"


def _has_other_flags(unknown: Any) -> bool:
    said = sympy.Dummy(real=True, **{flag: True for flag in _SAID if getattr(unknown, f"is_{flag}")})
    flags = ("prime", "composite", "rational", "algebraic", "integer", "even", "odd")
    return any(getattr(unknown, f"is_{flag}") not in (None, getattr(said, f"is_{flag}")) for flag in flags)
