"""Planning, printing and calling an evening. It builds on the engine, which knows nothing of it."""
