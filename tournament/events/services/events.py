"""Creating an event, keeping its details, and finishing it."""

import datetime
import re
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from scoring.fields import write_fields
from scoring.games import find_preset
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.events.services.rules import override_rules
from tournament.models import Event, LogEntry, Stage, User
from tournament.pairing.queries.progress import missing_results, progress_fingerprint, waiting_draft
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction, event_transaction_with_snapshot, raise_if_blocked

_SLUG = re.compile(r"[A-Za-z0-9_-]{1,50}")
_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class Details:
    name: str
    date: datetime.date | None = None
    venue: str = ""
    host: str = ""

    @classmethod
    def of(cls, event: Event) -> "Details":
        return cls(event.name, event.date, event.venue, event.host)

    def cleaned(self) -> "Details":
        return Details(
            clean_line(self.name, _("Title"), "name", required=True),
            self.date,
            clean_line(self.venue, _("Venue"), "venue"),
            clean_line(self.host, _("Organizing body"), "host"),
        )

    def to_json(self) -> dict[str, str]:
        return {key: str(value or "") for key, value in asdict(self).items()}


def new_slug() -> str:
    """A short address that can be read out in a hall."""
    return "".join(secrets.choice(_UNMISTAKABLE) for _letter in range(6))


def check_slug(slug: str) -> None:
    if not _SLUG.fullmatch(slug):
        raise BadInput(_("The address may have 1 to 50 letters, digits, hyphens and underscores."), field="slug")


def create_event(user: User, slug: str, details: Details, preset: str, rules: Mapping[str, Any] | None = None) -> Event:
    """Create an event from a preset. Each key of `rules` replaces the preset's whole value."""
    check_slug(slug)
    details = details.cleaned()
    game, chosen = find_preset(preset)
    usual = game.read_rules(chosen.rules)
    all_rules = write_fields(game.read_rules(game.suited_to_format(rules or {}, usual), usual))
    try:
        with transaction.atomic():
            event = Event.objects.create(slug=slug, game=game.key, preset=preset, rules=all_rules, **asdict(details))
            event.organizers.add(user)
            Stage.objects.create(event=event, number=1)
            LogEntry.objects.create(
                event=event, actor=Actor.organizer(user).name, action=Action.CREATE_EVENT.value, after=details.to_json()
            )
    except IntegrityError:
        raise BadInput(_("There is already an event at the address “%(slug)s”."), slug=slug, field="slug") from None
    return event


def edit_event(
    event: Event, actor: Actor, details: Mapping[str, Any], rules: Mapping[str, Any] | None = None, reason: str = ""
) -> None:
    """Change the details and the rules that are named. The others stay as they are when the lock is taken."""
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        before = Details.of(change.event)
        after = replace(before, **details).cleaned()
        if after.name != before.name and change.event.rehearsal_of_id:
            raise BadInput(_("A rehearsal keeps its name, which marks its pages and workbooks."), field="name")
        if after != before:
            change.update_event(**asdict(after))
            change.log(Action.EDIT_EVENT, before=before.to_json(), after=after.to_json())
        override_rules(change, snapshot, rules or {})


def finish_event(event: Event, actor: Actor, reason: str = "", *, seen: str | None = None) -> None:
    """Make the standings final. `seen` is the `progress_fingerprint` of the page that asks, if a page does."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        if seen not in (None, progress_fingerprint(snapshot)):
            raise InvalidState(
                _("Not finished: that page was out of date. The event is now at round %(played)s of %(planned)s."),
                played=len(snapshot.rounds),
                planned=snapshot.planned_rounds,
            )
        raise_if_blocked(waiting_draft(snapshot))
        if not snapshot.rounds:
            raise InvalidState(_("No round has been played yet."))
        raise_if_blocked(missing_results(snapshot))
        change.update_event(finished_at=timezone.now())
        change.log(Action.FINISH_EVENT, round=len(snapshot.rounds))


def reopen_event(event: Event, actor: Actor, reason: str) -> None:
    with event_transaction(event, actor, reason) as change:
        if not change.event.finished_at:
            raise InvalidState(_("The event is not finished, so there is nothing to reopen."))
        change.need_reason(_("Reopening a finished event needs a reason."))
        change.update_event(finished_at=None, keeps_old_ranking=False)
        change.log(Action.REOPEN_EVENT)
