"""False variants of the shipped theorems are rejected, by the numeric checker and by the kernel alone."""

from dataclasses import replace

import pytest

from proofkit import Library, models
from proofkit.checking import judge
from proofkit.results import Result, Verdict
from proofkit.theory.declare import Conclude
from proofkit.theory.proofs import Runner

LIBRARY = Library.load()

# Each pair is an edit of the claim, or else of a hypothesis. With None, that hypothesis is dropped.
FALSE = {
    "markov": [("{t}", "{2t}"), (r"X \ge 0", None)],
    "chebyshev": [("{t^2}", "{2t^2}"), ("t > 0", "t < 0")],
    "chernoff": [("e^{-st}", r"\frac{1}{2} e^{-st}"), (r"s \ge 0", None)],
    "union_bound": [(r"\le \sum", r"\le \frac{9}{10} \sum"), (r"\le", r"\ge")],
    "hoeffding_lemma": [("/ 8", "/ 9"), (r"a \le X \le b", None)],
    "hoeffding": [("2t^2", "4t^2"), (r"t \ge 0", None)],
    "hoeffding_two_sided": [(r"\le 2 \exp", r"\le \exp"), (r"a \le X_i \le b", None)],
    "massart": [(r"\sqrt{2 \log", r"\sqrt{\log"), (r"\|a\| \le r", None)],
    "symmetrization": [(r"\le 2 ", r"\le \frac{1}{2} "), (r"\le", r"\ge")],
    "growth_bound": [(r"2 \log", r"\log"), (r"\{-1, 1\}", r"\{-3, 3\}")],
    "sauer_shelah": [("k=0", "k=1"), ("VCAtMost", None)],
    "sauer_bound": [("{en}", "{n}"), (r"\le (", r"\ge (")],
    "pac_realizable": [(r"1 - \delta", r"1 - \delta / 100"), (r"m \ge \frac", None)],
    "uniform_convergence": [(r"\gamma^2 n", r"\cdot 9 \gamma^2 n"), (r"\ell(h, Z) \le 1", None)],
    "sample_complexity": [(r"n \ge \frac", None), (r"\ell(h, Z) \le 1", None)],
    "finite_error_bound": [("{2n}", "{200n}"), (r"\ell(h, Z) \le 1", None)],
    "erm_finite": [
        (r"+ 2\sqrt", r"+ \frac{1}{50} \sqrt"),
        (r"\ell(h, Z) \le 1", None),
    ],
    "bias_variance": [(r"(H') \le", r"(H') \ge"), (r"(H) \le", r"(H) \ge"), (r"H \subset H'", None)],
    "pac_parameters": [(r"m \ge \frac", None), (r"1 - \delta", "1")],
    "holdout": [(r"+ 2\sqrt", r"+ \frac{1}{50} \sqrt"), (r"\ell(f_j, Z) \le 1", None)],
    "mcdiarmid": [("2t^2", "9t^2"), (r"t \ge 0", None)],
    "zero_one_rademacher": [(r"\frac{1}{2}", ""), (r"y(z) \in", None)],
    "rademacher_bound": [(r"+ (b - a)", r"- (b - a)"), (r"\ge 1 - \delta", r"\le 1 - \delta")],
    "erm_rademacher": [(r"+ 2 (b - a)", r"- 2 (b - a)"), (r"\ge 1 - 2", r"\le 1 - 2")],
    "vc_rademacher": [("2d", "0.1 d"), (r"\{-1, 1\}", r"\{-3, 3\}")],
    "vc_rate_vanishes": [(r"\gamma > 0", r"\gamma \ge 0")],
    "ghost_sample": [(r"> t/2", "> 2t"), (r"\le 2 ", r"\ge 2 ")],
    "vc_bound": [("e^{-n t^2 / 8}", "e^{-80 n t^2}"), (r"> t) \le 2 G", r"> -t) \le 2 G")],
    "vapnik_confidence": [(r"+ \sqrt", r"- \sqrt"), (r"\ge 1 - \eta", r"\le 1 - \eta")],
    "vc_generalization": [(r"\ge 1 - \delta", r"\le 1 - \delta"), (r" + \sqrt", r" - 9 \sqrt")],
    "vc_of_halfspaces": [("d + 1", "d - 1")],
    "ogd_tuned": [(r"\le DG", r"\le -DG")],
    "srm": [("+ p_j +", "- p_j -"), (r"\ge 1 - 2", r"\le 1 - 2")],
    "vc_halfspaces": [(r"|C| \le d + 1", r"|C| \le d"), ("|C| = d + 1", "|C| = d + 2")],
    "vc_margin": [(r"{\Delta^2}", r"{2\Delta^2}"), (r"\|x_i\| \le R", None)],
    "vc_sine": [(r"\sin(wx) > 0", r"\sin(wx) > 1"), (r"\sin(wx)", "wx")],
    "bernstein": [(" + bt/3", ""), (r"\mathrm{Var}(X_i) \le v", None)],
    "subgaussian_max": [(r"2 \log N", r"0.5 \log N"), (r"e^{s X_i}", None)],
    "contraction": [(r"\le L ", r"\le \frac{L}{2} "), (r"\phi_i(s)", None)],
    "rademacher_linear": [(r"\sqrt{n}", "n"), (r"\|w\| \le B", None)],
    "perceptron": [(r"{\gamma^2}", r"{2\gamma^2}"), (r"\|u\| \le 1", None)],
    "ogd_regret": [(r" + \frac{\eta G^2 T}{2}", ""), (r"\frac{D^2}{2\eta}", r"\frac{D^2}{4\eta}")],
}
# A counterexample to these is too large to be drawn, or has a hypothesis about all reals that cannot be certified.
BEYOND_THE_MODELS = [
    ("vc_rate_vanishes", r"\gamma > 0"),
    ("vapnik_confidence", r"+ \sqrt"),
    ("vapnik_confidence", r"\ge 1 - \eta"),
    ("ghost_sample", r"> t/2"),
    ("ogd_tuned", r"\le DG"),
    ("vc_of_halfspaces", "d + 1"),
    ("srm", "+ p_j +"),
    ("srm", r"\ge 1 - 2"),
    ("vc_halfspaces", "|C| = d + 1"),
    ("vc_sine", r"\sin(wx) > 0"),
    ("vc_sine", r"\sin(wx)"),
    ("vc_margin", r"{\Delta^2}"),
    ("bernstein", " + bt/3"),
    ("subgaussian_max", r"2 \log N"),
    ("contraction", r"\le L "),
    ("ogd_regret", r" + \frac{\eta G^2 T}{2}"),
    ("ogd_regret", r"\frac{D^2}{2\eta}"),
]
CASES = [(name, *edit) for name, edits in FALSE.items() for edit in edits]
ALSO_BY_THE_KERNEL = ["markov", "chernoff", "union_bound", "sauer_bound"]


