"""Opening an event archive. Nothing in it is trusted: `reading` checks each value, and `coherence` the whole."""
