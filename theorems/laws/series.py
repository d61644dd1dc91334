"""Infinite sums. The definition shows that the partial sums come near the sum, and all else follows from that."""

from proofkit import cases, chain, conclude, have, induction, law, let, obtain, step, use, witness
from proofkit.theory.declare import Move, Use

START = r"a \in \mathbb{Z}"
LATER = [START, r"m \in \mathbb{Z}", r"a \le m"]
WHOLE = r"n \in \mathbb{Z}"
SERIES = r"\sum_{k=a}^{\infty} f(k)"
PARTIAL = r"(\sum_{k=a}^n f(k))"
HEAD = r"(\sum_{k=a}^{m - 1} f(k))"


def beyond(start: str, claim: str, index: str = "k") -> str:
    return rf"\forall {index}: ({index} \in \mathbb{{Z}} \implies ({start} \le {index} \implies {claim}))"


def bounded(term: str, limit: str) -> str:
    return rf"\forall n: ({WHOLE} \implies (\sum_{{k=a}}^n {term}) \le {limit})"


def summable(term: str, start: str = "a") -> str:
    return r"\exists M: " + bounded(f"|{term}|", "M").replace("k=a", f"k={start}")


def eventually(claim: str) -> str:
    return rf"\exists j: (j \in \mathbb{{Z}} \land ({beyond('j', claim, 'n')}))"


def near(term: str, gap: str = "t") -> str:
    return rf"|(\sum_{{k=a}}^{{\infty}} {term}) - \sum_{{k=a}}^n {term}| \le {gap}"


def settled(index: str, claim: str, *by: Use) -> Move:
    """Names an index from which the claim holds."""
    return obtain(index, rf"{index} \in \mathbb{{Z}} \land ({beyond(index, claim, 'n')})", by=by)


SUMMABLE = summable("f(k)")
VANISHING = r"\forall t: (0 < t \implies (" + eventually(r"|g(n)| \le t") + "))"

law(
    "sum_potential",
    [*LATER, WHOLE, r"m - 1 \le n", beyond("m", r"f(k) + g(k + 1) \le g(k)")],
    rf"{PARTIAL} \le {HEAD} + g(m) - g(n + 1)",
    induction("n", start="m - 1"),
)
law(
    "sum_longer",
    [START, WHOLE, r"m \in \mathbb{Z}", r"n \le m", beyond("a", r"0 \le f(k)")],
    rf"{PARTIAL} \le \sum_{{k=a}}^m f(k)",
)

TOP = r"(\sup_{i \in \mathbb{Z}} \sum_{k=a}^i f(k))"
OVER_ENDS = {"p": r"i \mapsto i \in \mathbb{Z}", "f": r"i \mapsto \sum_{k=a}^i f(k)"}
law(
    "sum_near_supremum",
    [START, bounded("f(k)", "L"), beyond("a", r"0 \le f(k)"), "0 < t"],
    eventually(rf"|{TOP} - {PARTIAL}| \le t"),
    have(r"\exists M: " + bounded("f(k)", "M"), witness("L")),
    have(r"\exists i: i \in \mathbb{Z}", witness("0")),
    obtain(
        "m",
        rf"m \in \mathbb{{Z}} \land {TOP} - t < \sum_{{k=a}}^m f(k)",
        by=use("sup_least", M=f"{TOP} - t", **OVER_ENDS),
    ),
    have(
        rf"|{TOP} - {PARTIAL}| \le t",
        have(rf"{PARTIAL} \le {TOP}", by=use("sup_upper", y="n", **OVER_ENDS)),
        have(rf"(\sum_{{k=a}}^m f(k)) \le {PARTIAL}", by=use("sum_longer", a="a", n="m", m="n", f="f")),
        assume=[WHOLE, r"m \le n"],
    ),
    witness("m"),
)

PARTS = [r"\max(f(k), 0)", r"\max(-f(k), 0)"]
CLOSE = [rf"|(\sup_{{i \in \mathbb{{Z}}}} \sum_{{k=a}}^i {part}) - \sum_{{k=a}}^n {part}| \le t/2" for part in PARTS]
law(
    "series_near",
    [START, SUMMABLE, "0 < t"],
    eventually(near("f(k)")),
    obtain("L", bounded("|f(k)|", "L")),
    have(r"\exists i: i \in \mathbb{Z}", witness("0")),
    *(
        item
        for part, close in zip(PARTS, CLOSE, strict=True)
        for item in (
            have(
                rf"(\sum_{{k=a}}^n {part}) \le L",
                chain(rf"\sum_{{k=a}}^n {part} \le \sum_{{k=a}}^n |f(k)|", r"\le L"),
                assume=WHOLE,
            ),
            have(r"\exists M: " + bounded(part, "M"), witness("L")),
            have(eventually(close), by=use("sum_near_supremum", a="a", f=rf"k \mapsto {part}", L="L", t="t/2")),
        )
    ),
    settled("p", CLOSE[0]),
    settled("q", CLOSE[1]),
    have(
        near("f(k)"),
        *map(have, CLOSE),
        have(rf"{PARTIAL} = \sum_{{k=a}}^n ({PARTS[0]} - {PARTS[1]})", have(f"f(k) = {PARTS[0]} - {PARTS[1]}")),
        have(rf"{PARTIAL} = (\sum_{{k=a}}^n {PARTS[0]}) - \sum_{{k=a}}^n {PARTS[1]}"),
        by=use("series_parts", a="a", f="f"),
        assume=[WHOLE, r"p \le n", r"q \le n"],
    ),
    witness(r"\lceil \max(p, q) \rceil"),
)


