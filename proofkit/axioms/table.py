"""All that is taken on trust beyond the kernel's rules: the axioms, and the definitions of the core notation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from proofkit.axioms.statement import Role, Statement


@dataclass(frozen=True, kw_only=True)
class Axiom(Statement):
    family: str


_REASONS = {
    "sum_linear": "linearity",
    "sum_swap": "exchanging the sums",
    "sum_monotone": "term by term",
    "sum_reindex": "reindexing",
    "sum_last_entry": "splitting on the last entry",
    "expect_linear": "linearity",
    "expect_monotone": "monotonicity",
    "expect_sum": "linearity",
    "expect_rademacher": "averaging over the sign",
    "pascal": "Pascal's rule",
}


def _family(family: str, *rows: tuple[str, str, str, str] | tuple[str, str, str, str, Role]) -> dict[str, Axiom]:
    """Each row is a name, a description, hypotheses separated by `;`, a claim and perhaps a role."""
    return {
        name: Axiom(
            family=family,
            name=name,
            about=about,
            title=_REASONS.get(name, ""),
            assume=tuple(part.strip() for part in assume.split(";") if part),
            claim=claim,
            role=role[0] if role else None,
        )
        for name, about, assume, claim, *role in rows
    }


_E = r"\mathbb{E}_{x \sim D}"
_SAMPLE = r"\mathbb{E}_{x \sim \bigotimes_i D_i}"
_FINITE = r"S \text{ finite}"
_LIMITS = r"a \in \mathbb{Z}; b \in \mathbb{Z}"
_COUNT = r"n \in \mathbb{Z}; n \ge 0"

# fmt: off
AXIOMS: Mapping[str, Axiom] = {
    **_family(
        "functions",
        ("exp_add", "The exponential turns sums into products.", "", r"e^{x + y} = e^x e^y"),
        ("exp_tangent", "The exponential lies above its tangent at 0.", "", r"1 + x \le e^x"),
        ("exp_log", "The logarithm inverts the exponential.", "x > 0", r"e^{\log x} = x"),
        ("power_real", "Powers of a positive number.", "x > 0", r"x^y = e^{y \log x}"),
        ("power_of_zero", "Powers of zero.", "y > 0", "0^y = 0"),
        ("power_step", "Whole powers.", r"n \in \mathbb{Z}; n \ge 0 \lor x \ne 0", r"x^{n + 1} = x^n \cdot x"),
        ("pi_by_squares", "The number π, by Euler's sum.", "", r"\sum_{k=1}^{\infty} \frac{1}{k^2} = \frac{\pi^2}{6}"),
        ("sin_positive", "The sine is positive in the first half turn.", r"0 < x < \pi", r"\sin(x) > 0"),
        ("sin_half_turn", "Half a turn changes the sign of the sine.", "", r"\sin(x + \pi) = -\sin(x)"),
        ("factorial_zero", "The factorial starts at 1.", "", "0! = 1", "simplify"),
        ("factorial_step", "The factorial's recursion.", _COUNT, r"(n + 1)! = (n + 1) \cdot n!"),
        ("binomial_zero", "The top row of Pascal's triangle.", r"k \in \mathbb{Z}",
         r"\binom{0}{k} = \mathbb{1}[k = 0]"),
        ("pascal", "Pascal's rule.", rf"{_COUNT}; k \in \mathbb{{Z}}",
         r"\binom{n + 1}{k} = \binom{n}{k} + \binom{n}{k - 1}"),
    ),
    **_family(
        "sums and products",
        ("sum_linear", "A finite sum is linear.", _FINITE,
         r"\sum_{x \in S} (c \cdot f(x) + g(x)) = c \cdot (\sum_{x \in S} f(x)) + \sum_{x \in S} g(x)"),
        ("sum_monotone", "A finite sum is monotone.", rf"{_FINITE}; \forall x \in S: f(x) \le g(x)",
         r"\sum_{x \in S} f(x) \le \sum_{x \in S} g(x)", "backward"),
        ("sum_swap", "Two finite sums commute.", rf"{_FINITE}; T \text{{ finite}}",
         r"\sum_{x \in S} \sum_{y \in T} f(x, y) = \sum_{y \in T} \sum_{x \in S} f(x, y)"),
        ("sum_single", "A sum of one term.", "", r"\sum_{x \in \{a\}} f(x) = f(a)", "simplify"),
        ("sum_subset", "A sum over a subset.", r"T \text{ finite}; S \subset T",
         r"\sum_{x \in S} f(x) = \sum_{x \in T} \mathbb{1}[x \in S] \cdot f(x)"),
        ("sum_reindex", "A one-to-one change of index.",
         rf"{_FINITE}; \forall x \in S: \forall y \in S: (g(x) = g(y) \implies x = y)",
         r"\sum_{y \in \{g(x) : x \in S\}} f(y) = \sum_{x \in S} f(g(x))"),
        ("sum_no_entries", "There is one vector with no entries.", "",
         r"\sum_{v \in S^0} f(v) = f((0)_{i=1}^0)", "simplify"),
        ("sum_last_entry", "A sum over vectors, by their last entry.", rf"{_FINITE}; {_COUNT}",
         r"\sum_{v \in S^{n + 1}} f(v) = \sum_{v \in S^n} \sum_{b \in S} f(v[n + 1 := b])", "simplify"),
        ("product_empty", "The empty product.", rf"{_LIMITS}; b < a", r"\prod_{i=a}^b f(i) = 1", "simplify"),
        ("product_last", "A product, by its last factor.", rf"{_LIMITS}; a \le b",
         r"\prod_{i=a}^b f(i) = (\prod_{i=a}^{b - 1} f(i)) \cdot f(b)"),
    ),
    **_family(
        "suprema",
        ("sup_upper", "The supremum is an upper bound.",
         r"\exists M: \forall x: (p(x) \implies f(x) \le M); p(y)", r"f(y) \le \sup_{x : p(x)} f(x)"),
        ("sup_least", "The supremum is the least upper bound.",
         r"\exists x: p(x); \forall x: (p(x) \implies f(x) \le M)", r"\sup_{x : p(x)} f(x) \le M"),
    ),
    **_family(
        "expectations",
        ("expect_linear", "Expectation is linear.", "",
         rf"{_E}[c \cdot f(x) + g(x)] = c \cdot {_E}[f(x)] + {_E}[g(x)]"),
        ("expect_constant", "The expectation of a constant.", "", rf"{_E}[c] = c"),
        ("expect_monotone", "Expectation is monotone.", r"\forall x \sim D: f(x) \le g(x)",
         rf"{_E}[f(x)] \le {_E}[g(x)]", "backward"),
        ("expect_positive", "A positive variable has a positive mean.", r"\forall x \sim D: 0 < f(x)",
         rf"0 < {_E}[f(x)]", "backward"),
        ("expect_sum", "Expectation commutes with a finite sum.", _FINITE,
         rf"{_E}[\sum_{{y \in S}} f(x, y)] = \sum_{{y \in S}} {_E}[f(x, y)]"),
        ("countable_union", "Probability is continuous along a countable union.",
         r"\forall K \in \mathbb{N}: \mathbb{P}_{x \sim D}(\exists k \in \{0, \dots, K\}: p(k, x)) \le c",
         r"\mathbb{P}_{x \sim D}(\exists k \in \mathbb{N}: p(k, x)) \le c"),
        ("fubini", "Expectations over independent variables commute.", "",
         rf"{_E}[\mathbb{{E}}_{{y \sim Q}}[f(x, y)]] = \mathbb{{E}}_{{y \sim Q}}[{_E}[f(x, y)]]"),
        ("expect_coordinate", "One coordinate of an independent sample can be integrated first.", r"k \text{ sampled}",
         rf"{_SAMPLE}[f(x)] = {_SAMPLE}[\mathbb{{E}}_{{z \sim D_k}}[f(x[k := z])]]"),
        ("outcome_entry", "Each outcome of an entry's law occurs in some sample.", r"z \in \operatorname{supp}(D_k)",
         r"\exists x \sim \bigotimes_i D_i: x_k = z"),
        ("expect_rademacher", "A fair sign.", "",
         r"\mathbb{E}_{x \sim \mathrm{Rademacher}}[f(x)] = \frac{f(1) + f(-1)}{2}", "simplify"),
        ("expect_bernoulli", "A biased coin.", r"0 \le p \le 1",
         r"\mathbb{E}_{x \sim \mathrm{Bernoulli}(p)}[f(x)] = p \cdot f(1) + (1 - p) \cdot f(0)", "simplify"),
    ),
    **_family(
        "finite sets",
        ("finite_range", "A range of whole numbers is finite.", "", r"\{a, \dots, b\} \text{ finite}", "backward"),
        ("finite_subset", "A subset of a finite set is finite.", r"T \text{ finite}; S \subset T", _FINITE, "backward"),
        ("finite_image", "Finite sets have finite images.", _FINITE, r"\{f(x) : x \in S\} \text{ finite}", "backward"),
        ("finite_power", "Finite sets have finite powers.", rf"{_FINITE}; {_COUNT}", r"S^n \text{ finite}", "backward"),
    ),
}

# Each gives the meaning of one operator or binder in terms of earlier ones.
DEFINITIONS: Mapping[str, Axiom] = _family(
    "definitions",
    ("in_filter", "Members of a set given by a condition.", "",
     r"y \in \{x \in S : p(x)\} \iff (y \in S \land p(y))", "fact"),
    ("in_image", "Members of an image.", "",
     r"y \in \{f(x) : x \in S\} \iff (\exists x \in S: y = f(x))", "fact"),
    ("in_power", "Vectors of length n, whose other entries are 0.", "",
     r"v \in S^n \iff (\forall i: ((i \in [n] \implies v_i \in S) \land (i \notin [n] \implies v_i = 0)))", "fact"),
    ("vector_entry", "Entries of a vector given by a formula.", "",
     r"((f(j))_{j=1}^n)_i = \begin{cases} f(i) & i \in [n] \\ 0 & \text{otherwise} \end{cases}", "fact"),
    ("update_entry", "Entries of a vector with one entry replaced.", "",
     r"v[k := z]_i = \begin{cases} z & i = k \\ v_i & \text{otherwise} \end{cases}", "fact"),
    ("sup_set", "The supremum over a set.", "", r"\sup_{x \in S} f(x) = \sup_{x : x \in S} f(x)"),
    ("series_parts", "An infinite sum: all its positive terms, less all its negative ones.", "",
     r"\sum_{k=a}^{\infty} f(k) = (\sup_{n \in \mathbb{Z}} \sum_{k=a}^n \max(f(k), 0))"
     r" - \sup_{n \in \mathbb{Z}} \sum_{k=a}^n \max(-f(k), 0)"),
    ("outcome_sample", "Outcomes of an independent sample.", "",
     r"x \in \operatorname{supp}(\bigotimes_i D_i) \iff (\forall i: x_i \in \operatorname{supp}(D_i))", "fact"),
    ("outcome_rademacher", "Outcomes of a sign.", "",
     r"x \in \operatorname{supp}(\mathrm{Rademacher}) \iff x \in \{-1, 1\}", "fact"),
    ("outcome_bernoulli", "Outcomes of a coin.", "",
     r"x \in \operatorname{supp}(\mathrm{Bernoulli}(p))"
     r" \iff (x \in \{0, 1\} \land x \ne 1 - p)", "fact"),
)
# fmt: on


def kind_of(statement: Statement) -> Literal["axiom", "definition", "theorem"]:
    return "axiom" if statement.name in AXIOMS else "definition" if statement.name in DEFINITIONS else "theorem"
