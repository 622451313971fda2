"""The exact route: tallies of markings, sums over band counts, and the Markov chain."""
