"""Online learning. The examples need not be random at all."""

from proofkit import chain, conclude, have, law, lemma, let, step, theorem, use

DIMENSION = r"d \in \mathbb{N}"

lemma(
    "perceptron_round",
    "One round of the perceptron",
    about="Here $m$ is 1 after a mistake and 0 otherwise, and $v$ is the next weight vector.",
    assume=[
        DIMENSION,
        r"u, v, w, x \in \mathbb{R}^d",
        r"y \in \{-1, 1\}",
        r"\|x\| \le R",
        r"y \langle u, x \rangle \ge \gamma",
        r"m = \mathbb{1}[y \langle w, x \rangle \le 0]",
        "v = w + m y x",
    ],
    claim=r"\gamma m \le \langle u, v \rangle - \langle u, w \rangle \land \|v\|^2 - \|w\|^2 \le R^2 m",
    proof=[
        have(r"\|x\|^2 \le R^2", by="norm_squared"),
        chain(
            r"\langle u, v \rangle = \langle u, w + m y x \rangle", r"= \langle u, w \rangle + m y \langle u, x \rangle"
        ),
        chain(r"\|v\|^2 = \|w + m y x\|^2", r"= \|w\|^2 + 2 m y \langle w, x \rangle + m^2 y^2 \|x\|^2"),
        have(r"\gamma m \le m y \langle u, x \rangle"),
    ],
)

lemma(
    "two_potentials",
    "Linear growth against growth as a square root",
    about="Add up the increments. One total grows at least linearly, while its square grows at most linearly.",
    assume=[
        r"T \in \mathbb{N}",
        r"\gamma > 0",
        r"\forall t \in [T]: (m_t \ge 0 \land \gamma m_t \le a_{t + 1} - a_t \land b_{t + 1} - b_t \le R^2 m_t)",
        "a_1 = 0",
        "b_1 = 0",
        r"a_{T + 1}^2 \le b_{T + 1}",
    ],
    claim=r"\sum_{t=1}^T m_t \le \frac{R^2}{\gamma^2}",
    proof=[
        let(r"M = \sum_{t=1}^T m_t"),
        have(r"\gamma M \le a_{T + 1}", by=use("sum_of_increments", n="T", a="a", c=r"t \mapsto \gamma m_t")),
        have(r"b_{T + 1} \le R^2 M", by=use("sum_of_increments_above", n="T", a="b", c=r"t \mapsto R^2 m_t")),
        have(r"0 \le M", by="sum_nonnegative"),
        conclude(by=use("below_by_square", x="M", a=r"\gamma", b="R", c="a_{T + 1}")),
    ],
)

theorem(
    "perceptron",
    "The perceptron's mistake bound",
    about=r"After each mistake the perceptron adds $y_t x_t$ to its weights. If some $u$ separates the examples with"
    r" margin $\gamma$, the weights grow linearly along $u$, while their length grows only as a square root.",
    assume=[
        DIMENSION,
        r"T \in \mathbb{N}",
        r"u, w_t, x_t \in \mathbb{R}^d",
        r"\gamma > 0",
        r"\|u\| \le 1",
        r"\forall t \in [T]: y_t \in \{-1, 1\}",
        r"\forall t \in [T]: \|x_t\| \le R",
        r"\forall t \in [T]: y_t \langle u, x_t \rangle \ge \gamma",
        "w_1 = 0",
        r"\forall t \in [T]: w_{t + 1} = w_t + m_t y_t x_t",
    ],
    let=r"m_t = \mathbb{1}[y_t \langle w_t, x_t \rangle \le 0]",
    claim=r"\sum_{t=1}^T m_t \le \frac{R^2}{\gamma^2}",
    proof=[
        have(
            r"\gamma m_s \le \langle u, w_{s + 1} \rangle - \langle u, w_s \rangle"
            r" \land \|w_{s + 1}\|^2 - \|w_s\|^2 \le R^2 m_s",
            assume=r"s \in [T]",
            by=use("perceptron_round", x="x_s", y="y_s"),
        ),
        have(r"\langle u, w_1 \rangle = 0 \land \|w_1\|^2 = 0", by="zero_vector"),
        have(r"\langle u, w_{T + 1} \rangle^2 \le \|w_{T + 1}\|^2", by="inner_product_of_unit"),
        conclude(
            by=use(
                "two_potentials",
                {r"\gamma": r"\gamma", "R": "R", "T": "T", "m": r"t \mapsto m_t"},
                a=r"t \mapsto \langle u, w_t \rangle",
                b=r"t \mapsto \|w_t\|^2",
            )
        ),
    ],
)

CONVEX = r"\forall a \in K: \forall b \in K: \forall \lambda \in [0, 1]: \lambda a + (1 - \lambda) b \in K"

lemma(
    "projection_contracts",
    "Projection onto a convex set",
    about="The point $p$ of $K$ that is nearest to $v$ is at least as near as $v$ to every point of $K$.",
    assume=[
        DIMENSION,
        r"K \subset \mathbb{R}^d",
        r"v \in \mathbb{R}^d",
        CONVEX,
        r"p \in K",
        r"u \in K",
        r"\forall a \in K: \|p - v\| \le \|a - v\|",
    ],
    claim=r"\|p - u\|^2 \le \|v - u\|^2",
    proof=[
        let(r"A = \langle p - v, u - p \rangle", r"B = \|u - p\|^2"),
        have(
            r"0 \le 2sA + s^2 B",
            have(r"s u + (1 - s) p \in K"),
            have(r"\|p - v\| \le \|s u + (1 - s) p - v\|"),
            chain(r"\|p - v\|^2 \le \|s u + (1 - s) p - v\|^2", r"= \|p - v\|^2 + 2sA + s^2 B"),
            assume=r"0 \le s \le 1",
        ),
        have(r"0 \le A", by=use("slope_at_minimum", a="A", b="B"), why="let $s$ tend to 0"),
        chain(r"\|v - u\|^2 = \|p - v\|^2 + 2A + \|p - u\|^2", r"\ge \|p - u\|^2"),
    ],
)

