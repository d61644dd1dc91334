"""A proof assistant for the inequality chains of learning theory."""