def variant(name, old, new):
    theorem = LIBRARY.theorems[name]
    if new is not None and old in theorem.claim:
        return replace(theorem, claim=theorem.claim.replace(old, new))
    assert any(old in each for each in theorem.assume)
    return replace(theorem, assume=tuple(h.replace(old, new or "") for h in theorem.assume if new or old not in h))


def concluding_only(runner, state, shown, step, defined=False, check=Runner.check):
    if isinstance(step, Conclude):
        return check(runner, state, shown, step, defined)
    return runner._on_trust(state, state.scope.unfold(shown), ""), Result(Verdict.PROVED)


@pytest.mark.parametrize(("name", "old", "new"), [case for case in CASES if case[:2] not in BEYOND_THE_MODELS])
def test_a_false_variant_has_a_counterexample(name, old, new):
    wrong = variant(name, old, new)
    assert models.search(wrong.premises, wrong.conclusion, 2).counterexample


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [case for case in CASES if case[:2] in BEYOND_THE_MODELS or case[0] in ALSO_BY_THE_KERNEL],
)
def test_the_kernel_rejects_it_without_the_numeric_checker(name, old, new, monkeypatch):
    monkeypatch.setattr(models, "search", lambda *_: models.Report(1))
    monkeypatch.setattr(models, "breaks", lambda *_: False)
    monkeypatch.setattr(judge, "WORK", 600)
    theorem, wrong = LIBRARY.theorems[name], variant(name, old, new)
    if wrong.assume == theorem.assume:  # the steps are those of the true theorem, so only the conclusion is in doubt
        monkeypatch.setattr(Runner, "check", concluding_only)
    library = Library(wrong if each is theorem else each for each in LIBRARY.theorems.values())
    assert library.verify_alone(name).verdict in ("tested", "open")


def test_every_theorem_has_false_variants():
    assert FALSE.keys() == {name for name, each in LIBRARY.theorems.items() if each.kind == "theorem"}
