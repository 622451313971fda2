"""Plain immutable data that every route shares: games, patterns, questions and answers."""
