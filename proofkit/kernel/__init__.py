"""The trusted core. A `Fact` comes from one of the rules named here, or does not exist."""

from proofkit.kernel.algebra import field
from proofkit.kernel.calculus import derivative, differentiate, mean_value
from proofkit.kernel.definedness import definedness
from proofkit.kernel.enclosure import enclose
from proofkit.kernel.facts import Fact, Source
from proofkit.kernel.logic import (
    apply,
    assume,
    bounded,
    choose,
    cite,
    congruent,
    congruent_under,
    discharge,
    dual,
    generalize,
    induction,
    instantiate,
    reflexive,
    sides,
    specialize,
    symmetric,
    transitive,
)
from proofkit.kernel.oracle import decide

__all__ = [
    "Fact",
    "Source",
    "apply",
    "assume",
    "bounded",
    "choose",
    "cite",
    "congruent",
    "congruent_under",
    "decide",
    "definedness",
    "derivative",
    "differentiate",
    "discharge",
    "dual",
    "enclose",
    "field",
    "generalize",
    "induction",
    "instantiate",
    "mean_value",
    "reflexive",
    "sides",
    "specialize",
    "symmetric",
    "transitive",
]
