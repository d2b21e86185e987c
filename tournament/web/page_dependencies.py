"""What a kept page rests on, and how to tell whether any of it has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from tournament.models import Stamp
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot

View = TypeVar("View", bound=Callable[..., HttpResponse])


class Moment:
    """One look at the database, shared by all the requests that had arrived when it began."""

    def __init__(self) -> None:
        self._snapshots: dict[str, Snapshot] = {}

    def snapshot(self, slug: str) -> Snapshot:
        if slug not in self._snapshots:
            self._snapshots[slug] = snapshot_of(slug)
        return self._snapshots[slug]


@dataclass(frozen=True, slots=True)
class Watch:
    """What one address rests on."""

    slug: str
    state_in: Callable[[Snapshot], object]
    """Gives a value that stays equal for as long as the page stays the same."""

    def state(self, moment: Moment) -> object:
        return self.state_in(moment.snapshot(self.slug))


@dataclass(frozen=True)
class KeptView:
    watch: Callable[..., Watch]
    """Takes the arguments of the route, and the `query` string."""
    build: Callable[..., HttpResponse]
    """A view that needs no session. If it raises a `Refusal`, the route's own view answers."""
    cache_control: str = "no-cache"


kept_views: dict[object, KeptView] = {}
"""By the view that a route names."""


def cached_while_same(state: Callable[..., object]) -> Callable[[View], View]:
    """Declare that a view shows everyone the same while `state` gives the same.

    That takes the snapshot of the event which the route names as `slug`, the route's other arguments, and the
    `query` string.
    """

    def declare(view: View) -> View:
        read_only = require_safe(view)
        kept_views[read_only] = KeptView(lambda slug, **others: Watch(slug, partial(state, **others)), read_only)
        return read_only

    return declare


def cached_until_changed(*stamps: Stamp) -> Callable[[View], View]:
    """Declare that a view shows everyone the same until one of these stamps of the event is renewed."""
    return cached_while_same(lambda snapshot, **_route: snapshot.stamps(*stamps))
