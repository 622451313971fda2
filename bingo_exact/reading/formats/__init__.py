"""A reader for each format that tables come in. None of them fetches or evaluates anything."""
