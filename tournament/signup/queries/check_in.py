"""Who has arrived, who has not, and whose code was scanned."""

import re
import unicodedata

from django.db.models import Min, Q

from scoring.messages import gettext_noop as _
from scoring.messages import pgettext
from tournament.core.refusals import InvalidState, NotFound
from tournament.models import Attendance, Event, LogEntry, SignUp, Status, Team
from tournament.signup.queries.sign_ups import waiting_list
from tournament.state.actions import Action
from tournament.state.search import matches
from tournament.state.snapshot import Snapshot

_PRIVATE_LINK = re.compile(r"/k/\w+/([\w-]*)", re.ASCII)


def checked_in(event: Event) -> set[int]:
    """The numbers of the teams that have checked in."""
    arrived = Attendance.objects.filter(team__event=event, checked_in_at__isnull=False)
    return set(arrived.values_list("team__number", flat=True))


def absentees(snapshot: Snapshot) -> list[int]:
    """The teams that would play, but have not checked in."""
    arrived = checked_in(snapshot.event)
    return [number for number in snapshot.active if number not in arrived]


def no_shows(snapshot: Snapshot) -> list[int]:
    """The absentees who very likely have not come.

    That is none of them until most teams have checked in, and never one that was added or brought back since the
    first did: an organizer has seen that team.
    """
    absent = absentees(snapshot)
    if not absent or 2 * len(absent) >= len(snapshot.active):
        return []
    began = Attendance.objects.filter(team__event=snapshot.event).aggregate(at=Min("checked_in_at"))["at"]
    since = snapshot.event.log.filter(action__in=[Action.ENTER_TEAM.value, Action.REINSTATE_TEAM.value], at__gt=began)
    seen = {subject["team"] for subject in since.values_list("subject", flat=True)}
    return [number for number in absent if number not in seen]


def left_out(event: Event) -> set[int]:
    """The teams that are withdrawn only for being absent: not one that was reinstated and then withdrew."""
    absent = Attendance.objects.filter(team__event=event, team__status=Status.WITHDRAWN, left_out_at__isnull=False)
    since = dict(absent.values_list("team__number", "left_out_at"))
    later_steps = LogEntry.objects.filter(event=event, action=Action.WITHDRAW_TEAM.value).values_list("subject", "at")
    for subject, at in later_steps if since else []:
        if (moment := since.get(subject["team"])) and at > moment:
            del since[subject["team"]]
    return set(since)


def waiting_matches(event: Event, query: str) -> list[SignUp]:
    """The sign-ups on the waiting list that a search or a scanned link finds."""
    link = _PRIVATE_LINK.search(unicodedata.normalize("NFKC", query))

    def found(one: SignUp) -> bool:
        entry = one.waiting_entry or {}
        names = [player["name"] for player in entry["players"]]
        return one.token == link[1] if link else matches(query, names, entry["name"], entry["unit"])

    return list(filter(found, waiting_list(event)))


def scanned_team(event: Event, text: str) -> int | None:
    """The team whose card or sign-up link this is, under whatever host name. None if the text is no link at all."""
    text = unicodedata.normalize("NFKC", text)
    link = _PRIVATE_LINK.search(text)
    if not link and "://" not in text:
        return None
    team = link and Team.objects.filter(Q(token=link[1]) | Q(sign_up__token=link[1]), event=event).first()
    if not team:
        if link and waiting_list(event).filter(token=link[1]).exists():
            raise InvalidState(_("That sign-up is on the waiting list. Admit it first."))
        raise NotFound(
            _(
                "That code belongs to no team of this event. Search by name instead.",
                pgettext("singles", "That code belongs to no player of this event. Search by name instead."),
            )
        )
    return team.number
