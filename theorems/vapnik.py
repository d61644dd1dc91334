"""The bounds of Vapnik and Chervonenkis."""

from proofkit import (
    cases,
    chain,
    definition,
    have,
    lemma,
    let,
    obtain,
    step,
    theorem,
    use,
)

N = [r"n \in \mathbb{Z}", r"n \ge 1"]
GHOSTS = r"Z, Z_i, Z'_i \text{ iid}"
GAP = r"\sup_{h \in H} (R(h) - \hat{R}(h))"
GHOST_GAP = r"\sup_{h \in H} (\hat{R}'(h) - \hat{R}(h))"

theorem(
    "ghost_sample",
    "Symmetrization in probability",
    about="If some risk is far above its estimate, then most likely so is its estimate on a second sample."
    " That event involves only $2n$ examples.",
    assume=[*N, GHOSTS, r"\forall h \in H: 0 \le \ell(h, Z) \le 1", "t > 0", r"n t^2 \ge 2"],
    let=["risk", r"\hat{R}'(h) = \frac{1}{n} \sum_{i=1}^n \ell(h, Z'_i)"],
    claim=rf"\mathbb{{P}}({GAP} > t) \le 2 \mathbb{{P}}({GHOST_GAP} > t/2)",
    proof=[
        have(
            r"\mathbb{P}(R(g) - \hat{R}'(g) \ge t/2) \le \frac{1}{2}",
            chain(
                r"\mathbb{P}(R(g) - \hat{R}'(g) \ge t/2)",
                r"= \mathbb{P}(\sum_{i=1}^n (-\ell(g, Z'_i) - \mathbb{E}[-\ell(g, Z'_i)]) \ge nt/2)",
                step(
                    r"\le \exp(-\frac{2(nt/2)^2}{n})",
                    by=use("hoeffding", a=r"i \mapsto -1", b=r"i \mapsto 0"),
                ),
                r"\le e^{-1}",
                r"\le \frac{1}{2}",
            ),
            assume=r"g \in H",
        ),
        "Fix any estimates $r(h)$, such as those from the first sample.",
        have(
            r"\frac{1}{2} \le \mathbb{P}(\sup_{h \in H} (\hat{R}'(h) - r(h)) > t/2)",
            obtain(
                "f", r"f \in H \land R(f) - r(f) > t", by=use("sup_bound", S="H", f=r"h \mapsto R(h) - r(h)", M="t")
            ),
            chain(
                r"\frac{1}{2} \le 1 - \mathbb{P}(R(f) - \hat{R}'(f) \ge t/2)",
                step(r"\le \mathbb{P}(\hat{R}'(f) - r(f) > t/2)", by="event_unless"),
                r"\le \mathbb{P}(\sup_{h \in H} (\hat{R}'(h) - r(h)) > t/2)",
            ),
            assume=r"\sup_{h \in H} (R(h) - r(h)) > t",
        ),
        have(
            r"\mathbb{1}[\sup_{h \in H} (R(h) - r(h)) > t] \le 2 \mathbb{P}(\sup_{h \in H} (\hat{R}'(h) - r(h)) > t/2)"
        ),
        chain(
            rf"\mathbb{{P}}({GAP} > t) \le \mathbb{{E}}_Z[2 \mathbb{{P}}_{{Z'}}({GHOST_GAP} > t/2)]",
            rf"= 2 \mathbb{{P}}({GHOST_GAP} > t/2)",
        ),
    ],
)

definition(
    "classification_risk",
    "The risk of a classifier",
    about="An example $z$ has the input $x(z)$ and the label $y(z)$, with any joint law. A wrong label costs 1.",
    assume=r"Z, Z_i \text{ iid}",
    let=[
        r"\ell(f, z) = \mathbb{1}[f(x(z)) \ne y(z)]",
        "risk",
    ],
)

SIGNS = r"\epsilon_i \text{ Rademacher}"
CLASS = r"\forall f \in \mathcal{F}: \forall u: f(u) \in \{-1, 1\}"
LARGEST = r"\sup_{f \in \mathcal{F}} (R(f) - \hat{R}(f))"
SIGNED = r"\sup_{f \in \mathcal{F}} \frac{1}{n} \sum_{i=1}^n \epsilon_i (\ell(f, v_i) - \ell(f, u_i))"

