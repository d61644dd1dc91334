from proofkit.documents.displays.signs import CONNECTIVES, DEFINING, INFORMAL

__all__ = ["CONNECTIVES", "DEFINING", "INFORMAL"]