def approach(index: str, letter: str, gap: str) -> Move:
    """Names an index from which the partial sums of a series are within the gap of it."""
    return settled(index, near(f"{letter}(k)", gap), use("series_near", a="a", f=letter, t=gap))


def past(*indices: str) -> list[Move]:
    """Names a whole number n that is at least each of the indices."""
    claim = r" \land ".join([WHOLE, *(rf"{index} \le n" for index in indices)])
    return [have(rf"\exists n: ({claim})", witness(rf"\lceil \max({', '.join(indices)}) \rceil")), obtain("n", claim)]


def within_any_gap(difference: str, *proof: Move) -> list[Move]:
    """Shows that the difference is at most 0, from a proof that it is at most any t > 0."""
    return [have(rf"{difference} \le t", *proof, assume="0 < t"), conclude(by=use("below_every_gap", x=difference))]


law(
    "below_every_gap",
    r"\forall t: (0 < t \implies x \le t)",
    r"x \le 0",
    cases({r"x \le 0": [], "0 < x": [have(r"x \le x/2")]}),
)
law(
    "series_at_most",
    [*LATER, SUMMABLE, beyond("m", rf"{PARTIAL} \le c", "n")],
    rf"{SERIES} \le c",
    *within_any_gap(f"({SERIES}) - c", approach("p", "f", "t"), *past("p", "m"), have(near("f(k)"))),
)
law(
    "series_tail_above",
    [*LATER, SUMMABLE, beyond("m", r"f(k) + g(k + 1) \le g(k)"), beyond("m", r"0 \le g(k)")],
    rf"{SERIES} \le {HEAD} + g(m)",
    have(
        rf"{PARTIAL} \le {HEAD} + g(m)",
        have(r"0 \le g(n + 1)"),
        by=use("sum_potential", a="a", m="m", n="n", f="f", g="g"),
        assume=[WHOLE, r"m \le n"],
    ),
    conclude(by=use("series_at_most", a="a", m="m", f="f", c=f"{HEAD} + g(m)")),
)


def telescoped(relation: str, f: str, g: str) -> Move:
    return have(relation, by=use("sum_potential", a="a", m="m", n="n", f=rf"k \mapsto {f}", g=rf"k \mapsto {g}"))


AT_THE_LIMIT = [
    approach("p", "f", "t/2"),
    settled("q", r"|g(n)| \le t/2"),
    *past("p", "q", "m"),
    have(near("f(k)", "t/2")),
    have(r"|g(n + 1)| \le t/2"),
]
law(
    "series_tail_below",
    [*LATER, SUMMABLE, beyond("m", r"g(k + 1) \le g(k) + f(k)"), VANISHING],
    rf"{HEAD} - g(m) \le {SERIES}",
    *within_any_gap(
        f"{HEAD} - g(m) - ({SERIES})",
        *AT_THE_LIMIT,
        telescoped(rf"{HEAD} - g(m) + g(n + 1) \le {PARTIAL}", "-f(k)", "g(k)"),
    ),
)
law(
    "series_telescoping",
    [*LATER, SUMMABLE, beyond("m", "g(k + 1) = g(k) - f(k)"), VANISHING],
    rf"{SERIES} = {HEAD} + g(m)",
    *within_any_gap(
        f"|{HEAD} + g(m) - ({SERIES})|",
        *AT_THE_LIMIT,
        telescoped(rf"{PARTIAL} \ge {HEAD} + g(m) - g(n + 1)", "-f(k)", "-g(k)"),
        telescoped(rf"{PARTIAL} \le {HEAD} + g(m) - g(n + 1)", "f(k)", "g(k)"),
    ),
)
law(
    "vanishing_by_decay",
    [r"m \in \mathbb{Z}", r"1 \le m", beyond("m", r"k \cdot g(k)^2 \le c")],
    VANISHING,
    have(
        eventually(r"|g(n)| \le t"),
        have(
            r"|g(n)| \le t",
            have(r"n \cdot g(n)^2 \le c"),
            have(r"c \le n \cdot t^2"),
            assume=[WHOLE, r"m \le n", r"c/t^2 \le n"],
        ),
        witness(r"\lceil \max(m, c/t^2) \rceil"),
        assume="0 < t",
    ),
)

