"""How large an event may grow. Past a limit the answer is a quick refusal that names it."""

MAX_TEAMS = 8192
MAX_EVENTS_IN_MEET = 64
MAX_ROUNDS = 64
MAX_GAMES = 9
MAX_HANDS = 200
MAX_LEADS = 200
MAX_NAME_LENGTH = 100
MAX_FIRST_TABLE = MAX_TEAMS // 2
"""The last table of the largest event then still has a number below `MAX_TEAMS`."""
