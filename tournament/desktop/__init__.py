"""Touyou with a small window in place of a terminal: `python -m tournament.desktop`. The Windows program runs this."""
