"""Reads published figures and tables, judges them, and names the slip."""
