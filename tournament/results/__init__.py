"""Recording what happened at a table: from the records desk, a referee's phone or the teams themselves."""
