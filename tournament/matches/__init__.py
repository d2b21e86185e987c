"""Team events: each meeting is a match at several tables, with line-ups and perhaps a decider."""
