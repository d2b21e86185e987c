"""Adding the next station to a season, and holding its final."""

from django.db import transaction

from scoring.messages import gettext_noop as _
from tournament.accounts.services.organizers import add_organizer
from tournament.core.refusals import InvalidState
from tournament.events.services.events import Details, new_slug
from tournament.meets.queries.meets import events_of, meet_of
from tournament.meets.services.meets import edit_meet, meet_transaction, own_event
from tournament.meets.services.qualifiers import depths_to_fill, enter_qualifiers
from tournament.models import Event, User
from tournament.state.cache import snapshot_of
from tournament.teams.services.copying import copy_event
from tournament.teams.services.teams import EnteredTeams


@transaction.atomic
def add_station(event: Event, user: User, details: Details, *, with_teams: bool = False, counts: bool = True) -> Event:
    """Copy an event for the same organizers. Unless it `counts` towards the season, it stays out of the meet."""
    meet = meet_of(event)
    with meet_transaction(meet, user):
        if any(one.name == details.cleaned().name and one.date == details.date for one in user.events.all()):
            raise InvalidState(_("There is already an event “%(name)s”."), name=details.name, field="name")
        made = copy_event(event, user, new_slug(), details, with_teams=with_teams)
        for colleague in event.organizers.exclude(pk=user.pk):
            add_organizer(made, colleague)
    if counts:
        edit_meet(meet, user, [one.slug for one in (*events_of(meet), made)])
    return made


@transaction.atomic
def add_final(
    event: Event, user: User, details: Details, stations: list[str], top: int, *, counts: bool
) -> tuple[Event, list[EnteredTeams]]:
    """Make a final of the best of each station. The last is taken first, so a team comes with its newest players."""
    final = add_station(event, user, details, counts=counts)
    played = [snapshot_of(own_event(user, station, "stations").slug) for station in stations]
    depths = dict(zip(stations, depths_to_fill(snapshot_of(final.slug), played, top), strict=True))
    return final, [enter_qualifiers(final, user, station, depths[station]) for station in reversed(stations)]
