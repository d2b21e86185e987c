"""Keeping data safe: backups, event archives and erasing phone numbers."""
