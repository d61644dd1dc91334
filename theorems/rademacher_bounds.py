"""Bounds by Rademacher averages."""

from proofkit import (
    chain,
    definition,
    have,
    induction,
    lemma,
    let,
    step,
    theorem,
    use,
    witness,
)

N = [r"n \in \mathbb{Z}", r"n \ge 1"]
SIGNS = r"\epsilon_i \text{ Rademacher}"
SAMPLE = [*N, r"Z, Z_i \text{ iid}", SIGNS]
LOSS = [r"\forall h \in H: a \le \ell(h, Z) \le b", "a < b"]
CONFIDENCE = r"0 < \delta \le 1"
POSSIBLE = r"\in \operatorname{supp}(\bigotimes_i \mathrm{Law}(Z))"
GAP = r"\sup_{h \in H} (R(h) - \hat{R}(h))"
RADIUS = r"(b - a) \sqrt{\frac{\log(1 / \delta)}{2n}}"

definition(
    "loss_class",
    "Loss class",
    about="The losses of the hypotheses in $H$, as functions of the example.",
    let=r"\mathcal{L} = \{z \mapsto \ell(h, z) : h \in H\}",
)

lemma(
    "largest_gap_concentrates",
    "The largest gap is close to its mean",
    about="Changing one example moves each empirical risk, and so the largest gap, by at most $(b - a)/n$.",
    assume=[*N, r"Z, Z_i \text{ iid}", *LOSS, CONFIDENCE],
    let="risk",
    claim=rf"\mathbb{{P}}({GAP} - \mathbb{{E}}[{GAP}] \ge {RADIUS}) \le \delta",
    proof=[
        let(r"f(x) = \sup_{h \in H} (R(h) - \frac{1}{n} \sum_{i=1}^n \ell(h, x_i))", f"t = {RADIUS}"),
        have(
            r"f(u) - f(v) \le \frac{b - a}{n}",
            have(
                r"R(g) - \frac{1}{n} \sum_{i=1}^n \ell(g, u_i)"
                r" \le R(g) - \frac{1}{n} (\sum_{i=1}^n \ell(g, v_i)) + \frac{b - a}{n}",
                chain(
                    r"\sum_{i=1}^n (\ell(g, v_i) - \ell(g, u_i)) \le \sum_{i=1}^n \mathbb{1}[i = j] \cdot (b - a)",
                    "= b - a",
                ),
                assume=r"g \in H",
            ),
            chain(
                r"f(u) \le \sup_{h \in H} (R(h) - \frac{1}{n} (\sum_{i=1}^n \ell(h, v_i)) + \frac{b - a}{n})",
                r"= f(v) + \frac{b - a}{n}",
            ),
            assume=[r"j \in [n]", f"u {POSSIBLE}", f"v {POSSIBLE}", r"\forall i \in [n]: (i \ne j \implies u_i = v_i)"],
        ),
        have(
            r"|f(u[j := w]) - f(u)| \le \frac{b - a}{n}",
            have(f"u[j := w] {POSSIBLE}", by="update_possible"),
            have(r"f(u[j := w]) - f(u) \le \frac{b - a}{n}"),
            have(r"f(u) - f(u[j := w]) \le \frac{b - a}{n}"),
            assume=[r"j \in [n]", f"u {POSSIBLE}", r"w \in \operatorname{supp}(\mathrm{Law}(Z))"],
        ),
        have("f(u) = f(v)", assume=r"\forall i \in [n]: u_i = v_i"),
        have(r"t \ge 0"),
        chain(
            rf"\mathbb{{P}}({GAP} - \mathbb{{E}}[{GAP}] \ge t)",
            step(
                r"\le \exp(-\frac{2t^2}{\sum_{i=1}^n (\frac{b - a}{n})^2})",
                by=use("mcdiarmid", f="f", n="n", c=r"i \mapsto \frac{b - a}{n}"),
            ),
            r"= \delta",
        ),
    ],
)

