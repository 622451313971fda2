"""What a derivation is written in: its notation, its steps, and their value."""
