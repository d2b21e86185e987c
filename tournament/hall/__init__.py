"""The hall itself: the clock, announcements and the address that phones use."""
