"""What a change would do to ranks and prizes, shown before it is made."""
