"""The nearest true step to a false one. Numbers suggest the candidates, and only one that is proved is offered."""

from proofkit.repairs.conditions import side_conditions
from proofkit.repairs.diagnosis import diagnosed, diagnosed_chain, essential
from proofkit.repairs.search import Neighbour, slight_repair

__all__ = ["Neighbour", "diagnosed", "diagnosed_chain", "essential", "side_conditions", "slight_repair"]
