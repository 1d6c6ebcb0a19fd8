"""Everything that changes data. Pages, the API, commands and jobs all call these."""
