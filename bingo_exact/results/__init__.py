"""The exact answers about one hall, and how they are shown."""
