"""From `python manage.py serve` to a running server."""
