r"""A proof assistant for the inequality chains of learning theory.

>>> import proofkit
>>> str(proofkit.prove(r"2ab \le a^2 + b^2").verdict)
'proved'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from proofkit.errors import ProofkitError as ProofkitError
    from proofkit.results import Result as Result
    from proofkit.results import TheoremResult as TheoremResult
    from proofkit.results import Verdict as Verdict
    from proofkit.theory import Library as Library
    from proofkit.theory import dependency_graph as dependency_graph
    from proofkit.theory import prove as prove
    from proofkit.theory.declare import admit as admit
    from proofkit.theory.declare import cases as cases
    from proofkit.theory.declare import chain as chain
    from proofkit.theory.declare import conclude as conclude
    from proofkit.theory.declare import definition as definition
    from proofkit.theory.declare import have as have
    from proofkit.theory.declare import induction as induction
    from proofkit.theory.declare import law as law
    from proofkit.theory.declare import lemma as lemma
    from proofkit.theory.declare import let as let
    from proofkit.theory.declare import obtain as obtain
    from proofkit.theory.declare import step as step
    from proofkit.theory.declare import theorem as theorem
    from proofkit.theory.declare import use as use
    from proofkit.theory.declare import witness as witness

# Each name is imported when it is first used, so that `proofkit --help` does not wait for the solvers.
_EXPORTS = {
    "errors": "ProofkitError",
    "results": "Result TheoremResult Verdict",
    "theory": "Library dependency_graph prove",
    "theory.declare": "admit cases chain conclude definition have induction law lemma let obtain step theorem use"
    " witness",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'proofkit' has no attribute {name!r}")
        return getattr(import_module(f"proofkit.{_HOMES[name]}"), name)