SIZES = r"(\sum_{k=a}^n |f(k)|)"
law(
    "summable_eventually",
    [*LATER, beyond("m", rf"{SIZES} \le c", "n")],
    SUMMABLE,
    have(
        rf"{SIZES} \le c",
        have(r"(\sum_{k=a}^m |f(k)|) \le c"),
        cases({r"m \le n": [], "n < m": [conclude(by=use("sum_longer", a="a", n="n", m="m", f=r"k \mapsto |f(k)|"))]}),
        assume=WHOLE,
    ),
    witness("c"),
)
ROOM = r"(\sum_{k=a}^{m - 1} |f(k)|) + g(m)"
law(
    "summable_by_tail",
    [*LATER, beyond("m", r"|f(k)| + g(k + 1) \le g(k)"), beyond("m", r"0 \le g(k)")],
    SUMMABLE,
    have(
        rf"{SIZES} \le {ROOM}",
        have(r"0 \le g(n + 1)"),
        by=use("sum_potential", a="a", m="m", n="n", f=r"k \mapsto |f(k)|", g="g"),
        assume=[WHOLE, r"m \le n"],
    ),
    conclude(by=use("summable_eventually", a="a", m="m", f="f", c=ROOM)),
)
law(
    "summable_by_comparison",
    [START, summable("g(k)"), summable("h(k)"), r"0 \le c", beyond("a", r"|f(k)| \le c \cdot |g(k)| + |h(k)|")],
    SUMMABLE,
    obtain("K", bounded("|g(k)|", "K")),
    obtain("L", bounded("|h(k)|", "L")),
    have(
        rf"{SIZES} \le c \cdot K + L",
        have(r"(\sum_{k=a}^n |g(k)|) \le K"),
        have(r"(\sum_{k=a}^n |h(k)|) \le L"),
        chain(
            rf"{SIZES} \le \sum_{{k=a}}^n (c \cdot |g(k)| + |h(k)|)",
            r"= c \cdot (\sum_{k=a}^n |g(k)|) + \sum_{k=a}^n |h(k)|",
            r"\le c \cdot K + L",
        ),
        assume=WHOLE,
    ),
    witness(r"c \cdot K + L"),
)
law("summable_zero", START, summable("0"), witness("0"))
law(
    "series_zero",
    [START, summable("0")],
    r"\sum_{k=a}^{\infty} 0 = 0",
    *within_any_gap(
        r"|\sum_{k=a}^{\infty} 0|",
        settled("p", near("0"), use("series_near", a="a", f=r"k \mapsto 0", t="t")),
        have(r"|(\sum_{k=a}^{\infty} 0) - \sum_{k=a}^p 0| \le t"),
    ),
)

OF = {letter: rf"(\sum_{{k=a}}^{{\infty}} {letter}(k))" for letter in "fgh"}
UP_TO = {letter: rf"(\sum_{{k=a}}^n {letter}(k))" for letter in "fgh"}
THIRD = r"0 < u \land |c| \cdot u + 2u = t"
SHARE = [have(rf"\exists u: ({THIRD})", witness(r"\frac{t}{|c| + 2}")), obtain("u", THIRD)]
law("gap_scaled", r"|x - y| \le u", r"|c \cdot x - c \cdot y| \le |c| \cdot u")
law(
    "series_combined",
    [START, *(summable(f"{letter}(k)") for letter in "fgh"), beyond("a", r"f(k) \le c \cdot g(k) + h(k)")],
    rf"{OF['f']} \le c \cdot {OF['g']} + {OF['h']}",
    *within_any_gap(
        rf"{OF['f']} - c \cdot {OF['g']} - {OF['h']}",
        *SHARE,
        *(approach(index, letter, "u") for index, letter in zip("pqr", "fgh", strict=True)),
        *past("p", "q", "r"),
        *(have(near(f"{letter}(k)", "u")) for letter in "fgh"),
        chain(rf"{UP_TO['f']} \le \sum_{{k=a}}^n (c \cdot g(k) + h(k))", rf"= c \cdot {UP_TO['g']} + {UP_TO['h']}"),
        have(rf"c \cdot {UP_TO['g']} - c \cdot {OF['g']} \le |c| \cdot u"),
    ),
)
law(
    "series_linear",
    [START, *(summable(f"{letter}(k)") for letter in "fgh"), beyond("a", r"f(k) = c \cdot g(k) + h(k)")],
    rf"{OF['f']} = c \cdot {OF['g']} + {OF['h']}",
    have(rf"{OF['f']} \le c \cdot {OF['g']} + {OF['h']}", by=use("series_combined", a="a", f="f", g="g", h="h", c="c")),
    have(
        rf"{OF['h']} \le -c \cdot {OF['g']} + {OF['f']}",
        by=use("series_combined", a="a", f="h", g="g", h="f", c="-c"),
    ),
)

