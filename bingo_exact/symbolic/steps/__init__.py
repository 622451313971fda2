"""The steps from a pattern to one card's chance, and on to a hall's. Every quantity's derivation builds on them."""
