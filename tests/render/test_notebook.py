import proofkit
from proofkit.results import Display


def test_a_chain_shows_each_step_with_its_verdict():
    shown = proofkit.prove(r"0 \le x^2 \le x")._repr_markdown_()
    assert r"1. **proved**: $\displaystyle 0 \le x^2$" in shown
    assert r"2. **refuted**: $\displaystyle x^2 \le x$" in shown
    assert r"counterexample: $\displaystyle x$ = " in shown


def test_what_was_not_read_stays_text():
    shown = proofkit.prove(r"$ <script> \href{a}{b} *c*")._repr_markdown_()
    assert shown.startswith("**unread**")
    assert "<script>" not in shown
    assert r"\displaystyle" not in shown


def test_theorems_and_their_chains():
    mine = proofkit.theorem("mine", claim=r"2ab \le a^2 + b^2 + 1", proof=[proofkit.chain(r"2ab \le a^2 + b^2")])
    verified = proofkit.Library([mine]).verify()
    for value in (verified, verified["mine"], mine):
        shown = value._repr_markdown_()
        assert "Mine" in shown
        assert "$$" in shown
        assert "`" not in shown
    (chain,) = [block for block in verified["mine"].proof if isinstance(block, Display)]
    assert chain._repr_markdown_().startswith(r"$$\begin{aligned} 2")