RECURRENCE = beyond("a", r"f(k + 1) = c \cdot f(k) + h(k)")
law(
    "sum_recurrence",
    [START, WHOLE, r"a - 1 \le n", beyond("a", r"f(k + 1) \le c \cdot f(k) + h(k)")],
    rf"{PARTIAL} - c \cdot {PARTIAL} \le f(a) - f(n + 1) + {UP_TO['h']}",
    induction("n", start="a - 1", step=[have(r"f(n + 1 + 1) \le c \cdot f(n + 1) + h(n + 1)")]),
)
law("below_by_share", ["c < 1", r"x - c \cdot x \le y"], r"x \le \frac{y}{1 - c}")
LIMIT = r"\frac{|f(a)| + L}{1 - c}"
law(
    "summable_by_ratio",
    [START, summable("h(k)"), "c < 1", beyond("a", r"|f(k + 1)| \le c \cdot |f(k)| + |h(k)|")],
    SUMMABLE,
    obtain("L", bounded("|h(k)|", "L")),
    have(
        rf"{SIZES} \le {LIMIT}",
        have(r"(\sum_{k=a}^n |h(k)|) \le L"),
        have(
            rf"{SIZES} - c \cdot {SIZES} \le |f(a)| - |f(n + 1)| + \sum_{{k=a}}^n |h(k)|",
            by=use("sum_recurrence", a="a", n="n", c="c", f=r"k \mapsto |f(k)|", h=r"k \mapsto |h(k)|"),
        ),
        have(rf"{SIZES} - c \cdot {SIZES} \le |f(a)| + L"),
        by=use("below_by_share", x=SIZES, y="|f(a)| + L", c="c"),
        assume=[WHOLE, r"a \le n"],
    ),
    conclude(by=use("summable_eventually", a="a", m="a", f="f", c=LIMIT)),
)
law(
    "summable_by_recurrence",
    [START, summable("h(k)"), "|c| < 1", RECURRENCE],
    SUMMABLE,
    have(
        r"|f(k + 1)| \le |c| \cdot |f(k)| + |h(k)|",
        have(r"f(k + 1) = c \cdot f(k) + h(k)"),
        assume=[r"k \in \mathbb{Z}", r"a \le k"],
    ),
    conclude(by=use("summable_by_ratio", a="a", c="|c|", f="f", h="h")),
)
law(
    "summable_linear",
    [START, summable("g(k)"), summable("h(k)"), beyond("a", r"f(k) = c \cdot g(k) + h(k)")],
    SUMMABLE,
    have(
        r"|f(k)| \le |c| \cdot |g(k)| + |h(k)|",
        have(r"f(k) = c \cdot g(k) + h(k)"),
        assume=[r"k \in \mathbb{Z}", r"a \le k"],
    ),
    conclude(by=use("summable_by_comparison", a="a", c="|c|", f="f", g="g", h="h")),
)
law(
    "sum_recurrence_exact",
    [START, WHOLE, r"a - 1 \le n", RECURRENCE],
    rf"{PARTIAL} - c \cdot {PARTIAL} = f(a) - f(n + 1) + {UP_TO['h']}",
    induction("n", start="a - 1", step=[have(r"f(n + 1 + 1) = c \cdot f(n + 1) + h(n + 1)")]),
)
law(
    "series_recurrence",
    [START, SUMMABLE, summable("h(k)"), RECURRENCE],
    rf"{OF['f']} - c \cdot {OF['f']} = f(a) + {OF['h']}",
    *within_any_gap(
        rf"|{OF['f']} - c \cdot {OF['f']} - f(a) - {OF['h']}|",
        *SHARE,
        approach("p", "f", "u"),
        approach("q", "h", "u"),
        *past("p", "q", "a"),
        have(near("f(k)", "u")),
        have(near("h(k)", "u")),
        have(rf"|{OF['f']} - \sum_{{k=a}}^{{n + 1}} f(k)| \le u"),
        have(rf"(\sum_{{k=a}}^{{n + 1}} f(k)) = {PARTIAL} + f(n + 1)"),
        have(
            rf"{PARTIAL} - c \cdot {PARTIAL} = f(a) - f(n + 1) + {UP_TO['h']}",
            by=use("sum_recurrence_exact", a="a", n="n", c="c", f="f", h="h"),
        ),
        have(
            rf"|c \cdot {OF['f']} - c \cdot {PARTIAL}| \le |c| \cdot u",
            by=use("gap_scaled", c="c", x=OF["f"], y=PARTIAL, u="u"),
        ),
    ),
)

LATE = r"\sum_{k=m}^{\infty} f(k)"
law(
    "sum_in_two",
    [*LATER, WHOLE, r"m - 1 \le n"],
    rf"{PARTIAL} = {HEAD} + \sum_{{k=m}}^n f(k)",
    induction("n", start="m - 1"),
)
IN_TWO = use("sum_in_two", a="a", m="m", n="n", f=r"k \mapsto |f(k)|")
SUMMABLE_LATE = SUMMABLE.replace("k=a", "k=m")
law(
    "summable_later",
    [*LATER, SUMMABLE],
    SUMMABLE_LATE,
    obtain("L", bounded("|f(k)|", "L")),
    have(r"(\sum_{k=m}^n |f(k)|) \le L", have(rf"{SIZES} \le L"), by=IN_TWO, assume=[WHOLE, r"m \le n"]),
    conclude(by=use("summable_eventually", a="m", m="m", f="f", c="L")),
)
law(
    "summable_earlier",
    [*LATER, SUMMABLE_LATE],
    SUMMABLE,
    obtain("L", bounded("|f(k)|", "L").replace("k=a", "k=m")),
    have(
        rf"{SIZES} \le (\sum_{{k=a}}^{{m - 1}} |f(k)|) + L",
        have(r"(\sum_{k=m}^n |f(k)|) \le L"),
        by=IN_TWO,
        assume=[WHOLE, r"m \le n"],
    ),
    conclude(by=use("summable_eventually", a="a", m="m", f="f", c=r"(\sum_{k=a}^{m - 1} |f(k)|) + L")),
)
NEAR_LATE = near("f(k)", "t/2").replace("k=a", "k=m")
law(
    "series_in_two",
    [*LATER, SUMMABLE, SUMMABLE_LATE],
    rf"{SERIES} = {HEAD} + {LATE}",
    *within_any_gap(
        rf"|({SERIES}) - {HEAD} - {LATE}|",
        approach("p", "f", "t/2"),
        settled("q", NEAR_LATE, use("series_near", a="m", f="f", t="t/2")),
        *past("p", "q", "m"),
        have(near("f(k)", "t/2")),
        have(NEAR_LATE),
        conclude(by=use("sum_in_two", a="a", m="m", n="n", f="f")),
    ),
)

