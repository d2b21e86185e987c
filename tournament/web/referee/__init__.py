"""The phones that report results: those of referees and, if the event allows it, of the teams themselves."""
