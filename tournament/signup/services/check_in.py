"""Checking teams in on the day, and leaving those who never came out of the draw."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.models import Attendance, Event, SignUp, Stamp, Status, Team
from tournament.signup.queries.check_in import absentees, checked_in, left_out
from tournament.signup.queries.sign_ups import admission_of, is_paired
from tournament.signup.services.entrant import team_as_actor
from tournament.signup.services.organizer import admit
from tournament.state.actions import Action
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, Change, event_transaction, event_transaction_with_snapshot
from tournament.state.snapshot import Snapshot
from tournament.teams.services.teams import entry_of, set_status


class Arrival(NamedTuple):
    team: int
    done: Message
    warnings: Sequence[Message] = ()
    """The limits that the team passes by joining play."""


def check_in(event: Event, actor: Actor, number: int, reason: str = "") -> Arrival:
    """Check a team in, and return what was done. A team left out for being absent comes back into play."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        team = snapshot.team(number)
        named = {"team": number, "names": team.label}
        if team.active:
            if _mark_arrived(change, team.id, number):
                text = _(
                    "Team %(team)s, %(names)s: checked in.",
                    pgettext("singles", "Player %(team)s, %(names)s: checked in."),
                )
            else:
                text = _(
                    "Team %(team)s, %(names)s, had checked in already.",
                    pgettext("singles", "Player %(team)s, %(names)s, had checked in already."),
                )
            return Arrival(number, Message(text, **named))
        if number not in left_out(event):
            text = _(
                "Team %(team)s, %(names)s, is not playing. Reinstate it on its own page first.",
                pgettext(
                    "singles", "Player %(team)s, %(names)s, is not playing. Reinstate them on their own page first."
                ),
            )
            raise InvalidState(text, team=number, names=team.label)
        _mark_arrived(change, team.id, number)
        text = _(
            "Team %(team)s, %(names)s: checked in, and back in play.",
            pgettext("singles", "Player %(team)s, %(names)s: checked in, and back in play."),
        )
        return Arrival(number, Message(text, **named), set_status(change, snapshot, [number], Status.ACTIVE))


@transaction.atomic
def admit_and_check_in(event: Event, actor: Actor, sign_up: int) -> Arrival:
    """Enter a team from the waiting list that has come to the check-in desk."""
    warnings = admit(event, actor, [sign_up])
    number = SignUp.objects.values_list("team__number", flat=True).get(pk=sign_up)
    return check_in(event, actor, number)._replace(warnings=warnings)


def undo_check_in(event: Event, actor: Actor, number: int, reason: str = "") -> Message:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        team = snapshot.team(number)
        if Attendance.objects.filter(team_id=team.id, checked_in_at__isnull=False).update(checked_in_at=None):
            change.log(Action.UNDO_CHECK_IN, team=number, renews=Stamp.PRIVATE)
        return Message(
            _(
                "Team %(team)s, %(names)s: check-in undone.",
                pgettext("singles", "Player %(team)s, %(names)s: check-in undone."),
            ),
            team=number,
            names=team.label,
        )


def allow_self_check_in(event: Event, actor: Actor, allowed: bool, reason: str = "") -> None:
    with event_transaction(event, actor, reason) as change:
        change.need_unfinished()
        admission = admission_of(event)
        if admission.self_check_in != allowed:
            admission.self_check_in = allowed
            admission.save()
            change.log(Action.OPEN_CHECK_IN if allowed else Action.CLOSE_CHECK_IN, renews=Stamp.PRIVATE)


def self_check_in_is_open(snapshot: Snapshot) -> bool:
    return not is_paired(snapshot) and admission_of(snapshot.event).self_check_in


def check_self_in(team: Team) -> None:
    """Check in a team that has scanned its own card. One that was left out has to come to the check-in desk."""
    actor = team_as_actor(entry_of(snapshot_of(team.event.slug).team(team.number)))
    with event_transaction_with_snapshot(team.event, actor) as (change, snapshot):
        if team.number in checked_in(team.event):
            return
        if not self_check_in_is_open(snapshot) or not snapshot.team(team.number).active:
            raise InvalidState(_("You cannot check in by phone now. Please go to the check-in desk."))
        _mark_arrived(change, team.pk, team.number)


def leave_out_absentees(
    event: Event, actor: Actor, reason: str = "", *, seen: Collection[int] | None = None
) -> list[int]:
    """Withdraws the teams that have not checked in. With `seen`, only those among them that the organizer was shown."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        if snapshot.rounds:
            raise InvalidState(
                _(
                    "Round 1 is published already. Take it back first, or enter a forfeit for an absentee.",
                    pgettext(
                        "singles",
                        "Round 1 is published already. Take it back first, or withdraw the absentee and reseat the "
                        "others.",
                    ),
                )
            )
        if not checked_in(event):
            raise InvalidState(
                _(
                    "Nobody has checked in yet, so this would leave out every team.",
                    pgettext("singles", "Nobody has checked in yet, so this would leave out every player."),
                )
            )
        absent = sorted(set(absentees(snapshot)).intersection(snapshot.teams if seen is None else seen))
        if not absent:
            raise InvalidState(
                _(
                    "No team is absent, so there is nobody to leave out.",
                    pgettext("singles", "No player is absent, so there is nobody to leave out."),
                )
            )
        set_status(change, snapshot, absent, Status.WITHDRAWN)
        change.log(Action.LEAVE_OUT_ABSENTEES, teams=absent)
        # Taken after those withdrawals were logged, so that any later one can be told from them.
        now = timezone.now()
        Attendance.objects.bulk_create(
            (Attendance(team_id=snapshot.team(number).id, left_out_at=now) for number in absent),
            update_conflicts=True,
            unique_fields=["team"],
            update_fields=["left_out_at"],
        )
        return absent


def leave_out_if_absent(event: Event, actor: Actor, numbers: Collection[int]) -> None:
    """Leave out those of these teams that still have not checked in, if there are any."""
    if numbers and not set(numbers).isdisjoint(absentees(snapshot_of(event.slug))):
        leave_out_absentees(event, actor, seen=numbers)


def bring_back_absentees(event: Event, actor: Actor, reason: str = "") -> tuple[list[int], list[Message]]:
    """Undo `leave_out_absentees`, and return the teams and any warnings. Any that missed the draw take new lots."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        numbers = sorted(left_out(event))
        if not numbers:
            raise InvalidState(
                _(
                    "No team is left out for being absent.",
                    pgettext("singles", "No player is left out for being absent."),
                )
            )
        warnings = set_status(change, snapshot, numbers, Status.ACTIVE)
        change.log(Action.BRING_BACK_ABSENTEES, teams=numbers)
        Attendance.objects.filter(team__event=event).update(left_out_at=None)
        return numbers, warnings


def _mark_arrived(change: Change, team_id: int, number: int) -> bool:
    attendance, _new = Attendance.objects.get_or_create(team_id=team_id)
    if attendance.checked_in_at:
        return False
    attendance.checked_in_at, attendance.left_out_at = timezone.now(), None
    attendance.save()
    change.log(Action.CHECK_IN, team=number, renews=Stamp.PRIVATE)
    return True