NONNEGATIVE = r"0 \le f(k)"
law(
    "series_monotone",
    [START, SUMMABLE, summable("g(k)"), beyond("a", r"f(k) \le g(k)")],
    rf"{OF['f']} \le {OF['g']}",
    have(summable("0"), by=use("summable_zero", a="a")),
    have(r"\sum_{k=a}^{\infty} 0 = 0", by=use("series_zero", a="a")),
    have(
        rf"{OF['f']} \le 1 \cdot {OF['g']} + \sum_{{k=a}}^{{\infty}} 0",
        by=use("series_combined", a="a", f="f", g="g", h=r"k \mapsto 0", c="1"),
    ),
)
law(
    "series_at_least_head",
    [*LATER, SUMMABLE, beyond("m", NONNEGATIVE)],
    rf"{HEAD} \le {SERIES}",
    *within_any_gap(
        rf"{HEAD} - {SERIES}",
        approach("p", "f", "t"),
        *past("p", "m"),
        have(near("f(k)")),
        have(r"0 \le \sum_{k=m}^n f(k)"),
        conclude(by=use("sum_in_two", a="a", m="m", n="n", f="f")),
    ),
)
law(
    "series_at_least_term",
    [*LATER, SUMMABLE, beyond("a", NONNEGATIVE)],
    rf"f(m) \le {SERIES}",
    have(rf"0 \le {HEAD}"),
    have(rf"(\sum_{{k=a}}^{{m + 1 - 1}} f(k)) \le {SERIES}", by=use("series_at_least_head", a="a", m="m + 1", f="f")),
)
law(
    "terms_must_shrink",
    [START, SUMMABLE, beyond("a", r"|f(k)| \le |f(k + 1)|")],
    "f(a) = 0",
    obtain("L", bounded("|f(k)|", "L")),
    have(r"|f(a)| \le |f(n)|", induction("n", start="a"), assume=[WHOLE, r"a \le n"]),
    *within_any_gap(
        "|f(a)|",
        *past("a + L/t", "a"),
        chain(r"(n - a + 1) \cdot |f(a)| = \sum_{k=a}^n |f(a)|", rf"\le {SIZES}", r"\le L"),
    ),
)

