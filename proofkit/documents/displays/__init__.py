"""Taking a display apart, for `chains`: `dressing` and `overlays`, then `parts`, then `clauses` with their `words`."""
