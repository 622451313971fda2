"""From the words around a figure to the question that it answers."""
