"""The operators and binders of the core language, with their types and meanings.

All else is notation for these: `a \\ge b` is `le(b, a)`, `|S|` is a sum of ones, `P(A)` is the
expectation of `ite(A, 1, 0)`, and inf is −sup−.

In the logic every operator is total. Outside the domain given here its value is some number
about which nothing is known, and `kernel.definedness` states what keeps a term inside.
"""

from proofkit.errors import TermError
from proofkit.terms.types import BOOL, REAL, VECTOR, Type, function, law_of, match_type, set_of, substitute_type

_A, _B = Type("'a"), Type("'b")
_UNARY, _BINARY = ((REAL,), REAL), ((REAL, REAL), REAL)
_CONNECTIVE, _ORDER = ((BOOL, BOOL), BOOL), ((REAL, REAL), BOOL)

OPERATORS: dict[str, tuple[tuple[Type, ...], Type]] = {
    "add": _BINARY,
    "sub": _BINARY,
    "mul": _BINARY,
    "div": _BINARY,  # the divisor is not 0
    "neg": _UNARY,
    "pow": _BINARY,  # x^y for x > 0; for whole y when y ≥ 0 or x ≠ 0 (0^0 = 1); for x = 0 and y > 0
    "exp": _UNARY,
    "log": _UNARY,  # natural, of a positive number
    "sin": _UNARY,
    "sqrt": _UNARY,  # of a number ≥ 0
    "abs": _UNARY,
    "min": _BINARY,
    "max": _BINARY,
    "floor": _UNARY,
    "ceil": _UNARY,
    "binom": _BINARY,  # whole n ≥ 0 and whole k; 0 unless 0 ≤ k ≤ n
    "factorial": _UNARY,  # of a whole number ≥ 0
    "pi": ((), REAL),
    "series": ((VECTOR, REAL), REAL),  # f(a) + f(a + 1) + …, for whole a and an f that is absolutely summable
    "derivative": ((VECTOR, REAL), REAL),  # f′(x), for a formula f that is smooth at x
    "ite": ((BOOL, _A, _A), _A),
    "true": ((), BOOL),
    "false": ((), BOOL),
    "not": ((BOOL,), BOOL),
    "and": _CONNECTIVE,
    "or": _CONNECTIVE,
    "implies": _CONNECTIVE,
    "eq": ((_A, _A), BOOL),  # between truth values it is "if and only if"
    "le": _ORDER,
    "lt": _ORDER,
    "integer": ((REAL,), BOOL),
    "apply": ((function(_A, _B), _A), _B),  # f(x) and a_i alike; several arguments are curried
    "update": ((function(_A, _B), _A, _B), function(_A, _B)),  # v[k := z]
    "in": ((_A, set_of(_A)), BOOL),
    "finite": ((set_of(_A),), BOOL),
    "range": ((REAL, REAL), set_of(REAL)),  # the whole numbers from a to b
    "literal": ((_A,), set_of(_A)),  # {a, b, ...}: one or more members, which may coincide
    "power": ((set_of(REAL), REAL), set_of(VECTOR)),  # S^n: entries 1..n lie in S and all others are 0
    "possible": ((_A, law_of(_A)), BOOL),  # x is an outcome of the law; what holds for all of them holds surely
    "sampled": ((REAL,), BOOL),  # entries with this index are drawn at random: see the axiom `expect_coordinate`
    "rademacher": ((), law_of(REAL)),
    "bernoulli": ((REAL,), law_of(REAL)),  # 0 ≤ p ≤ 1
    "product": ((function(REAL, law_of(_A)),), law_of(function(REAL, _A))),  # independent x_i ~ D_i for every i
}

# For each binder: the kinds of domain it takes, the type of its body and its own type, where 'a is
# the type of the bound variable. A domain is a set, a law, a predicate ("function") or absent (None).
BINDERS: dict[str, tuple[tuple[str | None, ...], Type, Type]] = {
    "sum": (("set",), REAL, REAL),  # over a finite set
    "prod": (("set",), REAL, REAL),  # over a finite set
    "sup": (("set", "function"), REAL, REAL),  # over something non-empty, of a body that is bounded above
    "expect": (("law",), REAL, REAL),
    "forall": ((None, "set", "law"), BOOL, BOOL),
    "exists": ((None, "set", "law"), BOOL, BOOL),
    "choice": ((None,), BOOL, _A),  # some x that satisfies the body if there is one; only proofs contain it
    "lambda": ((None,), _B, function(_A, _B)),
    "vector": (("set",), REAL, function(_A, REAL)),  # the body on the domain and 0 outside it
    "filter": (("set",), BOOL, set_of(_A)),  # {x ∈ S : body}
    "image": (("set",), _B, set_of(_B)),  # {body : x ∈ S}
}

# How a value goes with each argument, whatever their signs.
MONOTONE = {"add": (1, 1), "sub": (1, -1), "neg": (-1,), "exp": (1,), "min": (1, 1), "max": (1, 1)}


def operator_type(op: str, actual: tuple[Type, ...]) -> Type:
    """The type of `op` applied to arguments of the given types."""
    if op not in OPERATORS:
        raise TermError(f"there is no operator `{op}`")
    expected, result = OPERATORS[op]
    if op == "literal":
        expected *= max(len(actual), 1)
    found: dict[Type, Type] = {}
    if len(expected) != len(actual) or not all(match_type(e, a, found) for e, a in zip(expected, actual, strict=True)):
        raise TermError(f"`{op}` takes ({', '.join(map(str, expected))}), not ({', '.join(map(str, actual))})")
    return substitute_type(result, found)


def binder_type(kind: str, variable: Type, domain: Type | None, body: Type) -> Type:
    """The type of a binder term whose parts have the given types."""
    if kind not in BINDERS:
        raise TermError(f"there is no binder `{kind}`")
    domains, expected, result = BINDERS[kind]
    shapes = {None: None, "set": set_of(variable), "law": law_of(variable), "function": function(variable, BOOL)}
    if domain not in [shapes[name] for name in domains]:
        raise TermError(f"`{kind}` cannot bind a variable of type {variable} over {domain or 'no domain'}")
    found = {_A: variable}
    if not match_type(expected, body, found):
        raise TermError(f"the body of `{kind}` must have type {expected}, not {body}")
    return substitute_type(result, found)
