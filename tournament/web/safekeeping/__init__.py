"""Pages for archives, backups and erasing phone numbers."""
