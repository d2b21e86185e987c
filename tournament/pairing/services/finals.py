"""Noting which tables are finals, so that saving a result need not work the bracket out."""

from collections.abc import Mapping

from scoring.formats.names import FINAL
from tournament.models import Table
from tournament.state.records import RoundInfo
from tournament.state.round_names import match_name
from tournament.state.snapshot import Snapshot


def mark_finals(snapshot: Snapshot, played: RoundInfo, slots: Mapping[int, int]) -> None:
    """Call it once a round's seating is published. `slots` has each team's match in its bracket."""
    if finalists := [team for team, slot in slots.items() if match_name(snapshot, played, team, slot) == FINAL]:
        Table.objects.filter(round_id=played.id, seats__team__number__in=finalists).update(is_final=True)
