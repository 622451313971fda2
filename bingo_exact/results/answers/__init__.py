"""The exact answers: `odds`, `winners`, `player`, `race`, `solve` and `pay`."""