lemma(
    "patterns_union_bound",
    "The union bound over the patterns on two samples",
    about="Fix two samples $u$ and $v$. All that matters of a classifier is how it labels their $2n$ inputs.",
    assume=[*N, SIGNS, CLASS, r"t \ge 0"],
    let=[r"\ell(f, z) = \mathbb{1}[f(x(z)) \ne y(z)]", "growth_function"],
    claim=rf"\mathbb{{P}}({SIGNED} > t) \le G_{{\mathcal{{F}}}}(2n) e^{{-n t^2 / 2}}",
    proof=[
        let(
            r"w(i) = \begin{cases} x(u_i) & i \le n \\ x(v_{i - n}) & \text{otherwise} \end{cases}",
            r"A = \{(f(w(i)))_{i=1}^{2n} : f \in \mathcal{F}\}",
            r"c(a, i) = \mathbb{1}[a_{n + i} \ne y(v_i)] - \mathbb{1}[a_i \ne y(u_i)]",
        ),
        have(
            r"\mathbb{P}(\frac{1}{n} \sum_{i=1}^n \epsilon_i c(b, i) > t) \le e^{-n t^2 / 2}",
            chain(
                r"\mathbb{P}(\frac{1}{n} \sum_{i=1}^n \epsilon_i c(b, i) > t)",
                r"\le \mathbb{P}(\sum_{i=1}^n (\epsilon_i c(b, i) - \mathbb{E}[\epsilon_i c(b, i)]) \ge nt)",
                step(
                    r"\le \exp(-\frac{2(nt)^2}{\sum_{i=1}^n (1 - (-1))^2})",
                    by=use("hoeffding", a=r"i \mapsto -1", b=r"i \mapsto 1"),
                ),
                r"= e^{-n t^2 / 2}",
            ),
        ),
        have(
            r"\sup_{f \in \mathcal{F}} \frac{1}{n} \sum_{i=1}^n s_i (\ell(f, v_i) - \ell(f, u_i))"
            r" = \sup_{a \in A} \frac{1}{n} \sum_{i=1}^n s_i c(a, i)"
        ),
        chain(
            rf"\mathbb{{P}}({SIGNED} > t)",
            r"= \mathbb{P}(\sup_{a \in A} \frac{1}{n} \sum_{i=1}^n \epsilon_i c(a, i) > t)",
            r"\le \sum_{a \in A} \mathbb{P}(\frac{1}{n} \sum_{i=1}^n \epsilon_i c(a, i) > t)",
            r"\le |A| e^{-n t^2 / 2}",
            r"\le G_{\mathcal{F}}(2n) e^{-n t^2 / 2}",
        ),
    ],
)

PLAIN = r"\sup_{f \in \mathcal{F}} \frac{1}{n} \sum_{i=1}^n (\ell(f, Z'_i) - \ell(f, Z_i))"
SWAPPED = r"\sup_{f \in \mathcal{F}} \frac{1}{n} \sum_{i=1}^n \epsilon_i (\ell(f, Z'_i) - \ell(f, Z_i))"

theorem(
    "vc_bound",
    "The Vapnik–Chervonenkis bound",
    about="On a sample and its ghost the class is as good as finite, so the union bound applies to it.",
    assume=[*N, GHOSTS, CLASS, "t > 0"],
    let=["classification_risk", "growth_function"],
    claim=rf"\mathbb{{P}}({LARGEST} > t) \le 2 G_{{\mathcal{{F}}}}(2n) e^{{-n t^2 / 8}}",
    proof=[
        cases(
            {
                "n t^2 < 2": [
                    have(r"G_{\mathcal{F}}(2n) \ge 1"),
                    chain(
                        rf"\mathbb{{P}}({LARGEST} > t) \le 1",
                        r"\le 2 e^{-n t^2 / 8}",
                        r"\le 2 G_{\mathcal{F}}(2n) e^{-n t^2 / 8}",
                    ),
                ],
                r"n t^2 \ge 2": [
                    have(rf"\mathbb{{P}}({LARGEST} > t) \le 2 \mathbb{{P}}({PLAIN} > t/2)", by="ghost_sample"),
                    have(
                        rf"2 \mathbb{{P}}({PLAIN} > t/2) \le 2 G_{{\mathcal{{F}}}}(2n) e^{{-n t^2 / 8}}",
                        chain(
                            rf"2 \mathbb{{P}}({PLAIN} > t/2)",
                            step(rf"= 2 \mathbb{{P}}({SWAPPED} > t/2)", by=use("ghost_swap", n="n")),
                            rf"= 2 \mathbb{{E}}_{{Z, Z'}}[\mathbb{{P}}_\epsilon({SWAPPED} > t/2)]",
                            step(r"\le 2 G_{\mathcal{F}}(2n) e^{-n (t/2)^2 / 2}", by="patterns_union_bound"),
                            r"= 2 G_{\mathcal{F}}(2n) e^{-n t^2 / 8}",
                        ),
                        assume=SIGNS,
                    ),
                ],
            }
        )
    ],
)

RADIUS = r"\sqrt{\frac{h \cdot (\ln(2n/h) + 1) - \ln(\eta/4)}{n}}"

