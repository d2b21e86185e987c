"""The clock of the round in play.

Asking for what already holds changes nothing. `seen` is the clock's revision on the page that a request comes from.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.matches.services import reveal_line_ups
from tournament.models import Event, RoundClock, Stamp
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.notices import Clock, ClockState, clock_face, read_clock
from tournament.state.records import RoundInfo

MAX_CLOCK_MINUTES = 24 * 60


def start_clock(
    event: Event, actor: Actor, number: int, minutes: int | None = None, seen: int | None = None, reason: str = ""
) -> None:
    """Start a round's clock. Without `minutes`, the round lasts as long as its rules say."""
    if minutes is not None:
        _check_minutes(minutes)
    with _setting(event, actor, number, seen, reason) as setting:
        clock = setting.clock
        if clock.state is ClockState.RUNNING:
            return
        if clock.state is ClockState.PAUSED:
            raise InvalidState(_("The clock is paused. Resume it, or reset it to start afresh."))
        seconds = minutes * 60 if minutes else clock.seconds
        if not seconds:
            raise BadInput(_("The rules set no time limit. Say how many minutes this round lasts."), field="minutes")
        setting.set(Action.START_CLOCK, ClockState.RUNNING, seconds)
        if setting.played.rules.tables_per_match > 1:
            reveal_line_ups(setting.change, number, setting.played.teams)


def pause_clock(event: Event, actor: Actor, number: int, seen: int | None = None, reason: str = "") -> None:
    with _setting(event, actor, number, seen, reason) as setting:
        setting.need_started()
        if setting.clock.state is ClockState.RUNNING:
            if not setting.left:
                raise InvalidState(_("Time is already up. To play on, add minutes."))
            setting.set(Action.PAUSE_CLOCK, ClockState.PAUSED, setting.left)


def resume_clock(event: Event, actor: Actor, number: int, seen: int | None = None, reason: str = "") -> None:
    with _setting(event, actor, number, seen, reason) as setting:
        setting.need_started()
        if setting.clock.state is ClockState.PAUSED:
            setting.set(Action.RESUME_CLOCK, ClockState.RUNNING, setting.left)


def extend_clock(
    event: Event, actor: Actor, number: int, minutes: int | None, seen: int | None = None, reason: str = ""
) -> None:
    """Add minutes to a round's clock. After time is up, they count from now."""
    added = _check_minutes(minutes) * 60
    with _setting(event, actor, number, seen, reason) as setting:
        setting.need_started()
        if setting.left + added > MAX_CLOCK_MINUTES * 60:
            raise BadInput(_("The clock holds at most %(most)s minutes."), most=MAX_CLOCK_MINUTES, field="minutes")
        setting.set(Action.EXTEND_CLOCK, setting.clock.state, setting.left + added)


def reset_clock(event: Event, actor: Actor, number: int, seen: int | None = None, reason: str = "") -> None:
    with _setting(event, actor, number, seen, reason) as setting:
        if setting.clock.state is not ClockState.READY:
            setting.set(Action.RESET_CLOCK, ClockState.READY, 0)


@dataclass(frozen=True)
class _Setting:
    change: Change
    played: RoundInfo
    clock: Clock
    seen: int | None
    now: datetime

    @property
    def left(self) -> int:
        return self.clock.seconds_left(self.now) or 0

    def need_started(self) -> None:
        if self.clock.state is ClockState.READY:
            raise InvalidState(_("The clock has not been started."))

    def set(self, action: Action, state: ClockState, seconds: int) -> None:
        if self.seen not in (None, self.clock.revision):
            raise InvalidState(
                _("The clock has just been changed, so this press did nothing. Check the time it shows.")
            )
        values = {
            "ends_at": self.now + timedelta(seconds=seconds) if state is ClockState.RUNNING else None,
            "seconds_left": seconds if state is ClockState.PAUSED else None,
            "revision": self.clock.revision + 1,
        }
        RoundClock.objects.update_or_create(round_id=self.played.id, defaults=values)
        self.change.log(
            action,
            round=self.played.number,
            before=_logged(self.clock.state, self.left) if seconds != self.left or state is ClockState.READY else None,
            after=_logged(state, seconds),
            renews=Stamp.NOTICES,
        )


@contextmanager
def _setting(event: Event, actor: Actor, number: int, seen: int | None, reason: str) -> Iterator[_Setting]:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        played = snapshot.round(number, drafts=True)
        if played is not snapshot.current or played.complete:
            raise InvalidState(_("Round %(round)s is not in play, so its clock cannot be changed."), round=number)
        clock = read_clock(played, RoundClock.objects.filter(round_id=played.id).first())
        yield _Setting(change, played, clock, seen, timezone.now())


def _check_minutes(minutes: int | None) -> int:
    if minutes is None or not 1 <= minutes <= MAX_CLOCK_MINUTES:
        raise BadInput(_("Give a whole number of minutes from 1 to %(most)s."), most=MAX_CLOCK_MINUTES, field="minutes")
    return minutes


def _logged(state: ClockState, seconds: int) -> dict[str, str] | None:
    return None if state is ClockState.READY else {"time_left": clock_face(seconds)}
