"""What a team does by itself: signing up, amending and cancelling."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from scoring.messages import gettext_noop as _
from scoring.messages import pgettext
from tournament.core.refusals import InvalidState, Throttled
from tournament.models import Individual, SignUp, Stamp, Status, Team
from tournament.signup.queries.sign_ups import (
    SignUpState,
    admission_of,
    find_sign_up,
    is_paired,
    places_for_newcomers,
    state_of,
    unit_key,
    waiting_list,
    why_closed,
)
from tournament.signup.services.validation import cleaned_application, entry_in, refuse_repeat, size_of, with_known_unit
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot, raise_if_blocked
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import TeamEntry, players_key
from tournament.teams.services.partners import add_individuals, remove_individuals
from tournament.teams.services.teams import Revision, add_entries, remove_teams, rewrite_team, set_status

_SALT = "tournament.services.sign_ups"  # Stored receipts were made with it, so it never changes.
WINDOW = timedelta(minutes=5)
MOST_IN_WINDOW = 200
"""Sign-ups, and apart from them amendments. An event with more places than this takes as many as it has places."""
MOST_WAITING = 1000
SHORTEST_KEY = 16

_LONGEST_ACTOR = 100


def sign_up(snapshot: Snapshot, entry: TeamEntry, *, key: str = "", namesakes: bool = False) -> SignUp:
    """Enters the team, or puts it on the waiting list if there is no place for it.

    `key` is a secret that the sender made up or was given with the form. The same entry sent again with the same key
    gets the first answer again, even after the deadline; without it, it is refused as a repeat.
    """
    entry = cleaned_application(entry, snapshot.entry_size, snapshot)
    receipt = _receipt(key, entry)
    with event_transaction_with_snapshot(snapshot.event, team_as_actor(entry)) as (change, snapshot):
        event = change.event
        for earlier in event.sign_ups.filter(receipt=receipt).select_related("team") if receipt else []:
            if state_of(earlier) not in (SignUpState.CANCELLED, SignUpState.REMOVED):
                return earlier
        raise_if_blocked(why_closed(snapshot, admission_of(event)))
        _refuse_flood(snapshot, Action.SIGN_UP, Action.JOIN_WAITING_LIST)
        waiting = list(waiting_list(event))
        entry = with_known_unit(entry, snapshot, waiting)
        refuse_repeat(entry, snapshot, waiting, namesakes=namesakes)
        if places_for_newcomers(snapshot, waiting).obstacle(entry.unit):
            if len(waiting) >= MOST_WAITING:
                raise InvalidState(
                    _(
                        "The waiting list is full, with %(most)s teams.",
                        pgettext("singles", "The waiting list is full, with %(most)s players."),
                    ),
                    most=MOST_WAITING,
                )
            change.log(Action.JOIN_WAITING_LIST, names=entry.label, after={"unit": entry.unit}, renews=Stamp.PRIVATE)
            return SignUp.objects.create(event=event, receipt=receipt, waiting_entry=asdict(entry))
        change.log(Action.SIGN_UP, names=entry.label)
        own = SignUp(event=event, receipt=receipt)
        give_places(change, snapshot, [(own, entry)])
        return own


def give_places(change: Change, snapshot: Snapshot, applications: Sequence[tuple[SignUp, TeamEntry]]) -> None:
    """Enter each as a team, or as an individual if it is one player of several, and save its sign-up."""
    alone = [(own, entry) for own, entry in applications if len(entry.players) < snapshot.team_size]
    whole = [(own, entry) for own, entry in applications if len(entry.players) >= snapshot.team_size]
    individuals = add_individuals(change, snapshot, [entry for _own, entry in alone]) if alone else []
    for (own, _entry), individual in zip(alone, individuals, strict=True):
        own.individual = individual
    numbers = add_entries(change, snapshot, [entry for _own, entry in whole])
    for (own, _entry), number in zip(whole, numbers, strict=True):
        own.team = Team.objects.get(event=change.event, number=number)
    for own, _entry in applications:
        own.waiting_entry = None
        own.save()


def amend(token: str, revise: Revision, *, namesakes: bool = False) -> None:
    """Change a sign-up. A team that waits keeps its turn; one with a place may move only to a unit with room."""
    with _by_its_team(token) as (change, snapshot, own):
        refuse_unless_changeable(own, snapshot)
        old, waiting = entry_in(own, snapshot), list(waiting_list(change.event))
        new = replace(cleaned_application(revise(old), size_of(old, snapshot), snapshot), group=old.group)
        moves = unit_key(new.unit) != unit_key(old.unit)
        new = with_known_unit(new, snapshot, waiting) if moves else replace(new, unit=old.unit)
        if new == old:
            return
        deadline = admission_of(change.event).deadline
        if deadline and timezone.now() >= deadline and players_key(new.names) != players_key(old.names):
            raise InvalidState(_("The deadline has passed, so only the organizer can replace a player."))
        _refuse_flood(snapshot, Action.AMEND_SIGN_UP)
        # The first entry, sent again from now on, is no longer this sign-up.
        SignUp.objects.filter(pk=own.pk).update(receipt="")
        refuse_repeat(new, snapshot, waiting, namesakes=namesakes, own=own)
        if moves and not own.waiting_entry and places_for_newcomers(snapshot, waiting).unit_is_full(new.unit):
            raise InvalidState(_("%(unit)s has no place left, so you cannot move to it."), unit=new.unit, field="unit")
        before, after = ({"players": one.names, "unit": one.unit, "team_name": one.name} for one in (old, new))
        if own.individual:
            change.log(Action.AMEND_SIGN_UP, names=old.label, before=before, after=after)
            Individual.objects.filter(pk=own.individual.pk).update(**asdict(new.players[0]), unit=new.unit)
        elif own.team:
            change.log(Action.AMEND_SIGN_UP, names=old.label)
            rewrite_team(change, snapshot, snapshot.team(own.team.number), old, new)
        else:
            change.log(Action.AMEND_SIGN_UP, names=old.label, before=before, after=after, renews=Stamp.PRIVATE)
            own.waiting_entry = asdict(new)
            own.save(update_fields=["waiting_entry"])


def cancel(token: str) -> None:
    """Cancel a sign-up, if it still stands.

    Before the draw the team is removed with its phones; after it, withdrawn.
    """
    with _by_its_team(token) as (change, snapshot, own):
        if state_of(own) is SignUpState.CANCELLED:
            return
        refuse_unless_changeable(own, snapshot)
        change.log(Action.CANCEL_SIGN_UP, names=entry_in(own, snapshot).label, renews=Stamp.PRIVATE)
        SignUp.objects.filter(pk=own.pk).update(waiting_entry=None, cancelled_at=timezone.now())
        if own.individual:
            remove_individuals(change.event, change.actor, [own.individual.pk])
        elif own.team and change.event.drawn_at:
            set_status(change, snapshot, [own.team.number], Status.WITHDRAWN)
        elif own.team:
            remove_teams(change.event, change.actor, [own.team.number])


def can_change(own: SignUp, snapshot: Snapshot) -> bool:
    """Say whether its sender may still amend or cancel it. Once partners are drawn, it is theirs too, so no."""
    with_a_place = SignUpState.AWAITING_PARTNER if own.individual else SignUpState.ENTERED
    return state_of(own) in (with_a_place, SignUpState.WAITING) and not is_paired(snapshot)


def refuse_unless_changeable(own: SignUp, snapshot: Snapshot) -> None:
    if not can_change(own, snapshot):
        raise InvalidState(_("This sign-up can no longer be changed here. Ask the organizer."))


def team_as_actor(entry: TeamEntry) -> Actor:
    return Actor(entry.label[:_LONGEST_ACTOR])


@contextmanager
def _by_its_team(token: str) -> Iterator[tuple[Change, Snapshot, SignUp]]:
    with event_transaction_with_snapshot(find_sign_up(token).event, Actor(""), even_if_finished=True) as (
        change,
        snapshot,
    ):
        own = find_sign_up(token)
        change.actor = team_as_actor(entry_in(own, snapshot))
        yield change, snapshot, own


def _receipt(key: str, entry: TeamEntry) -> str:
    """Hash the key and the entry, phones included.

    On a shared computer the key is everybody's, and names are public.
    """
    if len(key) < SHORTEST_KEY:
        return ""
    leaders = [entry.leader_phone] if entry.leader_phone else []
    sent = (key, players_key(entry.names), sorted(player.phone for player in entry.players) + leaders)
    return salted_hmac(_SALT, ascii(sent), algorithm="sha256").hexdigest()


def _refuse_flood(snapshot: Snapshot, *counted: Action) -> None:
    """Limit sign-ups by event, as a hall shares one address.

    Refused tries do not count, or they would shut others out.
    """
    now, actions = timezone.now(), [action.value for action in counted]
    # Any that seem yet to come are from before the clock was set back.
    recent = snapshot.event.log.filter(action__in=actions, at__gt=now - WINDOW, at__lte=now)
    times = list(recent.values_list("at", flat=True))
    if len(times) >= max(MOST_IN_WINDOW, snapshot.rules.max_teams or 0):
        minutes = math.ceil((min(times) + WINDOW - now) / timedelta(minutes=1))
        raise Throttled(_("Too many sign-ups are coming in. Send yours again in %(minutes)s min."), minutes=minutes)
