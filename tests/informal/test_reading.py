"""How notation that declares nothing is parsed. The spelling shows products, calls and the reach of each binder."""

import pytest

from proofkit.errors import ReadError
from proofkit.informal import Notes, spell


def read(text):
    return spell(Notes().parse(text).tree)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"p(1-p)", r"p \cdot (1 - p)"),
        (r"g(u+v) + c(u+v)", r"g(u + v) + c \cdot (u + v)"),
        (r"q(x) + q(2x+1)", r"q(x) + q(2 \cdot x + 1)"),
        (r"\sum_{k=1}^m a_k + b_k - c", r"\sum_{k = 1}^{m} (a_{k} + b_{k}) - c"),
        (r"\sum_{1 \le k \le m} a_k", r"\sum_{k = 1}^{m} (a_{k})"),
        (r"\sum_{k \in [m]} a_k", r"\sum_{k = 1}^{m} (a_{k})"),
        (r"a_1 + a_2 + \cdots + a_m", r"\sum_{i = 1}^{m} (a_{i})"),
        (r"1 + r + r^2 + r^3 + \dots + r^m", r"1 + r + \sum_{i = 2}^{m} (r^{i})"),
        (r"c_1 \cdots c_m", r"\prod_{i = 1}^{m} (c_{i})"),
        (r"1/m \sum_k u_k", r"\frac{1}{m} \cdot \sum_{k} (u_{k})"),
        (r"epi(g) + acf(u)", r"\mathrm{epi}(g) + a \cdot c \cdot f(u)"),
        (r"u/vw", r"\frac{u}{v \cdot w}"),
        (r"\log 4/\delta", r"\log(\frac{4}{\delta})"),
        (r"\ln q(z) \, r", r"\ln(q(z)) \cdot r"),
        (r"||u-v||^2", r"\lVert u - v \rVert^{2}"),
        (r"|u||v|", r"\lvert u \rvert \cdot \lvert v \rvert"),
        (r"\big| |u| - |v| \big|", r"\lvert \lvert u \rvert - \lvert v \rvert \rvert"),
        (r"\mathbb{E}[|U| \,|\, V]", r"\mathbb{E}[\lvert U \rvert \mid V]"),
        (r"\mathrm{KL}(q \| r)", r"\mathrm{KL}(q \parallel r)"),
        (r"\mathbb{E}(U - m)^2", r"\mathbb{E}[(U - m)^{2}]"),
        (r"\mathbb{E}[U]^2", r"\mathbb{E}[U]^{2}"),
        (r"\mathbb{E} U \mathbb{E} V", r"\mathbb{E}[U] \cdot \mathbb{E}[V]"),
        (r"P(w) + P(U > w)", r"P(w) + \mathbb{P}[U > w]"),
        (r"\mathds{1}_{\{u < 0\}}", r"\mathbb{1}[u < 0]"),
        (r"u^T M v", r"u^\top \cdot M \cdot v"),
        (r"(1-\rho)^T u", r"(1 - \rho)^{T} \cdot u"),
        (r"z^{(k+1)}_j", r"z_{j}^{(k + 1)}"),
        (r"\widehat{\bm w_k}^{\,\star}", r"\hat{\mathbf{w}}^*_{k}"),
        (r"\underset{w \in W}{\operatorname{arg\,max}} \; g(w) + 1", r"\arg\max_{w \in W} (g(w) + 1)"),
        (r"\int_0^1 u g(u) + 1 \,\mathrm{d}u", r"\int_{0}^{1} (u \cdot g(u) + 1) \, du"),
        (r"\frac{\partial u^2}{\partial u} + \frac{d}{d+1}", r"\frac{\partial}{\partial u}[u^{2}] + \frac{d}{d + 1}"),
        (r"\left(\begin{array}{c} m \\ k \end{array}\right) + {m \choose 2}", r"\binom{m}{k} + \binom{m}{2}"),
        (r"\underbrace{u v}_{\text{(a}} + \textcolor{red}{w}", r"u \cdot v + w"),
        (r"\Delta u − exp(ε)", r"\Delta u - \exp(\epsilon)"),
    ],
)
def test_readings(written, meant):
    assert read(written) == meant


@pytest.mark.parametrize("text", [r"(u + v", r"u + v)", r"\frac{u}", r"u +", r"\mystery u", r"|u", r"u \text{ is odd}"])
def test_what_is_not_well_delimited_is_refused_with_its_place(text):
    with pytest.raises(ReadError) as caught:
        read(text)
    assert caught.value.text == text


def test_an_opaque_part_keeps_the_letters_in_it():
    tree = Notes().parse(r"\sum_k (u_k \bowtie v) + w").tree
    assert {"u", "v", "w"} <= tree.letters and "k" not in tree.letters
    assert tree.args[0].args[2].is_opaque


@pytest.mark.parametrize("text", [r"u = O(m)", r"u \to 0", r"u = 1 + v + \dots", r"u = \pm v"])
def test_vague_notation_is_noted(text):
    assert Notes().parse(text).vague


@pytest.mark.parametrize(
    "text", ["(" * 5000 + "u" + ")" * 5000, "|u" * 60 + "+", r"\hat" * 3000 + " u", "u+" * 500 + "u"]
)
def test_limits(text):
    with pytest.raises(ReadError):
        read(text)
