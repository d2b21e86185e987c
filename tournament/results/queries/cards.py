"""What private links rest on beyond the snapshot, read once for each change and not for each poll."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournament.models import Referee, Report, Stamp, Team
from tournament.state.access import teams_report
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Cards:
    teams: Mapping[str, int]
    """Each team's number, by its token."""
    referees: Mapping[str, Referee]
    """Those that are not revoked, by token."""
    teams_report: bool


def cards_of(snapshot: Snapshot) -> Cards:
    def read() -> Cards:
        event = snapshot.event
        return Cards(
            dict(Team.objects.filter(event=event).values_list("token", "number")),
            {card.token: card for card in Referee.objects.filter(event=event, revoked_at=None)},
            teams_report(event),
        )

    return snapshot.cache_ignoring_results.latest("cards", snapshot.event.private_stamp, read)


def unsettled_by_team(snapshot: Snapshot) -> Mapping[int, Sequence[Report]]:
    """Return the unsettled reports about each team's tables, oldest first."""

    def read() -> Mapping[int, Sequence[Report]]:
        found: defaultdict[int, list[Report]] = defaultdict(list)
        for report in Report.objects.filter(event=snapshot.event).unsettled().select_related("team"):
            for team in report.teams:
                found[team].append(report)
        return dict(found)

    known = snapshot.cache_ignoring_results
    # A result can settle a report or dispute it, but opens none.
    if not known.latest("any unsettled", snapshot.event.private_stamp, lambda: bool(read())):
        return {}
    return known.latest("unsettled", snapshot.stamps(Stamp.RESULTS, Stamp.PRIVATE), read)
