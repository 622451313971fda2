"""A derivation with its numbers put in."""
