"""Who is entered, one by one or from a roster."""
