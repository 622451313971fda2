"""Numbers, tables, files and plots. Nothing here knows how an answer was found."""
