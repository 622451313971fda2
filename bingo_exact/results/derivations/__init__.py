"""`derive`: a derivation, set out for a student."""
