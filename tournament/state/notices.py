"""The rounds' clocks and the announcements: what an event's notices stamp stands for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import lru_cache

from tournament.models import Announcement, RoundClock
from tournament.state.records import RoundInfo


class ClockState(StrEnum):
    READY = "ready"
    RUNNING = "running"
    """Also past its end: time running out changes nothing that is stored."""
    PAUSED = "paused"


@dataclass(frozen=True, slots=True)
class Clock:
    round: int
    state: ClockState
    revision: int = 0
    ends_at: datetime | None = None
    seconds: int | None = None
    """What a clock that stands still shows. None while it runs, and before the start if the rules set no time."""

    def seconds_left(self, now: datetime) -> int | None:
        return max(0, math.ceil((self.ends_at - now).total_seconds())) if self.ends_at else self.seconds

    @property
    def started(self) -> bool:
        return self.state is not ClockState.READY

    @property
    def face(self) -> str:
        return "" if self.seconds is None else clock_face(self.seconds)


@dataclass(frozen=True, slots=True)
class AnnouncementInfo:
    id: int
    text: str
    posted_at: datetime


@dataclass(frozen=True)
class Notices:
    clocks: Mapping[int, RoundClock]
    """By the id of their round."""
    announcements: tuple[AnnouncementInfo, ...]
    """Newest first."""

    def clock_of(self, played: RoundInfo) -> Clock:
        return read_clock(played, self.clocks.get(played.id))


def clock_face(seconds: int) -> str:
    return f"{seconds // 60:02}:{seconds % 60:02}"


def read_clock(played: RoundInfo, row: RoundClock | None) -> Clock:
    if row and row.ends_at:
        return Clock(played.number, ClockState.RUNNING, row.revision, ends_at=row.ends_at)
    if row and row.seconds_left is not None:
        return Clock(played.number, ClockState.PAUSED, row.revision, seconds=row.seconds_left)
    minutes = played.rules.minutes
    return Clock(played.number, ClockState.READY, row.revision if row else 0, seconds=minutes and minutes * 60)


@lru_cache(maxsize=32)
def notices_at(event_id: int, stamp: str) -> Notices:
    """Read once for each stamp, and only when a page shows them, so that they cost other reads nothing."""
    clocks = RoundClock.objects.filter(round__event_id=event_id)
    posted = Announcement.objects.filter(event_id=event_id).order_by("-id").values_list("id", "text", "posted_at")
    return Notices({row.round_id: row for row in clocks}, tuple(AnnouncementInfo(*row) for row in posted))
