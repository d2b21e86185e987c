"""The organizer's console: where the event stands, and the one thing to do next."""
