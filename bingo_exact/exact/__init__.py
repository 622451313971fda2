"""The exact route: from a question to its certified answer.

Read `hall_sums` for the mathematics, `quantities` for what each quantity needs, and `plan` for how that is supplied.
"""
