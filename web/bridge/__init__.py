"""Runs in the browser's worker: takes the words in the page's address to the package, and its answers back."""