theorem(
    "rademacher_bound",
    "The Rademacher bound",
    about="McDiarmid's inequality brings the largest gap down to its mean, and symmetrization bounds the mean.",
    assume=[*SAMPLE, *LOSS, CONFIDENCE],
    let=["risk", "loss_class", "rademacher_average"],
    claim=rf"\mathbb{{P}}({GAP} \le 2 \mathrm{{Rad}}_n(\mathcal{{L}}) + {RADIUS}) \ge 1 - \delta",
    proof=[
        let(f"t = {RADIUS}"),
        chain(
            rf"\mathbb{{E}}[{GAP}]",
            r"= \mathbb{E}[\sup_{g \in \mathcal{L}} (\mathbb{E}[g(Z)] - \frac{1}{n} \sum_{i=1}^n g(Z_i))]",
            step(r"\le 2 \mathrm{Rad}_n(\mathcal{L})", by="symmetrization"),
        ),
        chain(
            rf"\mathbb{{P}}({GAP} \le 2 \mathrm{{Rad}}_n(\mathcal{{L}}) + t)",
            rf"\ge 1 - \mathbb{{P}}({GAP} - \mathbb{{E}}[{GAP}] \ge t)",
            step(r"\ge 1 - \delta", by="largest_gap_concentrates"),
        ),
    ],
)

lemma(
    "single_estimate",
    "The estimate for one hypothesis",
    about="Hoeffding's inequality, solved for the deviation.",
    assume=[*N, r"Z, Z_i \text{ iid}", r"a \le \ell(f, Z) \le b", "a < b", CONFIDENCE],
    let="risk",
    claim=rf"\mathbb{{P}}(\hat{{R}}(f) - R(f) > {RADIUS}) \le \delta",
    proof=[
        let(f"t = {RADIUS}"),
        have(r"t \ge 0"),
        chain(
            r"\mathbb{P}(\hat{R}(f) - R(f) > t)",
            r"\le \mathbb{P}(\sum_{i=1}^n (\ell(f, Z_i) - \mathbb{E}[\ell(f, Z_i)]) \ge nt)",
            step(
                r"\le \exp(-\frac{2(nt)^2}{\sum_{i=1}^n (b - a)^2})",
                by=use("hoeffding", a=r"i \mapsto a", b=r"i \mapsto b"),
            ),
            r"= \delta",
        ),
    ],
)

MINIMIZER = r"(\forall h \in H: \hat{R}(g) \le \hat{R}(h))"
EXCESS = rf"\forall g \in H: ({MINIMIZER} \implies R(g) - R(f) \le 2 \mathrm{{Rad}}_n(\mathcal{{L}}) + 2 {{}})"

theorem(
    "erm_rademacher",
    "Empirical risk minimization over any class",
    about="The minimizer $g$ is compared with a fixed $f$, such as the best in the class."
    " Only $g$ depends on the sample, so for $f$ Hoeffding's inequality is enough.",
    assume=[*SAMPLE, *LOSS, CONFIDENCE, r"f \in H"],
    let=["risk", "loss_class", "rademacher_average"],
    claim=r"\mathbb{P}(" + EXCESS.replace("{}", RADIUS) + r") \ge 1 - 2\delta",
    proof=[
        let(f"t = {RADIUS}"),
        have(r"\mathbb{P}(\hat{R}(f) - R(f) > t) \le \delta", by="single_estimate"),
        have(rf"\mathbb{{P}}({GAP} \le 2 \mathrm{{Rad}}_n(\mathcal{{L}}) + t) \ge 1 - \delta", by="rademacher_bound"),
        "Outside these two bad events the minimizer is good.",
        have(rf"k \in H \land \hat{{R}}(k) \le \hat{{R}}(f) \implies R(k) - R(f) \le ({GAP}) + (\hat{{R}}(f) - R(f))"),
        chain(
            r"\mathbb{P}(" + EXCESS.replace("{}", "t") + ")",
            step(
                rf"\ge \mathbb{{P}}({GAP} \le 2 \mathrm{{Rad}}_n(\mathcal{{L}}) + t)"
                r" - \mathbb{P}(\hat{R}(f) - R(f) > t)",
                by="event_except",
            ),
            r"\ge 1 - 2\delta",
        ),
    ],
)

