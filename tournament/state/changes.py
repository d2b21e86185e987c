"""The one door for writes: a transaction that locks the event, logs what was done and renews its stamps."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState, NotFound
from tournament.core.text import clean_reason
from tournament.models import Event, LogEntry, Referee, Stamp, User
from tournament.models.tokens import new_stamp
from tournament.state.actions import Action
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot

_WITH_PLAY = {
    Stamp.RANKS: {Action.WITHDRAW_TEAM},
    Stamp.SET_UP: {Action.RECORD_RESULT, Action.CORRECT_RESULT, Action.VOID_RESULT},
}
"""The stamps that are renewed with `PLAY`, each with the actions that spare it."""


@dataclass(frozen=True)
class Actor:
    """Who makes a change, as the log will name them."""

    name: str
    card: Referee | None = None
    """A referee's card, which limits the results that they may write."""

    @classmethod
    def organizer(cls, user: User) -> "Actor":
        return cls(user.get_username())

    @classmethod
    def referee(cls, card: Referee) -> "Actor":
        return cls(card.name, card)


@dataclass
class Change:
    event: Event
    """Read afresh under the lock."""
    actor: Actor
    reason: str
    entries: list[LogEntry] = field(default_factory=list)
    stamps: set[Stamp] = field(default_factory=set)
    rounds: set[int] = field(default_factory=set)
    """The numbers of those whose own stamp is to be renewed."""
    foreseen: dict[Stamp, str] = field(default_factory=dict)
    """The new values of any stamps that are not to be random."""

    def log(
        self,
        action: Action,
        *,
        before: Mapping[str, Any] | None = None,
        after: Mapping[str, Any] | None = None,
        reason: str = "",
        renews: Stamp = Stamp.PLAY,
        renews_round: int | None = None,
        **subject: object,
    ) -> None:
        """Add an entry to the log. `subject` fills the blanks of the action's sentence.

        `renews` is the event's stamp that the change outdates. `renews_round` is the number of a published round whose
        seats or results it changes: a new snapshot reuses every complete round that has not been renewed.
        """
        self.entries.append(
            LogEntry(
                event=self.event,
                actor=self.actor.name,
                action=action.value,
                subject=subject,
                before=before,
                after=after,
                reason=reason or self.reason,
            )
        )
        self.stamps.add(renews)
        if renews is Stamp.PLAY:
            self.stamps.update(stamp for stamp, spared_by in _WITH_PLAY.items() if action not in spared_by)
        if renews_round is not None:
            self.rounds.add(renews_round)

    def update_event(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self.event, name, value)
        self.event.save(update_fields=list(values))

    def need_reason(self, why: str, **values: object) -> None:
        if not self.reason:
            raise BadInput(why, field="reason", **values)

    def need_unfinished(self) -> None:
        check_unfinished(self.event)


def check_unfinished(event: Event) -> None:
    if event.finished_at:
        raise InvalidState(_("The event is finished and locked. Reopen it first."))


@contextmanager
def event_transaction(event: Event, actor: Actor, reason: str = "") -> Iterator[Change]:
    """Lock the event for a write. If that raises, nothing is kept; if it logs nothing, no stamp is renewed."""
    reason = clean_reason(reason)
    with transaction.atomic():
        fresh = Event.objects.select_for_update().filter(pk=event.pk).first()
        if fresh is None:
            raise NotFound(_("This event has been deleted."))
        if actor.card:
            actor.card.refresh_from_db(fields=["revoked_at"])
        change = Change(fresh, actor, reason)
        yield change
        LogEntry.objects.bulk_create(change.entries)
        if change.stamps:
            renewed = {stamp.value: change.foreseen.get(stamp) or new_stamp() for stamp in change.stamps}
            Event.objects.filter(pk=event.pk).update(**renewed)
        if change.rounds:
            fresh.rounds.filter(number__in=change.rounds).update(stamp=new_stamp())


@contextmanager
def event_transaction_with_snapshot(
    event: Event, actor: Actor, reason: str = "", *, even_if_finished: bool = False
) -> Iterator[tuple[Change, Snapshot]]:
    """Open an `event_transaction`, and also yield the event as it stood when the lock was taken."""
    snapshot_of(event.slug)  # Built before the lock, it is nearly always still good under it.
    with event_transaction(event, actor, reason) as change:
        if not even_if_finished:
            change.need_unfinished()
        yield change, snapshot_of(event.slug)


def check_still(seen: object, now: object) -> None:
    """Refuse to replace what has changed between a page's reading it and the lock. None is for whoever read nothing."""
    if seen is not None and seen != now:
        raise InvalidState(_("Somebody else saved this at the same moment. Save again to see what they wrote."))


def raise_if_blocked(obstacle: Message | None) -> None:
    if obstacle:
        raise InvalidState(obstacle.text, field=None, **obstacle.values)
