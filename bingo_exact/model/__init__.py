"""Games, patterns, halls, quantities and questions, as plain immutable data."""
