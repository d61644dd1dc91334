"""Bernstein's inequality again, for terms that are already centred."""

from proofkit import chain, law, step, use

SAMPLE = r"_{x \sim \bigotimes_i D_i}"
MEAN = rf"\mathbb{{E}}{SAMPLE}[f_i(x_i)]"
law(
    "centred_tail_by_variance",
    [
        r"n \in \mathbb{Z}",
        r"n \ge 1",
        rf"\forall i \in [n]: {MEAN} = 0",
        r"\forall i \in [n]: \forall x \sim \bigotimes_j D_j: f_i(x_i) \le b",
        rf"(\sum_{{i=1}}^n \mathbb{{E}}{SAMPLE}[f_i(x_i)^2]) \le v",
        r"0 \le b",
        "0 < v",
        r"0 \le t",
    ],
    rf"\mathbb{{P}}{SAMPLE}(t \le \sum_{{i=1}}^n f_i(x_i)) \le \exp(-\frac{{t^2}}{{2(v + bt/3)}})",
    chain(
        rf"\mathbb{{P}}{SAMPLE}(t \le \sum_{{i=1}}^n f_i(x_i))",
        rf"= \mathbb{{P}}{SAMPLE}(t \le \sum_{{i=1}}^n (f_i(x_i) - {MEAN}))",
        step(r"\le \exp(-\frac{t^2}{2(v + bt/3)})", by=use("bernstein", b="b", v="v")),
    ),
    role="step",
    title="Bernstein's inequality",
)
