"""The real site, with a few addresses added for measuring it."""
