"""Meets: the divisions of one day, and the stations of a season."""
