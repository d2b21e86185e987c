"""The parts that the worksheets have in common."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.formats import date_format

from scoring.messages import pgettext
from scoring.verdicts import Earned
from tournament.core.words import gettext as _
from tournament.core.words import translate
from tournament.exports.workbooks.text import BETWEEN_NAMES
from tournament.exports.workbooks.worksheets import Column, Value, Worksheet
from tournament.models import Event
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot


def worksheet_of(
    snapshot: Snapshot, tab: str, subtitle: str, columns: Sequence[Column], notes: Sequence[str] = ()
) -> Worksheet:
    """Describe a worksheet headed with the event, and with a line for the chief referee to sign."""
    return Worksheet(tab, snapshot.event.name, subtitle, _details(snapshot.event), columns, notes, signature_line())


def signature_line() -> str:
    now = timezone.localtime()
    return _("Compiled: %(time)s          Chief referee (signature): %(line)s") % {
        "time": f"{date_format(now)} {now:%H:%M}",
        "line": "_" * 24,
    }


def if_any(heading: str, values: Sequence[Value], *, prose: bool = False) -> list[Column]:
    """Return the column in a list, or an empty list if nobody has anything in it."""
    return [Column(heading, values, prose=prose)] if any(values) else []


def team_columns(teams: Sequence[TeamInfo]) -> list[Column]:
    """Return the columns that say which team each row is. Players come last where the teams do not go by them."""
    number = Column(_("Team no.", pgettext("singles", "Player no.")), [team.number for team in teams])
    name = if_any(_("Team name", pgettext("singles", "Alias")), [team.name for team in teams], prose=True)
    players = if_any(_("Players"), [BETWEEN_NAMES.join(team.players) for team in teams], prose=True)
    unit = if_any(_("Unit"), [team.unit for team in teams], prose=True)
    if any(map(goes_without_players, teams)):
        return [number, *name, *unit, *players]
    return [number, *name, *players, *unit]


def goes_without_players(team: TeamInfo) -> bool:
    return team.goes_by_name and bool(team.name or team.unit)


def briefly(team: TeamInfo) -> TeamInfo:
    """Leave out the many players of a team event's team, for a worksheet that need not list them again."""
    return replace(team, players=()) if goes_without_players(team) else team


def outcome_of(earned: Earned) -> str | None:
    if earned.absent:
        return _("Forfeit")
    return translate(earned.label) if earned.label else None


def _details(event: Event) -> str:
    details = [
        event.host and _("Organized by: %(host)s") % {"host": event.host},
        event.date and _("Date: %(date)s") % {"date": date_format(event.date)},
        event.venue and _("Venue: %(venue)s") % {"venue": event.venue},
    ]
    return "      ".join(detail for detail in details if detail)
