"""Creating an event, and its details, rules, wording and log."""
