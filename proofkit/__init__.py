r"""A proof assistant for the inequality chains of learning theory.

>>> import proofkit
>>> str(proofkit.prove(r"2ab \le a^2 + b^2").verdict)
'proved'
"""

# Lazy, so that `proofkit --help` does not wait for the solvers.
lazy from proofkit.errors import ProofkitError
lazy from proofkit.results import Result, TheoremResult, Verdict
lazy from proofkit.theory import Library, dependency_graph, prove
lazy from proofkit.theory.declare import (
    admit,
    cases,
    chain,
    conclude,
    definition,
    have,
    induction,
    law,
    lemma,
    let,
    obtain,
    step,
    theorem,
    use,
    witness,
)

__all__ = [
    "Library",
    "ProofkitError",
    "Result",
    "TheoremResult",
    "Verdict",
    "admit",
    "cases",
    "chain",
    "conclude",
    "definition",
    "dependency_graph",
    "have",
    "induction",
    "law",
    "lemma",
    "let",
    "obtain",
    "prove",
    "step",
    "theorem",
    "use",
    "witness",
]
