"""The static site, which runs the package in a browser. The package knows nothing of it."""
