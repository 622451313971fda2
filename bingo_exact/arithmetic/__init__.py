"""Certified numbers: intervals, precision, `Value`, and the statistics of a law."""
