"""`table`: a grid of figures, or of closed forms."""
