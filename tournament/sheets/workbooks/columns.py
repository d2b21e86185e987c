"""The parts that the standings and the rounds have in common."""

from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournament.models import Event
from tournament.queries.facts import TeamInfo
from tournament.sheets.workbooks.pages import Column


def team_columns(teams: Sequence[TeamInfo | None], group: str = "") -> list[Column]:
    """Who is in each row. A column that nobody has anything in is left out."""
    names = [team.name if team else None for team in teams]
    units = [team.unit if team else None for team in teams]
    return [
        Column(_("Team no."), [team.number if team else None for team in teams], group),
        *([Column(_("Team name"), names, group, prose=True)] if any(names) else []),
        Column(_("Players"), [team.label if team else None for team in teams], group, prose=True),
        *([Column(_("Unit"), units, group, prose=True)] if any(units) else []),
    ]


def event_details(event: Event) -> str:
    details = [
        event.host and _("Organized by: %(host)s") % {"host": event.host},
        event.date and _("Date: %(date)s") % {"date": date_format(event.date)},
        event.venue and _("Venue: %(venue)s") % {"venue": event.venue},
    ]
    return "      ".join(detail for detail in details if detail)


def round_name(number: int) -> str:
    return _("Round %(round)s") % {"round": number}
