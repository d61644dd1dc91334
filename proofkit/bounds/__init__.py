"""A proved bound as numbers: its value, the value of one unknown that it calls for, and its graph.

`quantities` reads what the user gives, `instance` puts that into a theorem, and `numbers` does the certified
arithmetic. `evaluation`, `solving` and `curves` answer the three questions.
"""