AVERAGE = r"\mathbb{{E}}[\sup_{{f \in \mathcal{{F}}}} \frac{{1}}{{n}} \sum_{{i=1}}^n {}]".format
GIVEN = r"\mathbb{{E}}_\epsilon[\sup_{{f \in \mathcal{{F}}}} \frac{{1}}{{n}} \sum_{{i=1}}^n {}]".format

theorem(
    "zero_one_rademacher",
    "The Rademacher average of the zero-one loss",
    about="An example $z$ has the input $x(z)$ and the label $y(z)$. The loss is $(1 - y f(x))/2$,"
    " and a random sign times a label is again a random sign.",
    assume=[
        *N,
        r"Z_i \text{ iid}",
        SIGNS,
        r"\forall f \in \mathcal{F}: \forall u: f(u) \in \{-1, 1\}",
        r"\forall z: y(z) \in \{-1, 1\}",
    ],
    claim=AVERAGE(r"\epsilon_i \mathbb{1}[f(x(Z_i)) \ne y(Z_i)]")
    + r" = \frac{1}{2} "
    + AVERAGE(r"\epsilon_i f(x(Z_i))"),
    proof=[
        have(
            GIVEN(r"(-y(v_i)) \epsilon_i f(x(v_i))") + " = " + GIVEN(r"\epsilon_i f(x(v_i))"),
            by=use("sign_flip", n="n", y=r"i \mapsto -y(v_i)"),
        ),
        chain(
            AVERAGE(r"\epsilon_i \mathbb{1}[f(x(Z_i)) \ne y(Z_i)]"),
            step("= " + AVERAGE(r"\epsilon_i \frac{1 - y(Z_i) f(x(Z_i))}{2}"), why="algebra"),
            step(r"= \frac{1}{2} \mathbb{E}_Z[" + GIVEN(r"(-y(Z_i)) \epsilon_i f(x(Z_i))") + "]", why="linearity"),
            r"= \frac{1}{2} \mathbb{E}_Z[" + GIVEN(r"\epsilon_i f(x(Z_i))") + "]",
            r"= \frac{1}{2} " + AVERAGE(r"\epsilon_i f(x(Z_i))"),
        ),
    ],
)

theorem(
    "vc_rademacher",
    "The VC dimension bounds the Rademacher average",
    about="Put the Sauer–Shelah lemma into the bound by the growth function.",
    assume=[
        r"n \in \mathbb{Z}",
        r"d \in \mathbb{Z}",
        r"1 \le d \le n",
        r"Z_i \text{ iid}",
        SIGNS,
        r"\forall f \in \mathcal{F}: \forall z: f(z) \in \{-1, 1\}",
        r"\mathrm{VCAtMost}(\mathcal{F}, d)",
    ],
    let=["rademacher_average", "vc_dimension"],
    claim=r"\mathrm{Rad}_n(\mathcal{F}) \le \sqrt{\frac{2d \log(en/d)}{n}}",
    proof=[
        let("growth_function"),
        have(r"G_{\mathcal{F}}(n) \le (\frac{en}{d})^d", by="sauer_bound"),
        chain(
            step(r"\mathrm{Rad}_n(\mathcal{F}) \le \sqrt{\frac{2 \log G_{\mathcal{F}}(n)}{n}}", by="growth_bound"),
            r"\le \sqrt{\frac{2 \log((\frac{en}{d})^d)}{n}}",
            r"= \sqrt{\frac{2d \log(en/d)}{n}}",
        ),
    ],
)

theorem(
    "vc_rate_vanishes",
    "The VC bound on the Rademacher average tends to zero",
    about="So the Rademacher average of a class of finite VC dimension tends to 0.",
    assume=[r"d \ge 1", r"\gamma > 0"],
    claim=r"\exists N: \forall n \ge N: (n \ge d \land \sqrt{\frac{2d \log(en/d)}{n}} \le \gamma)",
    proof=[
        have(
            r"\sqrt{\frac{2d \log(en/d)}{n}} \le \gamma",
            let(r"u = \sqrt{n/d}"),
            have(r"u \ge 1 \land u \ge 4/\gamma^2"),
            chain(r"\log(en/d) = 1 + 2 \log u", r"\le 2u"),
            chain(r"\frac{2d \log(en/d)}{n} \le \frac{2d \cdot 2u}{n}", r"= \frac{4}{u}", r"\le \gamma^2"),
            assume=[r"n \ge d", r"n \ge 16d/\gamma^4"],
        ),
        witness(r"\max(d, 16d/\gamma^4)"),
    ],
)

