"""A step is proved only if it holds whatever its undeclared symbols turn out to be."""

from dataclasses import replace

import pytest

from proofkit import theory
from proofkit.informal import Notes

DECIDED = ("proved", "conditional")


def verdict(text, let=()):
    return replace(theory.premises(Notes(), let=let), effort=0.3).check(text).verdict


@pytest.mark.parametrize(
    "text",
    [
        r"\|u + c v\|^2 = \|u\|^2 + 2c \langle u, v \rangle + c^2 \|v\|^2",
        r"(M u)^\top v = u^\top M^\top v",
        r"(I - c M) u = u - c M u",
        r"\operatorname{tr}(M N^\top) = \operatorname{tr}(N M^\top)",
        r"\mathbb{E}[c X + b] = c \mathbb{E}[X] + b",
        r"\mathbb{E}[(X - \mathbb{E}[X])^2] = \mathbb{E}[X^2] - \mathbb{E}[X]^2",
        r"\mathbb{E}[X + Y \mid \mathcal{F}] = \mathbb{E}[X \mid \mathcal{F}] + \mathbb{E}[Y \mid \mathcal{F}]",
        r"\mathbb{E}[X Y \mid X] = X \, \mathbb{E}[Y \mid X]",
        r"\mathbb{E}_{z \sim D}[2 g(z)] = 2 \mathbb{E}_{u \sim D}[g(u)]",
        r"\Pr(A \cup B) \le \Pr(A) + \Pr(B)",
        r"\Pr(A \mid B) \Pr(B) = \Pr(A \cap B)",
        r"\int (g(z) + 2 h(z)) \, dz = \int g(z) \, dz + 2 \int h(z) \, dz",
        r"\int_0^b z^2 \, dz = \frac{b^3}{3}",
        r"\frac{\partial}{\partial c} \sum_{k=1}^m (y_k - c)^2 = -2 \sum_{k=1}^m (y_k - c)",
        r"\sum_k (u_k + v_k) = \sum_k u_k + \sum_k v_k",
        r"u_1 + \dots + u_m - \sum_{k=1}^m u_k = 0",
        r"\inf_z g(z) \le g(z^*)",
        r"\arg\min_w (2 g(w) + 1) = \arg\max_w -g(w)",
        r"2 (u \bowtie v) - (u \bowtie v) = (u \bowtie v)",
    ],
)
def test_true(text):
    assert verdict(text) in DECIDED


@pytest.mark.parametrize(
    "text",
    [
        r"M^\top N = N M^\top",
        r"\mathbf{A} \mathbf{B} = \mathbf{B} \mathbf{A}",
        r"\langle M u, v \rangle = \langle u, M v \rangle",
        r"(u^\top v)^2 = \|u\|^2 \|v\|^2",
        r"\|u\|_* = \|u\|",
        r"\operatorname{tr}(I_m) = \operatorname{tr}(I_k)",
        r"\mathbb{E}[X Y] = X \mathbb{E}[Y]",
        r"\mathbb{E}[u v] = \mathbb{E}[u] \mathbb{E}[v]",
        r"\mathbb{E}[g(z)] = g(z)",
        r"\mathbb{E}_S[L] = L",
        r"\mathbb{E}_p[X] = \mathbb{E}_q[X]",
        r"\mathbb{E}[X \mid Y] = \mathbb{E}[X]",
        r"\mathbb{E}[\mathbb{E}[X \mid \mathcal{F}]] = \mathbb{E}[X \mid \mathcal{F}]",
        r"\sum_{t=1}^T \mathbb{E}_t[X] = T \, \mathbb{E}_t[X]",
        r"\mathbb{E}_{z \sim D}[g(z)] = \mathbb{E}_{z \sim Q}[g(z)]",
        r"P(A) \ge 0",
        r"q(u \mid v) = q(u, v)",
        r"g(u + v) = g(u) + g(v)",
        r"\min_w R = R",
        r"\frac{\partial R}{\partial w} = 0",
        r"\frac{\partial}{\partial w_j} \sum_{k=1}^m w_k^2 = 0",
        r"\frac{\partial}{\partial g(z)} \sum_{z \in S} g(z) = 0",
        r"\sum_{k=1}^m (u_k \bowtie v) = m (u_k \bowtie v)",
        r"\sum_{k=1}^m (\mystery) = m (\mystery)",
        r"\sup_g \nabla g(z) = \nabla g(z)",
        r"\sum_j u_j = \sum_{j=1}^m u_j",
        r"\int_a^b g(z)^2 \, dz \ge 0",
        r"\int_0^1 g(z) \, dz = \int_0^2 g(z) \, dz",
        r"\arg\min_w g(w) = \arg\max_w g(w)",
        r"(\mathbf{A} + \mathbf{B})(\mathbf{A} - \mathbf{B}) = \mathbf{A}^2 - \mathbf{B}^2",
        r"(H(U = 1) - H(U = 2)) (H(U = 2) - H(U = 3)) (H(U = 1) - H(U = 3)) = 0",
        r"u \circ v = v \circ u",
        r"y + e > y",
        r"\pi > 3 \pi^2 - 27",
    ],
)
def test_false_for_some_reading(text):
    assert verdict(text) not in DECIDED


def test_a_definition_is_random_and_bound_where_it_is_used():
    assert verdict(r"\mathbb{E}[Y] = 0", let=[r"Y = X - \mathbb{E}[X]"]) == "proved"
    assert verdict(r"\sum_{k=1}^m r = \sum_{k=1}^m u_k^2", let=["r = u_k^2"]) == "proved"


def test_a_definition_applies_to_other_arguments_and_indices_but_captures_nothing():
    assert verdict(r"g(2u) = 4 g(u)", let=["g(z) = z^2"]) == "proved"
    assert verdict(r"w_{s+1} - w_s = -r_s", let=["w_{t+1} = w_t - r_t"]) == "proved"
    assert verdict(r"g(u) = 0", let=["g(z) = 0"]) not in DECIDED
    assert verdict(r"g(k) = \sum_{k=1}^m k^2", let=[r"g(z) = \sum_{k=1}^m k z"]) not in DECIDED
    assert verdict(r"g(u) = g(v)", let=[r"g(z) = z - z + (z \bowtie 1)"]) not in DECIDED


def test_unfolding_keeps_a_matrix_a_matrix():
    assert verdict(r"M^\top N^\top = N^\top M^\top", let=["M = g(z)", "N = h(z)"]) not in DECIDED
