"""`simulate`: figures from played games."""
