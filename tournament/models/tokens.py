"""Random values that stand for a right or for a state."""

import secrets


def new_token() -> str:
    """The secret in a private link: short enough for a QR code that scans easily."""
    return secrets.token_urlsafe(16)


def new_stamp() -> str:
    """Random, as a counter would repeat itself after a backup is restored."""
    return secrets.token_hex(8)
