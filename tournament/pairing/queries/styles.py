"""What the next round's order rests on: its style, the seeded teams, and the records that make its bands."""

from scoring.pairing.styles import Style
from scoring.standings.tiebreaks import wins
from tournament.standings.queries.records import records_of
from tournament.state.snapshot import Snapshot


def next_style(snapshot: Snapshot) -> Style:
    stage = snapshot.stage
    style = stage.rules.later_style if snapshot.rounds_of(stage) else stage.rules.first_style
    if style.drawn and stage.format.eliminates and _only_finals_left(snapshot):
        return Style.ADJACENT
    return style


def _only_finals_left(snapshot: Snapshot) -> bool:
    """Say whether results alone seat the next round, which leaves nothing to draw."""
    return all(match.last for one in snapshot.brackets_of(snapshot.stage).values() for match in one.next_matches)


def needs_seed(snapshot: Snapshot) -> bool:
    """Say whether the next round has a draw of its own. The event's first round uses the lots instead."""
    return bool(snapshot.rounds) and next_style(snapshot).drawn


def seeded_teams(snapshot: Snapshot) -> list[int]:
    """Return the teams that were given the first lots without being drawn, in order."""
    by_lot = (snapshot.teams[team] for team in snapshot.stages[0].entrants)
    return [team.number for team in by_lot if team.lot and team.lot <= snapshot.event.seeded_lots]


def band_records(snapshot: Snapshot) -> dict[int, int]:
    """Return each team's points or wins, if the next round is paired in bands. Tables still out count as draws."""
    stage = snapshot.stage
    if not (next_style(snapshot).banded and (snapshot.rounds_of(stage) or stage.carries_points)):
        return {}
    records = records_of(snapshot, stage, len(snapshot.rounds), assume_draws=True)
    if stage.rules.bands_by_wins:
        return {team: wins.amount(record) for team, record in records.items()}
    return {team: record.points for team, record in records.items()}
