"""The search for proofs. Nothing here is trusted: a tactic can fail to find a fact, but cannot make a false one."""
