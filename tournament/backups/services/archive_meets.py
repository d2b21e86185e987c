"""Puts an imported event back in its meet, which the first of its events to arrive brings along."""

from collections.abc import Iterable, Mapping

from scoring.limits import MAX_EVENTS_IN_MEET
from tournament.backups.queries.archive import Row
from tournament.backups.services.archive_reading import Rows
from tournament.events.services.events import new_slug
from tournament.models import Event, Identity, Meet
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction

_SETTINGS = ("name", "place_points", "best", "revision")


def rejoin_meet(change: Change, sections: Mapping[str, Rows], team_ids: Mapping[int, int]) -> None:
    """Call it once the event is stored and has its organizers. `team_ids` gives the database's for the archive's."""
    if not sections["meets"]:
        return
    event, [archived] = change.event, sections["meets"].values()
    said = [{**row, "team": row["team"] and team_ids[row["team"]]} for row in sections["identities"].values()]
    here = list(Meet.objects.select_for_update().filter(created_at=archived["created_at"]).order_by("pk"))
    if holder := next((meet for meet in here if meet.events.filter(created_at=event.created_at).exists()), None):
        # A copy beside its original would count twice. Its namesakes wait, in case it takes the original's place.
        _add_identities(holder, [row for row in said if row["team"]])
        return
    meet = next((meet for meet in here if _may_join(event, meet)), None) or _created(archived)
    if archived["revision"] > meet.revision:
        _take_settings(meet, archived, change.actor)
        _add_identities(meet, said, replacing=True)
    else:
        _add_identities(meet, said)
    change.update_event(meet=meet)


def _may_join(event: Event, meet: Meet) -> bool:
    """Only whoever organizes all its events adds to a meet. Those restored before the first account have nobody."""
    organizer = event.organizers.first()
    return meet.events.count() < MAX_EVENTS_IN_MEET and not meet.events.exclude(organizers=organizer).exists()


def _created(archived: Row) -> Meet:
    taken = Meet.objects.filter(slug=archived["slug"]).exists()
    return Meet.objects.create(**{**archived, "slug": new_slug() if taken else archived["slug"]})


def _take_settings(meet: Meet, archived: Row, actor: Actor) -> None:
    Meet.objects.filter(pk=meet.pk).update(**{key: archived[key] for key in _SETTINGS})
    for other in meet.events.order_by("pk"):
        with event_transaction(other, actor) as change:
            change.log(Action.EDIT_MEET, name=archived["name"])


def _add_identities(meet: Meet, rows: Iterable[Row], *, replacing: bool = False) -> None:
    known = {(one.team_id, one.name, one.unit): one for one in meet.identities.all()}
    for (team, name, unit), person in {(row["team"], row["name"], row["unit"]): row["person"] for row in rows}.items():
        if (team, name, unit) not in known:
            Identity.objects.create(meet=meet, team_id=team, name=name, unit=unit, person=person)
        elif replacing:
            meet.identities.filter(pk=known[team, name, unit].pk).update(person=person)
