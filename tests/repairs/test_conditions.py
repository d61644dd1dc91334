import pytest

from proofkit import theory
from proofkit.notation import Scope
from proofkit.repairs import side_conditions


@pytest.mark.parametrize(
    ("claim", "assume", "conditions"),
    [
        (r"x^3 \le x^2", ["x > 0"], [r"x \le 1"]),
        (r"\gamma u^2 \ge \frac{u^2}{3}", [], [r"\gamma \ge \frac{1}{3}"]),
        (r"\log(1+x) \le x", [], ["x > -1"]),
        (r"a + b \ge 2\sqrt{ab}", [], [r"a \ge 0", r"b \ge 0"]),
        (r"\log a \le \log b", [], [r"0 < a \le b"]),
        (r"\lceil n \rceil = n", [], [r"n \in \mathbb{Z}"]),
        (r"\eta^2 L \le \eta", [r"\eta > 0", "L > 0"], [r"\eta \le \frac{1}{L}"]),
        (r"\mathbb{P}(X \ge t) \le \frac{\mathbb{E}[X]}{t}", [r"X \text{ random}", "t > 0"], [r"X \ge 0"]),
        (r"a \le b", [], []),
        (r"2x + 1 \le 5", [], []),
        (r"ab \le c", [], []),
        (r"R \le \frac{D^2}{\eta} + \eta", [], []),
        ("x^2 = x", [], []),
        ("(a+b)^2 = a^2 + b^2", [], []),
        (r"x^2 \le x", [r"x \ge 1"], []),
    ],
)
def test_side_conditions(claim, assume, conditions):
    assert side_conditions(theory.premises(Scope(), assume), claim) == conditions
