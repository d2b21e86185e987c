"""What the games share in which two pairs climb from level 2 to past A, and the slip has a level for each."""
