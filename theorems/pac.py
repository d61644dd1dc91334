"""Learning a finite class."""

from proofkit import chain, have, let, step, theorem

theorem(
    "pac_realizable",
    "PAC learning of a finite class",
    about="The examples $X_i$ are labelled by a target $c$. With enough of them, every hypothesis that fits them all"
    " is accurate, so it does not matter which of these a learner returns.",
    assume=[
        r"H \text{ finite}",
        r"H \ne \emptyset",
        r"X, X_i \text{ iid}",
        r"\epsilon > 0",
        r"\delta > 0",
        r"m \in \mathbb{N}",
        r"m \ge \frac{\ln(|H| / \delta)}{\epsilon}",
    ],
    let=[r"R(h) = \mathbb{P}(h(X) \ne c(X))", r"\mathrm{Fits}(h) \iff \forall i \in [m]: h(X_i) = c(X_i)"],
    claim=r"\mathbb{P}(\forall h \in H: (\mathrm{Fits}(h) \implies R(h) \le \epsilon)) \ge 1 - \delta",
    proof=[
        let(r"B = \{h \in H : R(h) > \epsilon\}"),
        have(
            r"\mathbb{P}(\mathrm{Fits}(g)) \le e^{-\epsilon m}",
            chain(
                r"\mathbb{P}(\mathrm{Fits}(g)) = \prod_{i=1}^m \mathbb{P}(g(X_i) = c(X_i))",
                r"= \prod_{i=1}^m (1 - R(g))",
                step(r"\le \prod_{i=1}^m e^{-\epsilon}", why=r"$1 - x \le e^{-x}$"),
                r"= e^{-\epsilon m}",
            ),
            assume=r"g \in B",
        ),
        chain(
            r"\mathbb{P}(\forall h \in H: (\mathrm{Fits}(h) \implies R(h) \le \epsilon))",
            step(r"= 1 - \mathbb{P}(\exists h \in B: \mathrm{Fits}(h))", why="the complement"),
            step(r"\ge 1 - \sum_{h \in B} \mathbb{P}(\mathrm{Fits}(h))", by="union_bound"),
            r"\ge 1 - |B| e^{-\epsilon m}",
            r"\ge 1 - |H| e^{-\epsilon m}",
            step(r"\ge 1 - \delta", why="the choice of $m$"),
        ),
    ],
)