# The exponential series. By the binomial theorem its partial sums are near (1 + x/n)^n, and so is e^x.
COUNTING = [r"k \in \mathbb{Z}", r"0 \le k"]
FROM_ZERO = SUMMABLE.replace("k=a", "k=0")
law(
    "summable_by_factorial",
    [START, r"0 \le a", r"0 \le c", beyond("a", r"(k + 1) \cdot |f(k + 1)| \le c \cdot |f(k)|")],
    SUMMABLE,
    *past("2c", "a"),
    have(
        r"|f(k)| + 2 |f(k + 1)| \le 2 |f(k)|",
        have(r"(k + 1) \cdot |f(k + 1)| \le c \cdot |f(k)|"),
        assume=[r"k \in \mathbb{Z}", r"n \le k"],
    ),
    conclude(by=use("summable_by_tail", a="a", m="n", f="f", g=r"k \mapsto 2 |f(k)|")),
)
FALLING = r"\frac{k! \binom{n}{k}}{n^k}"
law(
    "binomial_near_power",
    [WHOLE, r"1 \le n", *COUNTING],
    rf"0 \le 1 - {FALLING} \land 1 - {FALLING} \le \frac{{k^2}}{{n}}",
    induction(
        "k",
        step=[
            have(r"(k + 1) \binom{n}{k + 1} = (n - k) \binom{n}{k}", by=use("binomial_next", n="n", k="k")),
            have(rf"\frac{{(k + 1)! \binom{{n}}{{k + 1}}}}{{n^{{k + 1}}}} = {FALLING} \cdot (1 - k/n)"),
            have(rf"0 \le {FALLING}"),
            have(
                r"0 \le 1 - r \cdot (1 - k/n) \land 1 - r \cdot (1 - k/n) \le \frac{(k + 1)^2}{n}",
                assume=[r"0 \le r", r"0 \le 1 - r", r"1 - r \le \frac{k^2}{n}"],
            ),
            let(f"q = {FALLING}"),
            have(r"0 \le 1 - q \cdot (1 - k/n) \land 1 - q \cdot (1 - k/n) \le \frac{(k + 1)^2}{n}"),
        ],
    ),
)
law(
    "power_near_exponential",
    [r"1 \le n", r"2 |x| \le n"],
    r"|e^x - (1 + x/n)^n| \le \frac{e^x x^2}{n}",
    have(r"u - u^2 \le \log(1 + u)", assume=r"-1/2 \le u"),
    have(r"x/n - (x/n)^2 \le \log(1 + x/n)"),
    chain(r"e^x \cdot (1 - x^2/n) \le e^{x - x^2/n}", r"\le (1 + x/n)^n"),
    have(r"(1 + x/n)^n \le e^x"),
)
TAYLOR = beyond("0", r"(k + 1) \cdot f(k + 1) = c \cdot f(k)")
law(
    "factorial_terms",
    [TAYLOR, WHOLE, r"0 \le n"],
    r"f(n) = f(0) \cdot \frac{c^n}{n!}",
    induction(
        "n",
        step=[
            have(r"(n + 1) \cdot f(n + 1) = c \cdot f(n)"),
            have(r"c^{n + 1} = c^n \cdot c", by=use("power_step", x="c", n="n")),
        ],
    ),
)
law("power_of_scaled", [*COUNTING, "0 < n"], r"(c/n)^k = \frac{c^k}{n^k}")
WEIGHTED = r"k^2 \cdot f(k)"
law(
    "partial_exponential",
    [TAYLOR, WHOLE, r"1 \le n"],
    rf"|(\sum_{{k=0}}^n f(k)) - f(0) \cdot (1 + c/n)^n| \le \frac{{1}}{{n}} \sum_{{k=0}}^n |{WEIGHTED}|",
    have(
        rf"f(0) \cdot (\binom{{n}}{{k}} (c/n)^k) = f(k) \cdot {FALLING}",
        have(r"f(k) = f(0) \cdot \frac{c^k}{k!}", by=use("factorial_terms", f="f", c="c", n="k")),
        have(r"(c/n)^k = \frac{c^k}{n^k}", by="power_of_scaled"),
        assume=COUNTING,
    ),
    have(
        rf"|f(k) \cdot (1 - {FALLING})| \le \frac{{|{WEIGHTED}|}}{{n}}",
        have(rf"0 \le 1 - {FALLING} \land 1 - {FALLING} \le \frac{{k^2}}{{n}}", by="binomial_near_power"),
        assume=COUNTING,
    ),
    chain(
        step(r"f(0) \cdot (1 + c/n)^n = f(0) \cdot \sum_{k=0}^n \binom{n}{k} (c/n)^k", by="binomial_theorem"),
        r"= \sum_{k=0}^n f(0) \cdot (\binom{n}{k} (c/n)^k)",
        rf"= \sum_{{k=0}}^n f(k) \cdot {FALLING}",
    ),
    chain(
        rf"|(\sum_{{k=0}}^n f(k)) - \sum_{{k=0}}^n f(k) \cdot {FALLING}| = |\sum_{{k=0}}^n f(k) \cdot (1 - {FALLING})|",
        step(rf"\le \sum_{{k=0}}^n |f(k) \cdot (1 - {FALLING})|", by="sum_absolute"),
        rf"\le \sum_{{k=0}}^n \frac{{|{WEIGHTED}|}}{{n}}",
        rf"= \frac{{1}}{{n}} \sum_{{k=0}}^n |{WEIGHTED}|",
    ),
)
SUMMABLE_WEIGHTED = summable(WEIGHTED)
law(
    "summable_with_weights",
    TAYLOR,
    SUMMABLE_WEIGHTED.replace("k=a", "k=0"),
    have(
        rf"(k + 1) \cdot |(k + 1)^2 \cdot f(k + 1)| \le 4 |c| \cdot |{WEIGHTED}|",
        have(r"(k + 1) \cdot f(k + 1) = c \cdot f(k)"),
        assume=[r"k \in \mathbb{Z}", r"1 \le k"],
    ),
    have(
        SUMMABLE_WEIGHTED.replace("k=a", "k=1"),
        by=use("summable_by_factorial", a="1", c="4 |c|", f=rf"k \mapsto {WEIGHTED}"),
    ),
    conclude(by=use("summable_earlier", a="0", m="1", f=rf"k \mapsto {WEIGHTED}")),
)
NEAR_FROM_ZERO = near("f(k)", "t/3").replace("k=a", "k=0")
law(
    "series_exponential",
    [FROM_ZERO, TAYLOR],
    r"\sum_{k=0}^{\infty} f(k) = f(0) \cdot e^c",
    have(SUMMABLE_WEIGHTED.replace("k=a", "k=0"), by=use("summable_with_weights", f="f", c="c")),
    obtain("L", bounded(f"|{WEIGHTED}|", "L").replace("k=a", "k=0")),
    *within_any_gap(
        r"|(\sum_{k=0}^{\infty} f(k)) - f(0) \cdot e^c|",
        settled("p", NEAR_FROM_ZERO, use("series_near", a="0", f="f", t="t/3")),
        *past("p", "1", "2 |c|", "3L/t", r"3 |f(0)| \cdot e^c c^2/t"),
        have(NEAR_FROM_ZERO),
        have(rf"(\sum_{{k=0}}^n |{WEIGHTED}|) \le L"),
        chain(
            step(
                rf"|(\sum_{{k=0}}^n f(k)) - f(0) \cdot (1 + c/n)^n| \le \frac{{1}}{{n}} \sum_{{k=0}}^n |{WEIGHTED}|",
                by=use("partial_exponential", f="f", c="c", n="n"),
            ),
            r"\le \frac{1}{n} \cdot L",
            r"\le t/3",
        ),
        have(r"|e^c - (1 + c/n)^n| \le \frac{e^c c^2}{n}", by=use("power_near_exponential", x="c", n="n")),
        chain(
            step(
                r"|f(0) \cdot e^c - f(0) \cdot (1 + c/n)^n| \le |f(0)| \cdot \frac{e^c c^2}{n}",
                by=use("gap_scaled", c="f(0)", x="e^c", y="(1 + c/n)^n", u=r"\frac{e^c c^2}{n}"),
            ),
            r"\le t/3",
        ),
    ),
    title="the exponential series",
)
law(
    "series_at_least_part",
    [START, WHOLE, r"a - 1 \le n", SUMMABLE, beyond("a", NONNEGATIVE)],
    rf"{PARTIAL} \le {SERIES}",
    have(rf"(\sum_{{k=a}}^{{n + 1 - 1}} f(k)) \le {SERIES}", by=use("series_at_least_head", a="a", m="n + 1", f="f")),
)
SQUARES = r"\frac{1}{k^2}"
law(
    "series_inverse_squares",
    [SUMMABLE.replace("k=a", "k=1"), beyond("1", f"f(k) = {SQUARES}")],
    r"\sum_{k=1}^{\infty} f(k) = \frac{\pi^2}{6}",
    chain(
        rf"\sum_{{k=1}}^{{\infty}} f(k) = \sum_{{k=1}}^{{\infty}} {SQUARES}",
        step(r"= \frac{\pi^2}{6}", by="pi_by_squares"),
    ),
    title="Euler's sum",
)

