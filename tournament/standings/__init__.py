"""Who ranks where, and why."""
