"""The problem's symbols, its closed forms, and formulas read from text."""
