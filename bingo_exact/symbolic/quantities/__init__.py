"""Each quantity's derivation, in a file for its subject. `route` picks the one for a question."""
