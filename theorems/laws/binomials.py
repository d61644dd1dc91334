"""Binomial coefficients."""

from proofkit import cases, chain, conclude, have, induction, law, step, use

COUNT = [r"n \in \mathbb{Z}", r"0 \le n"]
K, D = r"k \in \mathbb{Z}", r"d \in \mathbb{Z}"
BY_ROWS = induction("n", generalizing="k", base=[conclude(by="binomial_zero")], step=[conclude(by="pascal")])

law("binomial_nonnegative", [*COUNT, K], r"0 \le \binom{n}{k}", BY_ROWS, role="backward")
law("binomial_outside", [*COUNT, K, r"k < 0 \lor n < k"], r"\binom{n}{k} = 0", BY_ROWS, role="simplify")
law("binomial_first", COUNT, r"\binom{n}{0} = 1", induction("n", base=BY_ROWS.base, step=BY_ROWS.step), role="simplify")
law(
    "binomial_positive",
    [*COUNT, K, r"0 \le k \le n"],
    r"1 \le \binom{n}{k}",
    induction(
        "n",
        generalizing="k",
        base=BY_ROWS.base,
        step=[cases({"k = 0": [], r"k \ge 1": [have(r"1 \le \binom{n}{k - 1}"), conclude(by="pascal")]})],
    ),
    role="backward",
)
law(
    "factorial_positive",
    COUNT,
    r"1 \le n!",
    induction("n", step=[conclude(by=use("factorial_step", n="n"))]),
    role="backward",
)
WHOLE = [r"n \in \mathbb{Z}", r"1 \le n"]
law("factorial_down", WHOLE, r"n! = n \cdot (n - 1)!", conclude(by=use("factorial_step", n="n - 1")))
law(
    "factorial_up",
    COUNT,
    r"n! = \frac{(n + 1)!}{n + 1}",
    conclude(by=use("factorial_step", n="n")),
)
law(
    "binomial_product",
    [*COUNT, K, r"0 \le k \le n"],
    r"\binom{n}{k} \cdot k! \cdot (n - k)! = n!",
    induction(
        "n",
        generalizing="k",
        base=[have("k = 0")],
        step=[
            cases(
                {
                    "k = 0": [],
                    "k = n + 1": [have(r"\binom{n}{k - 1} \cdot (k - 1)! \cdot (n - (k - 1))! = n!")],
                    r"1 \le k \le n": [
                        have(r"\binom{n}{k - 1} \cdot (k - 1)! \cdot (n - (k - 1))! = n!"),
                        have(r"\binom{n}{k} \cdot k! \cdot (n - k)! = n!"),
                        have(r"\binom{n + 1}{k} = \binom{n}{k} + \binom{n}{k - 1}"),
                    ],
                }
            )
        ],
    ),
)
law(
    "binomial_formula",
    [*COUNT, K, r"0 \le k \le n"],
    r"\binom{n}{k} = \frac{n!}{k! \cdot (n - k)!}",
    conclude(by=use("binomial_product", n="n", k="k")),
)
law(
    "binomial_next",
    [*COUNT, K, r"0 \le k"],
    r"(k + 1) \binom{n}{k + 1} = (n - k) \binom{n}{k}",
    cases({r"k + 1 \le n": [], "k = n": [have(r"\binom{n}{k + 1} = 0")], "n < k": []}),
)
law(
    "binomial_down",
    [*COUNT, K, r"1 \le k"],
    r"\binom{n}{k} = \frac{n - k + 1}{k} \binom{n}{k - 1}",
    conclude(by=use("binomial_next", n="n", k="k - 1")),
)
law(
    "pascal_sum",
    [*COUNT, D, r"0 \le d"],
    r"\sum_{k=0}^d \binom{n + 1}{k} f(k) = (\sum_{k=0}^d \binom{n}{k} f(k)) + \sum_{k=0}^{d - 1} \binom{n}{k} f(k + 1)",
    induction("d", step=[conclude(by=use("pascal", n="n", k="d + 1"))]),
    title="Pascal's rule",
)
law(
    "binomial_theorem",
    COUNT,
    r"\sum_{k=0}^n \binom{n}{k} x^k = (1 + x)^n",
    induction(
        "n",
        step=[
            chain(
                step(
                    r"\sum_{k=0}^{n + 1} \binom{n + 1}{k} x^k"
                    r" = (\sum_{k=0}^n \binom{n}{k} x^k) + \sum_{k=0}^n \binom{n}{k} x^{k + 1}",
                    by=use("pascal_sum", n="n", d="n + 1", f=r"k \mapsto x^k"),
                ),
                step(r"= (1 + x) \cdot \sum_{k=0}^n \binom{n}{k} x^k", by="power_step"),
                step(r"= (1 + x)^{n + 1}", by=use("power_step", x="1 + x", n="n")),
            )
        ],
    ),
    role="step",
    title="the binomial theorem",
)
law(
    "binomial_theorem_two",
    COUNT,
    r"\sum_{k=0}^n \binom{n}{k} x^k y^{n - k} = (x + y)^n",
    induction(
        "n",
        step=[
            have(
                r"y^{n + 1 - j} = y \cdot y^{n - j}",
                assume=r"j \in \{0, \dots, n\}",
                by=use("power_step", x="y", n="n - j"),
            ),
            chain(
                step(
                    r"\sum_{k=0}^{n + 1} \binom{n + 1}{k} x^k y^{n + 1 - k}"
                    r" = (\sum_{k=0}^n \binom{n}{k} x^k y^{n + 1 - k}) + \sum_{k=0}^n \binom{n}{k} x^{k + 1} y^{n - k}",
                    by=use("pascal_sum", n="n", d="n + 1", f=r"k \mapsto x^k y^{n + 1 - k}"),
                ),
                step(r"= (x + y) \cdot \sum_{k=0}^n \binom{n}{k} x^k y^{n - k}", by="power_step"),
                step(r"= (x + y)^{n + 1}", by=use("power_step", x="x + y", n="n")),
            ),
        ],
    ),
    role="step",
    title="the binomial theorem",
)
law(
    "binomial_geometric",
    [*COUNT, r"\forall k \in \{0, \dots, n - 1\}: f(k + 1) = c \cdot f(k)"],
    r"\sum_{k=0}^n \binom{n}{k} f(k) = f(0) \cdot (1 + c)^n",
    have(
        r"f(j) = f(0) \cdot c^j",
        induction("j", step=[have(r"f(j + 1) = c \cdot f(j)"), conclude(by=use("power_step", x="c", n="j"))]),
        assume=[r"j \in \mathbb{Z}", r"0 \le j", r"j \le n"],
    ),
    chain(
        r"\sum_{k=0}^n \binom{n}{k} f(k) = \sum_{k=0}^n \binom{n}{k} \cdot (f(0) \cdot c^k)",
        r"= f(0) \cdot \sum_{k=0}^n \binom{n}{k} c^k",
        step(r"= f(0) \cdot (1 + c)^n", by="binomial_theorem"),
    ),
    title="the binomial theorem",
)
law(
    "count_light_masks",
    [*COUNT, D],
    r"\sum_{u \in \{0, 1\}^n} \mathbb{1}[\sum_{i=1}^n u_i \le d] = \sum_{k=0}^d \binom{n}{k}",
    induction(
        "n",
        generalizing="d",
        base=[
            cases(
                {
                    "d < 0": [],
                    r"0 \le d": [
                        have(
                            r"\sum_{k=0}^d \mathbb{1}[k \in \{0\}] = 1",
                            by=use("sum_subset", S=r"\{0\}", T=r"\{0, \dots, d\}", f=r"k \mapsto 1"),
                        ),
                        have(r"\sum_{k=0}^d \binom{0}{k} = \sum_{k=0}^d \mathbb{1}[k \in \{0\}]", by="binomial_zero"),
                    ],
                }
            )
        ],
        step=[
            chain(
                step(
                    r"\sum_{u \in \{0, 1\}^{n + 1}} \mathbb{1}[\sum_{i=1}^{n + 1} u_i \le d]"
                    r" = (\sum_{u \in \{0, 1\}^n} \mathbb{1}[\sum_{i=1}^n u_i \le d])"
                    r" + \sum_{u \in \{0, 1\}^n} \mathbb{1}[\sum_{i=1}^n u_i \le d - 1]",
                    by="sum_last_entry",
                ),
                r"= (\sum_{k=0}^d \binom{n}{k}) + \sum_{k=0}^{d - 1} \binom{n}{k}",
            ),
            cases({"d < 0": [], r"0 \le d": [conclude(by=use("pascal_sum", n="n", d="d", f=r"k \mapsto 1"))]}),
        ],
    ),
    role="step",
    title="counting subsets by size",
)

