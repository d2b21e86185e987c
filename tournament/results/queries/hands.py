"""How a table that was recorded hand by hand came to its result."""

from tournament.state.judging import Judge
from tournament.state.records import TableInfo


def marks_by_hand(judge: Judge, table: TableInfo) -> list[list[object]]:
    """Where each side stood after each hand, in the order of the table's teams."""
    sheet = table.verdict.sheet if table.verdict else {}
    hands = sheet.get("hands", [])
    as_played = {key: value for key, value in sheet.items() if key not in ("offender", "decider")}
    so_far = ({**as_played, "hands": hands[:count], "finished": False} for count in range(1, len(hands) + 1))
    verdicts = (judge.game.score(part, table.teams, judge.rules) for part in so_far)
    return [[verdict.sides[team].mark for team in table.teams] for verdict in verdicts]
