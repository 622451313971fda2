"""The public functions and the results that they return, in a folder for each kind of work."""
