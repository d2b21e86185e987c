"""What every subject needs and that knows nothing of events: refusals, text, translation, the disk and the network."""