SUP = r"(\sup_{{h \in H}} ({}))".format

lemma(
    "contraction_one",
    "Contraction for one sign",
    about="The two suprema pick a pair of hypotheses, and the Lipschitz condition compares their values.",
    assume=r"\forall s: \forall t: |\phi(s) - \phi(t)| \le L |s - t|",
    claim=SUP(r"u(h) + \phi(v(h))")
    + " + "
    + SUP(r"u(h) - \phi(v(h))")
    + r" \le "
    + SUP("u(h) + L v(h)")
    + " + "
    + SUP("u(h) - L v(h)"),
    proof=[
        let("M = " + SUP("u(h) + L v(h)") + " + " + SUP("u(h) - L v(h)")),
        have(
            r"u(f) + \phi(v(f)) + u(g) - \phi(v(g)) \le M",
            chain(
                r"u(f) + \phi(v(f)) + u(g) - \phi(v(g)) \le u(f) + u(g) + L |v(f) - v(g)|",
                r"\le \max(u(f) + L v(f) + (u(g) - L v(g)), u(g) + L v(g) + (u(f) - L v(f)))",
                r"\le M",
            ),
            assume=[r"f \in H", r"g \in H"],
        ),
    ],
)

MIXED = r"\mathbb{{E}}[\sup_{{h \in H}} ({})]".format
LIPSCHITZ = r"\forall i \in [n]: \forall s: \forall t: |\phi_i(s) - \phi_i(t)| \le L |s - t|"
BENT, STRAIGHT = r"\sum_{i=1}^n \epsilon_i \phi_i(v(h, i))", r"\sum_{i=1}^n \epsilon_i L v(h, i)"
BENT1, STRAIGHT1 = r"\sum_{i=1}^{n + 1} \epsilon_i \phi_i(v(h, i))", r"\sum_{i=1}^{n + 1} \epsilon_i L v(h, i)"
LAST = r"\phi_{n + 1}(v(h, n + 1))"
lemma(
    "contraction_lemma",
    "Contraction with an offset",
    about="Remove the functions one at a time. The offset $u$ holds the terms that are set aside meanwhile.",
    assume=[r"n \in \mathbb{N}", SIGNS, LIPSCHITZ],
    claim=MIXED(f"u(h) + {BENT}") + r" \le " + MIXED(f"u(h) + {STRAIGHT}"),
    proof=[
        induction(
            "n",
            generalizing="u",
            step=[
                have(MIXED(f"u(h) + {LAST} + {BENT}") + r" \le " + MIXED(f"u(h) + {LAST} + {STRAIGHT}")),
                have(MIXED(f"u(h) - {LAST} + {BENT}") + r" \le " + MIXED(f"u(h) - {LAST} + {STRAIGHT}")),
                chain(
                    MIXED(f"u(h) + {BENT1}"),
                    r"= \frac{1}{2} "
                    + MIXED(f"u(h) + {LAST} + {BENT}")
                    + r" + \frac{1}{2} "
                    + MIXED(f"u(h) - {LAST} + {BENT}"),
                    r"\le \frac{1}{2} "
                    + MIXED(f"u(h) + {LAST} + {STRAIGHT}")
                    + r" + \frac{1}{2} "
                    + MIXED(f"u(h) - {LAST} + {STRAIGHT}"),
                    r"= \frac{1}{2} \mathbb{E}["
                    + SUP(f"u(h) + ({STRAIGHT}) + {LAST}")
                    + " + "
                    + SUP(f"u(h) + ({STRAIGHT}) - {LAST}")
                    + "]",
                    step(
                        r"\le \frac{1}{2} \mathbb{E}["
                        + SUP(f"u(h) + ({STRAIGHT}) + L v(h, n + 1)")
                        + " + "
                        + SUP(f"u(h) + ({STRAIGHT}) - L v(h, n + 1)")
                        + "]",
                        by=use("contraction_one", {r"\phi": r"\phi_{n + 1}"}, L="L", v=r"h \mapsto v(h, n + 1)"),
                    ),
                    "= " + MIXED(f"u(h) + {STRAIGHT1}"),
                ),
            ],
        )
    ],
)

