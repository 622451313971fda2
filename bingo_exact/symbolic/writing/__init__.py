"""A formula written out: as text and LaTeX, as Python, or for a spreadsheet."""