# The even and the odd terms of the exponential series.
PAIRED = beyond("0", "g(k) = f(2k) + f(2k + 1)")
law(
    "sum_in_pairs",
    [WHOLE, r"0 \le n", PAIRED],
    r"\sum_{k=0}^n g(k) = \sum_{k=0}^{2n + 1} f(k)",
    induction(
        "n",
        base=[have(r"g(0) = f(2 \cdot 0) + f(2 \cdot 0 + 1)")],
        step=[have(r"g(n + 1) = f(2 (n + 1)) + f(2 (n + 1) + 1)")],
    ),
)
law(
    "series_in_pairs",
    [FROM_ZERO, summable("g(k)", "0"), PAIRED],
    r"\sum_{k=0}^{\infty} g(k) = \sum_{k=0}^{\infty} f(k)",
    *within_any_gap(
        r"|(\sum_{k=0}^{\infty} g(k)) - \sum_{k=0}^{\infty} f(k)|",
        *(
            settled(index, near(f"{f}(k)", "t/2").replace("k=a", "k=0"), use("series_near", a="0", f=f, t="t/2"))
            for index, f in ("pf", "qg")
        ),
        *past("p", "q", "0"),
        have(near("g(k)", "t/2").replace("k=a", "k=0")),
        have(r"|(\sum_{k=0}^{\infty} f(k)) - \sum_{k=0}^{2n + 1} f(k)| \le t/2"),
        conclude(by=use("sum_in_pairs", n="n", f="f", g="g")),
    ),
)
law(
    "summable_exponential",
    TAYLOR,
    FROM_ZERO,
    have(
        r"(k + 1) \cdot |f(k + 1)| \le |c| \cdot |f(k)|",
        have(r"(k + 1) \cdot f(k + 1) = c \cdot f(k)"),
        assume=COUNTING,
    ),
    conclude(by=use("summable_by_factorial", a="0", c="|c|", f="f")),
)
POWERS = r"\frac{{({})^k}}{{k!}}".format
law("exponential_step", COUNTING, rf"(k + 1) \cdot \frac{{c^{{k + 1}}}}{{(k + 1)!}} = c \cdot {POWERS('c')}")
law(
    "series_of_powers",
    "",
    "(" + summable(POWERS("c"), "0") + rf") \land \sum_{{k=0}}^{{\infty}} {POWERS('c')} = e^c",
    have(
        beyond("0", rf"(k + 1) \cdot \frac{{c^{{k + 1}}}}{{(k + 1)!}} = c \cdot {POWERS('c')}"), by="exponential_step"
    ),
    have(summable(POWERS("c"), "0"), by=use("summable_exponential", c="c", f=rf"k \mapsto {POWERS('c')}")),
    have(rf"\sum_{{k=0}}^{{\infty}} {POWERS('c')} = e^c"),
)
FIRST, SECOND, FOREVER = rf"d \cdot {POWERS('c')}", rf"d \cdot {POWERS('-c')}", r"\sum_{k=0}^{\infty}"
law(
    "series_of_scaled_powers",
    "",
    rf"({summable(FIRST, '0')}) \land {FOREVER} {FIRST} = d \cdot e^c",
    have(summable(POWERS("c"), "0"), by=use("series_of_powers", c="c")),
    have(summable(FIRST, "0")),
    have(rf"{FOREVER} {FIRST} = d \cdot e^c"),
)
for name, j, sign in (("even", "", "+"), ("odd", " + 1", "-")):
    STEPS = beyond("0", rf"(2k + 1{j}) (2k + 2{j}) \cdot f(k + 1) = c^2 f(k)")
    SIZE = r"c \cdot " * bool(j)
    BOTH = f"({FIRST} {sign} {SECOND})"
    HALVES = {
        "a": "0",
        "c": "(-1)" if j else "1",
        "f": r"k \mapsto u(k)",
        "g": rf"k \mapsto {SECOND}",
        "h": rf"k \mapsto {FIRST}",
    }
    TERM = rf"2d \cdot \frac{{c^{{2k{j}}}}}{{(2k{j})!}}"
    law(
        f"{name}_terms",
        [STEPS, WHOLE, r"0 \le n"],
        rf"{SIZE}f(n) \cdot (2n{j})! = f(0) \cdot c^{{2n{j}}}",
        induction(
            "n",
            step=[
                have(rf"(2 (n + 1){j})! = (2n + 1{j}) (2n + 2{j}) \cdot (2n{j})!"),
                have(rf"c^{{2 (n + 1){j}}} = c^{{2n{j}}} \cdot c^2"),
                chain(
                    rf"{SIZE}f(n + 1) \cdot (2 (n + 1){j})!",
                    rf"= {SIZE}((2n + 1{j}) (2n + 2{j}) \cdot f(n + 1)) \cdot (2n{j})!",
                    rf"= {SIZE}(c^2 f(n)) \cdot (2n{j})!",
                    rf"= c^2 \cdot ({SIZE}f(n) \cdot (2n{j})!)",
                    rf"= c^2 \cdot (f(0) \cdot c^{{2n{j}}})",
                    rf"= f(0) \cdot c^{{2 (n + 1){j}}}",
                ),
            ],
        ),
    )
    law(
        f"series_of_{name}_powers",
        [summable("g(k)", "0"), beyond("0", f"g(k) = {TERM}")],
        rf"\sum_{{k=0}}^{{\infty}} g(k) = d \cdot (e^c {sign} e^{{-c}})",
        let(f"u(k) = {BOTH}"),
        have(
            "g(k) = u(2k) + u(2k + 1)",
            have(f"g(k) = {TERM}"),
            have("(-c)^{2k} = c^{2k}"),
            have("(-c)^{2k + 1} = -c^{2k + 1}"),
            assume=COUNTING,
        ),
        have(summable(FIRST, "0"), by=use("series_of_scaled_powers", c="c", d="d")),
        have(summable(SECOND, "0"), by=use("series_of_scaled_powers", c="-c", d="d")),
        have(summable("u(k)", "0"), by=use("summable_linear", HALVES)),
        chain(
            step(
                rf"\sum_{{k=0}}^{{\infty}} u(k) = {HALVES['c']} \cdot ({FOREVER} {SECOND}) + {FOREVER} {FIRST}",
                by=use("series_linear", HALVES),
            ),
            step(
                rf"= d \cdot (e^c {sign} e^{{-c}})",
                by=[use("series_of_scaled_powers", c=x, d="d") for x in ("c", "-c")],
            ),
        ),
        conclude(by=use("series_in_pairs", f=r"k \mapsto u(k)", g="g")),
    )
    law(
        f"series_{name}",
        [FROM_ZERO, STEPS],
        rf"{SIZE}\sum_{{k=0}}^{{\infty}} f(k) = \frac{{f(0)}}{{2}} \cdot (e^c {sign} e^{{-c}})",
        let("d = f(0)/2"),
        have(
            f"{SIZE}f(k) = {TERM}",
            have(rf"{SIZE}f(k) \cdot (2k{j})! = f(0) \cdot c^{{2k{j}}}", by=use(f"{name}_terms", f="f", c="c", n="k")),
            assume=COUNTING,
        ),
        *[
            have(summable("0", "0"), by=use("summable_zero", a="0")),
            have(summable(r"c \cdot f(k)", "0")),
            have(r"c \cdot \sum_{k=0}^{\infty} f(k) = \sum_{k=0}^{\infty} c \cdot f(k)"),
        ]
        * bool(j),
        conclude(by=use(f"series_of_{name}_powers", c="c", d="d", g=rf"k \mapsto {SIZE}f(k)")),
        title="the exponential series",
    )
law(
    "exponential_above_term",
    [r"n \in \mathbb{Z}", r"0 \le n", r"0 \le x"],
    r"\frac{x^n}{n!} \le e^x",
    have(summable(POWERS("x"), "0"), by=use("series_of_powers", c="x")),
    chain(
        step(
            rf"\frac{{x^n}}{{n!}} \le \sum_{{k=0}}^{{\infty}} {POWERS('x')}",
            by=use("series_at_least_term", a="0", m="n", f=rf"k \mapsto {POWERS('x')}"),
        ),
        step("= e^x", by=use("series_of_powers", c="x")),
    ),
    role="step",
    title="the exponential series",
)
