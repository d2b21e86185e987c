"""Backups of a SQLite database: making and thinning them, the schedule, and restoring one."""
