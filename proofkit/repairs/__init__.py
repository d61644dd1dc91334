"""The nearest true step to a false one. Numbers suggest the candidates, and only one that is proved is offered."""

from proofkit.repairs.conditions import side_conditions

__all__ = ["side_conditions"]
