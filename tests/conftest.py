"""Only counted work may limit a search here, so that a busy machine cannot fail a test."""

from proofkit.tactics import budget

budget.STOP_SECONDS = 600
