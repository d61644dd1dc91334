"""Verdicts: where the kernel and the numeric checker meet."""
