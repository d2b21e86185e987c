"""Divisions that are played side by side, and the table numbers that each takes up."""

from tournament.models import Event, Meet
from tournament.state.snapshot import Snapshot


def short_name(meet: Meet, event: Event) -> str:
    """Return the event's name without the meet's before it, such as 女子组."""
    return event.name.removeprefix(meet.name).lstrip(" ,，·") or event.name


def tables_needed(snapshot: Snapshot) -> int:
    return len(snapshot.active) // snapshot.game.sides * snapshot.rules.tables_per_match


def table_range(snapshot: Snapshot) -> range:
    """Return the numbers that the event's next round may use: at least one, so that an empty event has its place."""
    first = snapshot.rules.first_table
    return range(first, first + max(1, tables_needed(snapshot)))


def highest_table(snapshot: Snapshot) -> int:
    """Return the highest number that is in use or will be, or 0 while there is nobody to seat."""
    seated = [table.number for table in snapshot.current.tables] if snapshot.current else []
    return max([table_range(snapshot)[-1] if tables_needed(snapshot) else 0, *seated])
