"""Reads published figures and tables, judges them, and names the slip.

A file goes through four stages: `reading.documents` makes grids of it, `layout` finds each figure's labels, `wording`
turns labels into a question, and `judge` gives the verdict, with a reason from `causes`.
"""