theorem(
    "vapnik_confidence",
    "Vapnik's confidence interval",
    about="A tail bound becomes a confidence interval when it is solved for the deviation. The sharper tail bound"
    " that Vapnik starts from is a hypothesis here.",
    assume=[
        *N,
        r"Z, Z_i \text{ iid}",
        CLASS,
        r"h \in \mathbb{Z}",
        r"1 \le h \le 2n",
        r"\mathrm{VCAtMost}(\mathcal{F}, h)",
        r"0 < \eta \le 1",
        rf"\forall s > 0: \mathbb{{P}}({LARGEST} > s) \le 4 G_{{\mathcal{{F}}}}(2n) e^{{-n s^2}}",
    ],
    let=["classification_risk", "growth_function", "vc_dimension"],
    claim=rf"\mathbb{{P}}(\forall f \in \mathcal{{F}}: R(f) \le \hat{{R}}(f) + {RADIUS}) \ge 1 - \eta",
    proof=[
        let(f"t = {RADIUS}"),
        have(r"h \cdot (\ln(2n/h) + 1) - \ln(\eta/4) > 0"),
        have("t > 0"),
        have(r"G_{\mathcal{F}}(2n) \le (\frac{e \cdot (2n)}{h})^h", by="sauer_bound"),
        chain(
            r"\mathbb{P}(\forall f \in \mathcal{F}: R(f) \le \hat{R}(f) + t)",
            step(rf"\ge 1 - \mathbb{{P}}({LARGEST} > t)", by="all_within"),
            r"\ge 1 - 4 G_{\mathcal{F}}(2n) e^{-n t^2}",
            r"\ge 1 - 4 (\frac{e \cdot (2n)}{h})^h e^{-n t^2}",
            step(r"= 1 - \eta", why="the choice of $t$"),
        ),
    ],
)

MEAN = r"\mathbb{{E}}[\sup_{{f \in \mathcal{{F}}}} \frac{{1}}{{n}} \sum_{{i=1}}^n \epsilon_i {}]".format
RATE, SLACK = r"\sqrt{\frac{2d \log(en/d)}{n}}", r"\sqrt{\frac{\log(1 / \delta)}{2n}}"
DIMENSION = [r"n \in \mathbb{Z}", r"d \in \mathbb{Z}", r"1 \le d \le n", CLASS, r"\mathrm{VCAtMost}(\mathcal{F}, d)"]

lemma(
    "vc_rademacher_of_inputs",
    "The Rademacher average on the inputs of a sample",
    about="The labels play no part, so the inputs are $n$ points like any others.",
    assume=[*DIMENSION, r"Z_i \text{ iid}", SIGNS],
    let="vc_dimension",
    claim=MEAN("f(x(Z_i))") + rf" \le {RATE}",
    proof=[
        let("growth_function", r"A = \{(f(x(Z_i)))_{i=1}^n : f \in \mathcal{F}\}"),
        have(r"G_{\mathcal{F}}(n) \le (\frac{en}{d})^d", by="sauer_bound"),
        chain(
            MEAN("f(x(Z_i))"),
            r"= \mathbb{E}_Z[\mathbb{E}_\epsilon[\sup_{a \in A} \frac{1}{n} \sum_{i=1}^n \epsilon_i a_i]]",
            step(r"\le \mathbb{E}_Z[\frac{\sqrt{n} \sqrt{2 \log |A|}}{n}]", by="massart"),
            r"\le \frac{\sqrt{n} \sqrt{2 \log G_{\mathcal{F}}(n)}}{n}",
            r"\le \frac{\sqrt{n} \sqrt{2 \log((\frac{en}{d})^d)}}{n}",
            f"= {RATE}",
        ),
    ],
)

theorem(
    "vc_generalization",
    "A class of finite VC dimension can be learned",
    about="The Rademacher bound for the zero-one loss, with the VC dimension in place of the Rademacher average.",
    assume=[*DIMENSION, r"Z, Z_i \text{ iid}", r"\forall z: y(z) \in \{-1, 1\}", r"0 < \delta \le 1"],
    let=["classification_risk", "vc_dimension"],
    claim=rf"\mathbb{{P}}({LARGEST} \le {RATE} + {SLACK}) \ge 1 - \delta",
    proof=[
        have(
            rf"\mathbb{{P}}({LARGEST} \le {RATE} + {SLACK}) \ge 1 - \delta",
            let(
                r"L = \mathbb{E}[\sup_{g \in \{z \mapsto \ell(f, z) : f \in \mathcal{F}\}}"
                r" \frac{1}{n} \sum_{i=1}^n \epsilon_i g(Z_i)]"
            ),
            chain(
                step("2L = 2 " + MEAN(r"\ell(f, Z_i)"), why="definition of $L$"),
                step("= " + MEAN("f(x(Z_i))"), by="zero_one_rademacher"),
                step(rf"\le {RATE}", by=use("vc_rademacher_of_inputs", d="d", x="x")),
            ),
            chain(
                rf"\mathbb{{P}}({LARGEST} \le {RATE} + {SLACK})",
                rf"\ge \mathbb{{P}}({LARGEST} \le 2L + {SLACK})",
                step(
                    r"\ge 1 - \delta",
                    by=use(
                        "rademacher_bound",
                        {r"\delta": r"\delta", r"\ell": r"f \mapsto z \mapsto \ell(f, z)"},
                        a="0",
                        b="1",
                    ),
                ),
            ),
            assume=SIGNS,
        )
    ],
)
