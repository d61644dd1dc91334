"""Structural risk minimization."""

from proofkit import chain, conclude, have, lemma, let, step, theorem, use

P = r"\mathbb{P}_{x \sim D}"
EACH = r"\forall k \in \mathbb{N}: "
SHARES = r"\forall K \in \mathbb{N}: \sum_{k=0}^K w_k \le 1"

lemma(
    "weighted_union_bound",
    "The union bound with weights",
    about="Countably many statements hold together if the chance of failure is shared out among them.",
    assume=[SHARES, r"\delta \ge 0", rf"{EACH} {P}(p(k, x)) \ge 1 - w_k \delta"],
    claim=rf"{P}({EACH} p(k, x)) \ge 1 - \delta",
    proof=[
        have(
            rf"{P}(\exists k \in \{{0, \dots, M\}}: \neg p(k, x)) \le \delta",
            chain(
                rf"{P}(\exists k \in \{{0, \dots, M\}}: \neg p(k, x))",
                step(rf"\le \sum_{{k=0}}^M {P}(\neg p(k, x))", by="union_bound"),
                r"\le \sum_{k=0}^M w_k \delta",
                r"\le \delta",
            ),
            assume=r"M \in \mathbb{N}",
        ),
        chain(
            rf"{P}({EACH} p(k, x))",
            step(rf"= 1 - {P}(\exists k \in \mathbb{{N}}: \neg p(k, x))", why="the complement"),
            step(
                r"\ge 1 - \delta",
                by=use("countable_union", D="D", c=r"\delta", p=r"k \mapsto x \mapsto \neg p(k, x)"),
            ),
        ),
    ],
)

COMPLEXITY = r"2 \mathrm{{Rad}}_n(\{{z \mapsto \ell(h, z) : h \in H_{}\}})".format
PENALTY = (COMPLEXITY("k") + r" + \sqrt{\frac{\log(1 / (w_k \delta))}{2n}}").replace
CLASSES = [
    r"n \in \mathbb{Z}",
    r"n \ge 1",
    r"Z, Z_i \text{ iid}",
    r"\epsilon_i \text{ Rademacher}",
    r"0 < \delta \le 1",
    EACH + r"H_k \ne \emptyset",
    EACH + r"\forall h \in H_k: 0 \le \ell(h, Z) \le 1",
    EACH + r"0 < w_k \le 1",
    SHARES,
    EACH + r"p_k \ge " + PENALTY("_k", "_k"),
]
GOOD = EACH + r"\forall h \in H_k: R(h) \le \hat{R}(h) + p_k"

lemma(
    "srm_bound",
    "One bound for a sequence of classes",
    about="The class $H_k$ gets the share $w_k$ of the chance of failure. Its penalty $p_k$ pays for its complexity"
    " and for a small share.",
    assume=CLASSES,
    let=["risk", "rademacher_average"],
    claim=rf"\mathbb{{P}}({GOOD}) \ge 1 - \delta",
    proof=[
        have(
            r"\mathbb{P}(\forall h \in H_j: R(h) \le \hat{R}(h) + p_j) \ge 1 - w_j \delta",
            have(r"0 < w_j \delta \le 1"),
            chain(
                r"\mathbb{P}(\forall h \in H_j: R(h) \le \hat{R}(h) + p_j)",
                r"\ge \mathbb{P}(\sup_{h \in H_j} (R(h) - \hat{R}(h)) \le " + PENALTY("_k", "_j") + ")",
                step(
                    r"\ge 1 - w_j \delta",
                    by=use("rademacher_bound", {r"\delta": r"w_j \delta", r"\ell": r"\ell"}, H="H_j", a="0", b="1"),
                ),
            ),
            assume=r"j \in \mathbb{N}",
        ),
        conclude(by=use("weighted_union_bound", {r"\delta": r"\delta"}, w="w")),
    ],
)

RADIUS = r"\sqrt{\frac{\log(1 / \delta)}{2n}}"
NEAR = (
    r"\forall m \in \mathbb{N}: \forall g \in H_m: (\mathrm{Chosen}(m, g) \implies R(g) \le R(f) + p_j + RADIUS)"
).replace

theorem(
    "srm",
    "Structural risk minimization",
    about="The learner picks a class $H_m$ and a $g$ in it with the least sum of empirical risk and penalty."
    " It does nearly as well as any $f$ in any class $H_j$, without being told $j$."
    " The classes are usually nested, but need not be.",
    assume=[*CLASSES, r"j \in \mathbb{N}", r"f \in H_j"],
    let=[
        "risk",
        "rademacher_average",
        r"\mathrm{Chosen}(m, g) \iff " + EACH + r"\forall h \in H_k: \hat{R}(g) + p_m \le \hat{R}(h) + p_k",
    ],
    claim=rf"\mathbb{{P}}({NEAR('RADIUS', RADIUS)}) \ge 1 - 2\delta",
    proof=[
        let(f"t = {RADIUS}"),
        have(
            r"\mathbb{P}(\hat{R}(f) - R(f) > t) \le \delta",
            by=use("single_estimate", {r"\delta": r"\delta", r"\ell": r"\ell"}, f="f", a="0", b="1", n="n"),
        ),
        have(rf"\mathbb{{P}}({GOOD}) \ge 1 - \delta", by="srm_bound"),
        r"Outside these two bad events, $R(g) \le \hat{R}(g) + p_m \le \hat{R}(f) + p_j \le R(f) + p_j + t$.",
        chain(
            rf"\mathbb{{P}}({NEAR('RADIUS', 't')})",
            step(rf"\ge \mathbb{{P}}({GOOD}) - \mathbb{{P}}(\hat{{R}}(f) - R(f) > t)", by="event_except"),
            r"\ge 1 - 2\delta",
        ),
    ],
)