theorem(
    "contraction",
    "Talagrand's contraction lemma",
    about="Passing the values through Lipschitz functions multiplies the Rademacher average by at most their constant."
    " The points are fixed, so the same holds on average over a sample.",
    assume=[*N, SIGNS, LIPSCHITZ],
    claim=AVERAGE(r"\epsilon_i \phi_i(f(x_i))") + r" \le L " + AVERAGE(r"\epsilon_i f(x_i)"),
    proof=[
        have(r"L \ge 0", have(r"|\phi_1(1) - \phi_1(0)| \le L |1 - 0|")),
        chain(
            AVERAGE(r"\epsilon_i \phi_i(f(x_i))"),
            r"= \frac{1}{n} \mathbb{E}[\sup_{f \in \mathcal{F}} (0 + \sum_{i=1}^n \epsilon_i \phi_i(f(x_i)))]",
            step(
                r"\le \frac{1}{n} \mathbb{E}[\sup_{f \in \mathcal{F}} (0 + \sum_{i=1}^n \epsilon_i L f(x_i))]",
                by=use("contraction_lemma", {r"\phi": r"\phi"}, L="L"),
            ),
            "= L " + AVERAGE(r"\epsilon_i f(x_i)"),
        ),
    ],
)

theorem(
    "rademacher_linear",
    "The Rademacher average of a linear class",
    about="The bound depends on the lengths of the weights and of the points, and not on the dimension.",
    assume=[
        *N,
        r"d \in \mathbb{N}",
        SIGNS,
        r"W \subset \mathbb{R}^d",
        r"x_i \in \mathbb{R}^d",
        r"\forall w \in W: \|w\| \le B",
        r"\forall i \in [n]: \|x_i\| \le R",
    ],
    claim=r"\mathbb{E}[\sup_{w \in W} \frac{1}{n} \sum_{i=1}^n \epsilon_i \langle w, x_i \rangle]"
    r" \le \frac{BR}{\sqrt{n}}",
    proof=[
        have(r"B \ge 0"),
        have(r"R \ge 0", have(r"\|x_1\| \le R")),
        have(r"\sum_{i=1}^n \|x_i\|^2 \le n R^2"),
        have(
            r"\langle w, v \rangle \le B \|v\|",
            chain(r"\langle w, v \rangle \le \|w\| \|v\|", r"\le B \|v\|"),
            assume=[r"w \in W", r"v \in \mathbb{R}^d"],
        ),
        chain(
            r"\mathbb{E}[\sup_{w \in W} \frac{1}{n} \sum_{i=1}^n \epsilon_i \langle w, x_i \rangle]",
            r"= \frac{1}{n} \mathbb{E}[\sup_{w \in W} \langle w, \sum_{i=1}^n \epsilon_i x_i \rangle]",
            step(r"\le \frac{1}{n} \mathbb{E}[B \|\sum_{i=1}^n \epsilon_i x_i\|]", why="Cauchy–Schwarz"),
            r"= \frac{B}{n} \mathbb{E}[\|\sum_{i=1}^n \epsilon_i x_i\|]",
            step(r"\le \frac{B}{n} \sqrt{\mathbb{E}[\|\sum_{i=1}^n \epsilon_i x_i\|^2]}", by="jensen_sqrt"),
            step(r"= \frac{B}{n} \sqrt{\sum_{i=1}^n \|x_i\|^2}", by="signed_sum_squared"),
            r"\le \frac{B}{n} \sqrt{n R^2}",
            r"= \frac{BR}{\sqrt{n}}",
        ),
    ],
)
