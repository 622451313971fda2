"""The public functions, a file for each, and the results that they return."""
