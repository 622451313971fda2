"""Words, pattern text, game files, sheets and card files in; model objects out."""
