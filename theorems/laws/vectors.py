"""Norms, inner products and telescoping sums, as the analysis of an iteration needs them."""

from proofkit import chain, have, induction, law, let, step

SPACE = [r"d \in \mathbb{N}", r"u, v \in \mathbb{R}^d"]

law("norm_squared", [r"d \in \mathbb{N}", r"v \in \mathbb{R}^d", r"\|v\| \le r"], r"\|v\|^2 \le r^2")
law("zero_vector", [*SPACE, "v = 0"], r"\langle u, v \rangle = 0 \land \|v\|^2 = 0")
law(
    "inner_product_bound",
    [*SPACE, r"\|u\| \le r"],
    r"\langle u, v \rangle \le r \|v\|",
    chain(r"\langle u, v \rangle \le \|u\| \|v\|", r"\le r \|v\|"),
    title="Cauchy–Schwarz",
)
law(
    "inner_product_of_unit",
    [*SPACE, r"\|u\| \le 1"],
    r"\langle u, v \rangle^2 \le \|v\|^2",
    have(r"\|u\|^2 \le 1^2", by="norm_squared"),
    chain(step(r"\langle u, v \rangle^2 \le \|u\|^2 \|v\|^2", by="sum_cauchy_schwarz"), r"\le \|v\|^2"),
    title="Cauchy–Schwarz",
)
law(
    "signed_sum_squared",
    [r"d \in \mathbb{N}", r"n \in \mathbb{N}", r"x_i \in \mathbb{R}^d", r"\epsilon_i \text{ Rademacher}"],
    r"\mathbb{E}[\|\sum_{i=1}^n \epsilon_i x_i\|^2] = \sum_{i=1}^n \|x_i\|^2",
    title="the cross terms have mean 0",
)
law(
    "sum_of_increments",
    [r"n \in \mathbb{N}", r"\forall i \in [n]: c_i \le a_{i + 1} - a_i"],
    r"\sum_{i=1}^n c_i \le a_{n + 1} - a_1",
    induction("n"),
    title="the sum telescopes",
)
law(
    "sum_of_increments_above",
    [r"n \in \mathbb{N}", r"\forall i \in [n]: a_{i + 1} - a_i \le c_i"],
    r"a_{n + 1} - a_1 \le \sum_{i=1}^n c_i",
    induction("n"),
    title="the sum telescopes",
)
law("below_by_square", ["0 < a", r"0 \le x", r"ax \le c", r"c^2 \le b^2 x"], r"x \le \frac{b^2}{a^2}")
law(
    "slope_at_minimum",
    [r"0 \le b", r"\forall s: (0 \le s \le 1 \implies 0 \le 2sa + s^2 b)"],
    r"0 \le a",
    have(r"0 \le a", let(r"r = \frac{-a}{b - a}"), have(r"0 \le r \le 1"), have(r"0 \le 2ra + r^2 b"), assume="a < 0"),
)
