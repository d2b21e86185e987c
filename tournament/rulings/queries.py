"""Rulings as organizers see them: with their reasons, and revoked ones too."""

from collections.abc import Iterable

from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.models import LogEntry, Ruling, Status
from tournament.standings.queries.ruling_text import TableRuling
from tournament.state.actions import Action
from tournament.state.loading import load_rulings
from tournament.state.records import RulingInfo
from tournament.state.snapshot import Snapshot


def with_details(rows: Iterable[Ruling]) -> list[tuple[Ruling, RulingInfo]]:
    """Pair each stored ruling with the numbers of its teams, its stage and its round."""
    stored = list(rows)
    details = load_rulings(Ruling.objects.filter(pk__in=[row.pk for row in stored]))
    return [(row, details[row.pk]) for row in stored if row.pk in details]


def disqualification_of(snapshot: Snapshot, team: int) -> LogEntry | None:
    """Return the log's entry for a team's latest disqualification."""
    return snapshot.event.log.filter(action=Action.DISQUALIFY_TEAM.value, subject__team=team).order_by("id").last()


def log_entry_of(snapshot: Snapshot, ruling: TableRuling) -> LogEntry | None:
    """Return the log's entry for a table that is ruled against a team or forfeited."""
    results = snapshot.event.log.filter(action__in=[Action.RECORD_RESULT.value, Action.CORRECT_RESULT.value])
    entries = results.filter(subject__round=ruling.table.round, subject__table=ruling.table.number)
    # The later games of a series were entered with no reason.
    return (entries.exclude(reason="") if ruling.game and not ruling.forfeit else entries).order_by("id").last()


def status_before_disqualification(snapshot: Snapshot, team: int) -> Status:
    if snapshot.team(team).status is not Status.DISQUALIFIED:
        raise InvalidState(_("%(names)s: there is no disqualification to revoke."), names=snapshot.team(team).label)
    entry = disqualification_of(snapshot, team)
    return Status.WITHDRAWN if entry and entry.before == {"status": Status.WITHDRAWN} else Status.ACTIVE
