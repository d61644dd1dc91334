"""No proof may meet a counterexample. `benchmarks/soundness.py` holds the generator, and makes the long run."""

import runpy
from collections import Counter
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

from proofkit import kernel

soundness = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "soundness.py")))
WORK = 20


def test_no_proof_meets_a_counterexample():
    results = {claim: soundness.outcome(claim, WORK) for claim in islice(soundness.claims(seed=0), 300)}
    assert {claim: evidence for claim, (name, evidence) in results.items() if name in soundness.FAILURES} == {}
    tally = Counter((claim.kind, name) for claim, (name, _) in results.items())
    for kind, least in (("scalar", 30), ("structural", 18), ("mutant", 2)):
        assert min(tally[kind, "proved"], tally[kind, "refuted"]) >= least, kind


def test_a_false_proof_would_be_noticed(monkeypatch):
    def credulous(context, goal):
        return SimpleNamespace(prop=goal, hyps=frozenset())

    claim = soundness.Claim("scalar", r"x \le x^2", ("x > 0",))
    assert soundness.outcome(claim, WORK)[0] == "refuted"
    monkeypatch.setitem(soundness.outcome.__globals__, "search", credulous)
    assert soundness.outcome(claim, WORK)[0] == "disagreement"
    monkeypatch.setitem(soundness.outcome.__globals__, "search", lambda context, goal: kernel.assume(goal))
    assert soundness.outcome(claim, WORK)[0] == "crash"
