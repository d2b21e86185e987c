"""A round's sheet: one row for each table and each bye, with what every side earned and why they were paired."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.points import from_quarters
from scoring.verdicts import Earned
from tournament.queries.facts import RoundInfo, TeamInfo
from tournament.queries.snapshot import Snapshot
from tournament.sheets.workbooks.columns import event_details, round_name, team_columns
from tournament.sheets.workbooks.pages import Column, Page, Value
from tournament.words import say


class _Side(NamedTuple):
    team: TeamInfo | None = None
    mark: Value = None
    outcome: Value = None
    points: Value = None


def round_page(snapshot: Snapshot, played: RoundInfo, signature: str, *, final: bool) -> Page:
    seatings = [*(table.teams for table in played.tables), *((team,) for team in played.byes)]
    labels: list[Value] = [*(table.number for table in played.tables), *[_("Bye")] * len(played.byes)]
    columns = [Column(_("Table no."), labels, strong=True)]
    for seat in range(snapshot.game.sides):
        sides = [_side(snapshot, played, teams[seat]) if seat < len(teams) else _Side() for teams in seatings]
        group = [_("First side"), _("Second side"), _("Third side"), _("Fourth side")][seat]
        columns += [
            *team_columns([side.team for side in sides], group),
            Column(say(snapshot.game.slip.label), [side.mark for side in sides], group),
            Column(_("Outcome"), [side.outcome for side in sides], group),
            Column(_("Points"), [side.points for side in sides], group, strong=True),
        ]
    reasons = [_reasons(played, teams) for teams in seatings]
    if any(reasons):
        columns.append(Column(_("Why this pairing"), reasons, prose=True))
    subtitle = _("Results of round %(round)s") if final else _("Results of round %(round)s (provisional)")
    return Page(
        tab=round_name(played.number),
        title=snapshot.event.name,
        subtitle=subtitle % {"round": played.number},
        details=event_details(snapshot.event),
        columns=columns,
        signature=signature,
    )


def _side(snapshot: Snapshot, played: RoundInfo, number: int) -> _Side:
    team = snapshot.teams[number]
    if number not in played.played:
        return _Side(team, outcome=_("No result"))
    earned = played.played[number].earned
    # A level such as "9" would otherwise be flagged by Excel as a number stored as text.
    mark = int(earned.mark) if isinstance(earned.mark, str) and earned.mark.isdecimal() else earned.mark
    return _Side(team, mark, _("Bye") if number in played.byes else _outcome(earned), from_quarters(earned.points))


def _outcome(earned: Earned) -> str | None:
    if earned.absent:
        return _("Forfeit")
    return say(earned.outcome.label) if earned.outcome else None


def _reasons(played: RoundInfo, teams: Sequence[int]) -> str:
    return "\n".join(say(reason.message()) for team in teams for reason in played.reasons.get(team, ()))
