"""An event as it stands: the snapshot that every reader shares, and the one door through which it changes."""