lemma(
    "gradient_round",
    "One step against a gradient",
    about="The regret of one round is paid for by coming nearer to $u$.",
    assume=[
        DIMENSION,
        r"u, w, g, p \in \mathbb{R}^d",
        r"\eta > 0",
        r"\|g\| \le G",
        r"f(u) \ge f(w) + \langle g, u - w \rangle",
        r"\|p - u\|^2 \le \|w - \eta g - u\|^2",
    ],
    claim=r"f(w) - f(u) \le \frac{\|w - u\|^2 - \|p - u\|^2}{2\eta} + \frac{\eta G^2}{2}",
    proof=[
        have(r"\|g\|^2 \le G^2", by="norm_squared"),
        chain(
            r"f(w) - f(u) \le -\langle g, u - w \rangle",
            r"= \frac{\|w - u\|^2 - \|w - \eta g - u\|^2}{2\eta} + \frac{\eta \|g\|^2}{2}",
            r"\le \frac{\|w - u\|^2 - \|p - u\|^2}{2\eta} + \frac{\eta G^2}{2}",
        ),
    ],
)

law(
    "start_is_near",
    [DIMENSION, r"u, v, w \in \mathbb{R}^d", r"\eta > 0", r"\|w - u\| \le D"],
    r"\frac{\|w - u\|^2 - \|v - u\|^2}{2\eta} \le \frac{D^2}{2\eta}",
)

DESCENT = [
    DIMENSION,
    r"T \in \mathbb{N}",
    r"K \subset \mathbb{R}^d",
    r"w_t, g_t \in \mathbb{R}^d",
    CONVEX,
    r"u \in K",
    r"\|w_1 - u\| \le D",
    r"\forall t \in [T]: \|g_t\| \le G",
    r"\forall t \in [T]: \forall a \in K: f_t(a) \ge f_t(w_t) + \langle g_t, a - w_t \rangle",
    r"\forall t \in [T]: w_{t + 1} \in K",
    r"\forall t \in [T]: \forall a \in K: \|w_{t + 1} - (w_t - \eta g_t)\| \le \|a - (w_t - \eta g_t)\|",
]

theorem(
    "ogd_regret",
    "The regret of online gradient descent",
    about="In round $t$ the learner plays $w_t$, meets a convex loss $f_t$ with the subgradient $g_t$ there,"
    " steps against it and returns to the nearest point of the convex set $K$."
    " It does almost as well as any fixed $u$.",
    assume=[*DESCENT, r"\eta > 0"],
    claim=r"\sum_{t=1}^T (f_t(w_t) - f_t(u)) \le \frac{D^2}{2\eta} + \frac{\eta G^2 T}{2}",
    proof=[
        let(r"\Phi(t) = \frac{\eta G^2 t}{2} - \frac{\|w_t - u\|^2}{2\eta}"),
        have(
            r"f_s(w_s) - f_s(u) \le \Phi(s + 1) - \Phi(s)",
            have(
                r"\|w_{s + 1} - u\|^2 \le \|w_s - \eta g_s - u\|^2",
                by=use("projection_contracts", K="K", d="d", p="w_{s + 1}", u="u", v=r"w_s - \eta g_s"),
            ),
            chain(
                step(
                    r"f_s(w_s) - f_s(u) \le \frac{\|w_s - u\|^2 - \|w_{s + 1} - u\|^2}{2\eta} + \frac{\eta G^2}{2}",
                    by=use("gradient_round", f="f_s", g="g_s"),
                ),
                r"= \Phi(s + 1) - \Phi(s)",
            ),
            assume=r"s \in [T]",
        ),
        chain(
            step(r"\sum_{t=1}^T (f_t(w_t) - f_t(u)) \le \Phi(T + 1) - \Phi(1)", by=use("sum_of_increments", a=r"\Phi")),
            r"= \frac{\|w_1 - u\|^2 - \|w_{T + 1} - u\|^2}{2\eta} + \frac{\eta G^2 T}{2}",
            step(r"\le \frac{D^2}{2\eta} + \frac{\eta G^2 T}{2}", by=use("start_is_near", v="w_{T + 1}", w="w_1")),
        ),
    ],
)

theorem(
    "ogd_tuned",
    "Online gradient descent with the best step size",
    about="The step size that makes the two terms equal gives a regret that grows only as the root of $T$.",
    assume=[*DESCENT, "D > 0", "G > 0", r"T \ge 1", r"\eta = \frac{D}{G \sqrt{T}}"],
    claim=r"\sum_{t=1}^T (f_t(w_t) - f_t(u)) \le DG \sqrt{T}",
    proof=[
        have(r"\eta > 0"),
        chain(
            step(
                r"\sum_{t=1}^T (f_t(w_t) - f_t(u)) \le \frac{D^2}{2\eta} + \frac{\eta G^2 T}{2}",
                by=use("ogd_regret", {r"\eta": r"\eta"}, **{each: each for each in "DGKTdfguw"}),
            ),
            r"= DG \sqrt{T}",
        ),
    ],
)
