"""The growth function and the VC dimension."""

from proofkit import chain, definition, have, induction, lemma, let, obtain, step, theorem, witness

CLASS = [r"\mathcal{F} \ne \emptyset", r"\forall f \in \mathcal{F}: \forall z: f(z) \in \{-1, 1\}"]
VC_DIMENSION = r"\mathrm{VCAtMost}(\mathcal{F}, d)"
MASK = (
    r"\mathrm{Sh}_n(A, u) \iff"
    r" \forall B: \exists v \in A: \forall i \in [n]: (u_i = 1 \implies (v_i = 1 \iff i \in B))"
)

definition(
    "growth_function",
    "Growth function",
    about="The most ways in which a class can label $n$ points.",
    let=r"G_{\mathcal{F}}(n) = \sup_{x_1, \dots, x_n} |\{(f(x_1), \dots, f(x_n)) : f \in \mathcal{F}\}|",
)

theorem(
    "growth_bound",
    "The growth function bounds the Rademacher average",
    about="On a given sample the class is a finite set of sign patterns, to which Massart's lemma applies.",
    assume=[r"n \in \mathbb{Z}", r"n \ge 1", r"Z_i \text{ iid}", r"\epsilon_i \text{ Rademacher}", *CLASS],
    let=["rademacher_average", "growth_function"],
    claim=r"\mathrm{Rad}_n(\mathcal{F}) \le \sqrt{\frac{2 \log G_{\mathcal{F}}(n)}{n}}",
    proof=[
        let(r"A = \{(f(Z_1), \dots, f(Z_n)) : f \in \mathcal{F}\}"),
        chain(
            r"\mathrm{Rad}_n(\mathcal{F})",
            r"= \mathbb{E}_Z[\mathbb{E}_\epsilon[\sup_{a \in A} \frac{1}{n} \sum_{i=1}^n \epsilon_i a_i]]",
            step(r"\le \mathbb{E}_Z[\frac{\sqrt{n} \sqrt{2 \log |A|}}{n}]", by="massart"),
            r"\le \frac{\sqrt{n} \sqrt{2 \log G_{\mathcal{F}}(n)}}{n}",
            r"= \sqrt{\frac{2 \log G_{\mathcal{F}}(n)}{n}}",
        ),
    ],
)

definition(
    "shattering",
    "Shattering",
    about="A class shatters a set of points if it can label them in every way.",
    let=r"\mathrm{Shatters}(\mathcal{F}, C) \iff"
    r" \forall B \subset C: \exists f \in \mathcal{F}: \forall z \in C: (f(z) = 1 \iff z \in B)",
)

definition(
    "vc_dimension",
    "VC dimension",
    about="The VC dimension is the size of the largest set that is shattered. It may be infinite, so what we define"
    " is that it is at most $d$.",
    let=[
        "shattering",
        VC_DIMENSION
        + r" \iff \forall C: ((C \text{ finite} \land \mathrm{Shatters}(\mathcal{F}, C)) \implies |C| \le d)",
    ],
)

lemma(
    "pajor",
    "Pajor's lemma",
    about="A mask $u$ picks out coordinates, and $A$ shatters it if every choice of signs there occurs in $A$."
    " A set of sign vectors shatters at least as many masks as it has members.",
    assume=[r"n \in \mathbb{N}", r"A \subset \{-1, 1\}^n"],
    let=MASK,
    claim=r"|A| \le |\{u \in \{0, 1\}^n : \mathrm{Sh}_n(A, u)\}|",
    proof=[
        induction(
            "n",
            generalizing="A",
            base=[step(r"|A| = \sum_{v \in \{-1, 1\}^0} \mathbb{1}[v \in A]", by="sum_subset")],
            step=[
                "Sort the shorter vectors by whether one or both of their extensions lie in $A$.",
                let(
                    r"U = \{v \in \{-1, 1\}^n : v[n + 1 := -1] \in A \lor v[n + 1 := 1] \in A\}",
                    r"W = \{v \in \{-1, 1\}^n : v[n + 1 := -1] \in A \land v[n + 1 := 1] \in A\}",
                ),
                have(r"\mathrm{Sh}_n(U, u) \implies \mathrm{Sh}_{n + 1}(A, u[n + 1 := 0])"),
                have(r"\mathrm{Sh}_n(W, u) \implies \mathrm{Sh}_{n + 1}(A, u[n + 1 := 1])"),
                chain(
                    step(r"|A| = \sum_{v \in \{-1, 1\}^{n + 1}} \mathbb{1}[v \in A]", by="sum_subset"),
                    r"= |U| + |W|",
                    step(
                        r"\le |\{u \in \{0, 1\}^n : \mathrm{Sh}_n(U, u)\}|"
                        r" + |\{u \in \{0, 1\}^n : \mathrm{Sh}_n(W, u)\}|",
                        why="the induction hypothesis",
                    ),
                    r"\le \sum_{u \in \{0, 1\}^n} (\mathbb{1}[\mathrm{Sh}_{n + 1}(A, u[n + 1 := 0])]"
                    r" + \mathbb{1}[\mathrm{Sh}_{n + 1}(A, u[n + 1 := 1])])",
                    r"= |\{u \in \{0, 1\}^{n + 1} : \mathrm{Sh}_{n + 1}(A, u)\}|",
                ),
            ],
        )
    ],
)

