"""Infinitely many cards or numbers, and the Markov chain of rows against columns."""
