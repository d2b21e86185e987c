"""Who has arrived, who has not, and whose code was scanned."""

import re
import unicodedata

from django.db.models import Q

from scoring.messages import gettext_noop as _
from scoring.messages import pgettext
from tournament.core.refusals import NotFound
from tournament.models import Attendance, Event, LogEntry, Status, Team
from tournament.state.actions import Action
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


def left_out(event: Event) -> set[int]:
    """The teams that are withdrawn only for being absent: not one that was reinstated and then withdrew."""
    absent = Attendance.objects.filter(team__event=event, team__status=Status.WITHDRAWN, left_out_at__isnull=False)
    since = dict(absent.values_list("team__number", "left_out_at"))
    later_steps = LogEntry.objects.filter(event=event, action=Action.WITHDRAW_TEAM.value).values_list("subject", "at")
    for subject, at in later_steps if since else []:
        if (moment := since.get(subject["team"])) and at > moment:
            del since[subject["team"]]
    return set(since)


def scanned_team(event: Event, text: str) -> int | None:
    """The team whose card or sign-up link this is, under whatever host name. None if the text is no link at all."""
    text = unicodedata.normalize("NFKC", text)
    link = _PRIVATE_LINK.search(text)
    if not link and "://" not in text:
        return None
    team = link and Team.objects.filter(Q(token=link[1]) | Q(sign_up__token=link[1]), event=event).first()
    if not team:
        raise NotFound(
            _(
                "That code belongs to no team of this event. Search by name instead.",
                pgettext("singles", "That code belongs to no player of this event. Search by name instead."),
            )
        )
    return team.number
