import pytest

from proofkit import Verdict, prove
from proofkit.notation.outline import Outline
from proofkit.repairs.faults import difference

WHOLE = [r"n \in \mathbb{Z}", r"n \ge 1"]
VECTORS = [r"u, v \in \mathbb{R}^d"]


def repairs(claim, assume=()):
    result = prove(claim, assume, repair=True)
    assert result.verdict is Verdict.REFUTED
    for each in result.repairs:
        assert prove(each.claim, [*assume, *each.assume]).verdict is Verdict.PROVED
    return result.repairs


@pytest.mark.parametrize(
    ("wrong", "right", "assume"),
    [
        ("(x+3)(x+9) = x^2 + 12x + 72", "(x+3)(x+9) = x^2 + 12x + 27", []),
        (r"\frac{x}{3} + \frac{x}{4} = \frac{5x}{12}", r"\frac{x}{3} + \frac{x}{4} = \frac{7x}{12}", []),
        (r"\frac14 + \frac14 = \frac18", r"\frac14 + \frac14 = \frac12", []),
        (r"\|u-v\|^2 = \|u\|^2 + 2u^\top v + \|v\|^2", r"\|u-v\|^2 = \|u\|^2 - 2u^\top v + \|v\|^2", VECTORS),
        (r"(2\eta x)^2 = 4\eta x^2", r"(2\eta x)^2 = 4\eta^2 x^2", []),
        (r"e^x \leq 1 + x", r"e^x \geq 1 + x", []),
        (r"2x < 1 + x^2", r"2x \le 1 + x^2", []),
        (r"\sum_{k=1}^n k = \frac{n(n-1)}{2}", r"\sum_{k=1}^n k = \frac{n(n+1)}{2}", WHOLE),
        (r"\sum_{k=0}^{n} 2^k = 2^{n-1} - 1", r"\sum_{k=0}^{n} 2^k = 2^{n+1} - 1", WHOLE),
        (r"\log(x^2) + \log y = \log x + \log y", r"\log(x^2) + \log y = 2\log x + \log y", ["x, y > 0"]),
        (r"a(b + c) = ab + bc", r"a(b + c) = ab + ac", []),
        (r"(p+q)^2 = p^2 + q^2", r"(p+q)^2 = p^2 + q^2 + 2p q", []),
        (r"\frac{1}{t} - \frac{1}{t+1} = \frac{1}{t+1}", r"\frac{1}{t} - \frac{1}{t+1} = \frac{1}{t(t+1)}", ["t > 0"]),
        (r"(x+y)^3 = x^3 + x^2 y + x y^2 + y^3", r"(x+y)^3 = x^3 + 3x^2 y + 3x y^2 + y^3", []),
        (r"x(1-x) \le \frac{1}{5}", r"x(1-x) \le \frac{1}{4}", []),
    ],
)
def test_the_first_repair_is_the_intended_one(wrong, right, assume):
    assert repairs(wrong, assume)[0].claim == right


def test_a_missing_assumption_is_offered_but_is_never_certain():
    first = repairs(r"\sqrt{x^2 y^2} = x y")[0]
    assert not first.is_certain
    assert any(each.assume == (r"x \ge 0",) and not each.is_certain for each in repairs(r"\sqrt{x^2} = x"))


def test_a_repair_says_where_it_is_defined():
    first = repairs(r"\frac{1}{x} + \frac{1}{x} = \frac{3}{x}")[0]
    assert (first.claim, first.assume) == (r"\frac{1}{x} + \frac{1}{x} = \frac{2}{x}", (r"x \ne 0",))


@pytest.mark.parametrize("claim", [r"a \le b", "x = y", r"x^2 \le y", r"f(x) = g(x)"])
def test_one_side_is_never_made_into_the_other(claim):
    assert all(each.claim != claim and len(set(each.claim.split()[::2])) > 1 for each in repairs(claim))


def test_a_sum_is_never_emptied():
    found = repairs(r"\sum_{k=1}^n a_k^2 \le \sum_{k=1}^n a_k", WHOLE)
    assert found
    assert all(each.claim.count(r"\sum_{k=1}^n") == 2 for each in found)


def test_a_side_is_never_made_to_vanish():
    assert not any(each.edits[0].start < 20 for each in repairs(r"\frac{1}{n} (a^2 + b^2) = 0", ["n > 0"]))


def test_only_a_repair_without_a_rival_is_certain():
    assert repairs("(x-2)^2 = x^2 - 2x + 4")[0].is_certain
    assert not any(each.is_certain for each in repairs("2 + 3 = 6"))
    assert not any(each.is_certain for each in repairs(r"3ab \le a^2 + b^2"))


def test_a_repair_that_mends_two_steps_comes_first():
    assert repairs("x + x = 3x = 4x - 2x")[0].claim == "x + x = 2x = 4x - 2x"


def test_a_repair_does_not_break_the_next_step():
    step = prove("2x + 2x = 5x = 7x - 2x", repair=True).steps[0]
    assert step.repairs
    assert all(prove(each.claim).verdict is Verdict.PROVED for each in step.repairs)


def test_a_slip_that_is_carried_on_is_mended_in_every_step():
    first = repairs("(x+1)^2 = x^2 + 3x + 1 = x(x+3) + 1")[0]
    assert (first.claim, first.is_certain) == ("(x+1)^2 = x^2 + 2x + 1 = x(x+2) + 1", False)


def test_repairs_are_sought_only_on_request():
    assert prove("x + x = 3x").repairs == ()


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        (r"1 + \log(a + \sqrt{2x}) = 1 + \log(a + \sqrt{x+1})", ("2x", "x+1")),
        (r"\sum_{i=1}^n (a_i + b_i)^2 \le \sum_{i=1}^n (a_i + c)^2", ("b_i", "c")),
        (r"\left| x \right| = \|x\|", ()),
        ("a + b = c", ()),
    ],
)
def test_the_part_that_differs_inside_an_unchanged_wrapper(claim, fault):
    assert difference(Outline(claim)) == fault


@pytest.mark.parametrize("text", ["", ")(", "^", r"\frac", "{" * 500, "|||x", r"\left", "x^", r"\sqrt[", r"\hat" * 900])
def test_an_outline_refuses_nothing(text):
    assert all(0 <= factor.start < factor.end <= len(text) for factor in Outline(text).factors)
