"""The plan of the whole event, and rehearsing it."""