SIGN_VALUED = [*COUNT, r"\forall x \in S: \forall i \in [n]: g(x, i) \in \{-1, 1\}"]
PATTERNS = r"\{(g(x, i))_{i=1}^n : x \in S\}"
law(
    "finite_patterns",
    SIGN_VALUED,
    PATTERNS + r" \text{ finite}",
    conclude(by=use("finite_subset", T=r"\{-1, 1\}^n")),
    role="backward",
)
law(
    "count_patterns",
    SIGN_VALUED,
    rf"|{PATTERNS}| \le 2^n",
    chain(rf"|{PATTERNS}| \le |\{{-1, 1\}}^n| = 2^n"),
    role="step",
)

INSIDE = [*COUNT, K, r"0 \le k \le n"]
law(
    "binomial_term",
    [*INSIDE, r"0 \le x", r"0 \le y"],
    r"\binom{n}{k} x^k y^{n - k} \le (x + y)^n",
    chain(
        step(
            r"\binom{n}{k} x^k y^{n - k} \le \sum_{j=0}^n \binom{n}{j} x^j y^{n - j}",
            by=use("sum_member", S=r"\{0, \dots, n\}", y="k", f=r"j \mapsto \binom{n}{j} x^j y^{n - j}"),
        ),
        step("= (x + y)^n", by="binomial_theorem_two"),
    ),
    role="step",
    title="the binomial theorem",
)
law(
    "binomial_below_row",
    [*COUNT, K],
    r"\binom{n}{k} \le 2^n",
    cases(
        {
            r"0 \le k \le n": [conclude(by=use("binomial_term", n="n", k="k", x="1", y="1"))],
            r"k < 0 \lor n < k": [have(r"\binom{n}{k} = 0")],
        }
    ),
    role="step",
    title="the binomial theorem",
)
law(
    "binomial_below_power",
    [*WHOLE, K, r"0 \le k"],
    r"\binom{n}{k} \le \frac{n^k}{k!}",
    cases({r"k \le n": [], "n < k": [have(r"\binom{n}{k} = 0")]}),
    role="step",
)
ENTROPY = r"\exp(k \log \frac{n}{k} + (n - k) \log \frac{n}{n - k})"
law(
    "binomial_entropy",
    [*COUNT, K, "0 < k < n"],
    rf"\binom{{n}}{{k}} \le {ENTROPY}",
    conclude(by=use("binomial_term", n="n", k="k", x="k", y="n - k")),
    role="step",
    title="the entropy bound",
)
law(
    "binomial_sum_weighted",
    [*INSIDE, r"0 < x \le 1"],
    r"x^k \sum_{j=0}^k \binom{n}{j} \le (1 + x)^n",
    chain(
        r"x^k \sum_{j=0}^k \binom{n}{j} \le \sum_{j=0}^k \binom{n}{j} x^j",
        r"\le \sum_{j=0}^n \binom{n}{j} x^j",
        step("= (1 + x)^n", by="binomial_theorem"),
    ),
)
law(
    "binomial_sum_entropy",
    [*COUNT, K, "0 < k", r"2k \le n"],
    rf"\sum_{{j=0}}^k \binom{{n}}{{j}} \le {ENTROPY}",
    conclude(by=use("binomial_sum_weighted", n="n", k="k", x=r"\frac{k}{n - k}")),
    role="step",
    title="the entropy bound",
)
law(
    "binomial_mean",
    WHOLE,
    r"\sum_{k=0}^n k \binom{n}{k} x^k y^{n - k} = nx \cdot (x + y)^{n - 1}",
    have(
        r"(j + 1) \binom{n}{j + 1} x^{j + 1} y^{n - (j + 1)} = nx \binom{n - 1}{j} x^j y^{n - 1 - j}",
        have(r"(j + 1) \binom{n}{j + 1} = n \binom{n - 1}{j}"),
        have(r"x^{j + 1} = x^j \cdot x", by=use("power_step", x="x", n="j")),
        have(r"y^{n - (j + 1)} = y^{n - 1 - j}"),
        assume=r"j \in \{0, \dots, n - 1\}",
    ),
    chain(
        step(
            r"\sum_{k=0}^n k \binom{n}{k} x^k y^{n - k}"
            r" = \sum_{j=0}^{n - 1} (j + 1) \binom{n}{j + 1} x^{j + 1} y^{n - (j + 1)}",
            by=use("sum_shifted", a="0", b="n", f=r"k \mapsto k \binom{n}{k} x^k y^{n - k}"),
        ),
        r"= \sum_{j=0}^{n - 1} nx \binom{n - 1}{j} x^j y^{n - 1 - j}",
        r"= nx \sum_{j=0}^{n - 1} \binom{n - 1}{j} x^j y^{n - 1 - j}",
        step(r"= nx \cdot (x + y)^{n - 1}", by=use("binomial_theorem_two", n="n - 1", x="x", y="y")),
    ),
    role="step",
    title="the mean of a binomial law",
)