theorem(
    "sauer_shelah",
    "The Sauer–Shelah lemma",
    about="If the VC dimension is at most $d$, so that no larger set is shattered, the growth function is polynomial.",
    assume=[r"n \in \mathbb{N}", r"d \in \mathbb{N}", *CLASS, VC_DIMENSION],
    let=["growth_function", "vc_dimension"],
    claim=r"G_{\mathcal{F}}(n) \le \sum_{k=0}^d \binom{n}{k}",
    proof=[
        let(MASK, r"P(x) = \{(f(x_1), \dots, f(x_n)) : f \in \mathcal{F}\}"),
        have(
            r"\sum_{i=1}^n u_i \le d",
            let(r"I = \{i \in [n] : u_i = 1\}", r"C = \{x_i : i \in I\}"),
            have(r"\exists f \in \mathcal{F}: \forall i \in I: (f(x_i) = 1 \iff i \in J)"),
            have(
                "j = k",
                obtain("g", r"g \in \mathcal{F} \land (\forall i \in I: (g(x_i) = 1 \iff i \in \{j\}))"),
                assume=[r"j \in I", r"k \in I", "x_j = x_k"],
            ),
            have(
                r"\exists f \in \mathcal{F}: \forall z \in C: (f(z) = 1 \iff z \in B)",
                obtain(
                    "g", r"g \in \mathcal{F} \land (\forall i \in I: (g(x_i) = 1 \iff i \in \{j \in I : x_j \in B\}))"
                ),
                witness("g"),
            ),
            chain(r"\sum_{i=1}^n u_i = |I|", step("= |C|", by="sum_reindex"), step(r"\le d", why="$C$ is shattered")),
            assume=[r"u \in \{0, 1\}^n", r"\mathrm{Sh}_n(P(x), u)"],
        ),
        chain(
            step(r"|P(x)| \le |\{u \in \{0, 1\}^n : \mathrm{Sh}_n(P(x), u)\}|", by="pajor"),
            r"\le \sum_{u \in \{0, 1\}^n} \mathbb{1}[\sum_{i=1}^n u_i \le d]",
            r"= \sum_{k=0}^d \binom{n}{k}",
        ),
    ],
)

WHOLE = [r"n \in \mathbb{Z}", r"d \in \mathbb{Z}", r"1 \le d \le n"]

theorem(
    "binomial_sum_bound",
    "A bound on the sum of binomial coefficients",
    about="Weight the terms so that the binomial theorem applies.",
    kind="lemma",
    assume=WHOLE,
    claim=r"\sum_{k=0}^d \binom{n}{k} \le (\frac{en}{d})^d",
    proof=[
        let(r"\lambda = \frac{d}{n}"),
        chain(
            step(
                r"\sum_{k=0}^d \binom{n}{k} \le \sum_{k=0}^d \binom{n}{k} \frac{\lambda^k}{\lambda^d}",
                why=r"$\lambda \le 1$",
            ),
            r"= \frac{1}{\lambda^d} \sum_{k=0}^d \binom{n}{k} \lambda^k",
            r"\le \frac{1}{\lambda^d} \sum_{k=0}^n \binom{n}{k} \lambda^k",
            r"= \frac{1}{\lambda^d} (1 + \lambda)^n",
            step(r"\le (\frac{en}{d})^d", why=r"$1 + \lambda \le e^\lambda$"),
        ),
    ],
)

theorem(
    "sauer_bound",
    "Polynomial growth",
    about="This is the form in which the Sauer–Shelah lemma is used.",
    assume=[*WHOLE, *CLASS, VC_DIMENSION],
    let=["growth_function", "vc_dimension"],
    claim=r"G_{\mathcal{F}}(n) \le (\frac{en}{d})^d",
    proof=[
        chain(
            step(r"G_{\mathcal{F}}(n) \le \sum_{k=0}^d \binom{n}{k}", by="sauer_shelah"),
            step(r"\le (\frac{en}{d})^d", by="binomial_sum_bound"),
        )
    ],
)
