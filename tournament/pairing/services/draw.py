"""The draw, which gives every team its lot."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing import draw_order
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.models import Event, Team
from tournament.pairing.queries.styles import seeded_teams
from tournament.pairing.services.seat_storage import check_placed_once
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Draw:
    seed: str
    """Empty for a draw made on paper."""
    order: Sequence[int]
    top: Sequence[int] = ()
    """The seeded teams, with which the order begins."""


def seed_or_random(typed: str) -> str:
    """Return a seed exactly as it was typed, or nobody could check the draw with it. An empty one becomes random."""
    if "".join(clean_line(typed, _("Seed"), "seed").split()) != "".join(typed.split()) or len(typed) > MAX_NAME_LENGTH:
        raise BadInput(_("Give one line of 1 to %(limit)s characters."), limit=MAX_NAME_LENGTH, field="seed")
    return typed if typed.strip() else f"{secrets.randbelow(10**8):08}"


def draw_lots(
    event: Event, actor: Actor, seed: str = "", reason: str = "", *, top: Sequence[int] = (), seen: str | None = None
) -> Draw:
    """The draw that anyone can check. Teams that are not playing are left out, and take a lot if they come back.

    The `top` teams take the first lots as given, and the rest are drawn.
    `seen` is the time of the draw on the page that the request comes from, or empty if that page showed none.
    """
    seed = seed_or_random(seed)
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        if change.event.drawn_at and seen not in (None, change.event.drawn_at.isoformat()):
            raise InvalidState(_("The draw has already been made."))
        _check_can_draw(snapshot)
        check_placed_once(snapshot, top, (), field="top")
        if gone := [team for team in top if not snapshot.teams[team].active]:
            raise BadInput(
                _(
                    "Team %(teams)s is no longer playing. Reinstate it first.",
                    pgettext("singles", "Player %(teams)s is no longer playing. Reinstate them first."),
                ),
                teams=gone,
                field="top",
            )
        return _store(change, snapshot, Draw(seed, [*top, *draw_order(seed, set(snapshot.active) - set(top))], top))


def enter_draw(event: Event, actor: Actor, order: Sequence[int], reason: str = "") -> Draw:
    """A draw made on paper: the teams' numbers in the order drawn."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        _check_can_draw(snapshot)
        check_placed_once(snapshot, order, snapshot.active, field="order")
        return _store(change, snapshot, Draw("", order))


def _check_can_draw(snapshot: Snapshot) -> None:
    if snapshot.rounds or snapshot.draft:
        raise InvalidState(_("Round 1 was paired from the draw. To draw again, take that round back first."))
    if not snapshot.active:
        raise InvalidState(
            _("There are no teams to draw yet.", pgettext("singles", "There are no players to draw yet."))
        )


def _store(change: Change, snapshot: Snapshot, draw: Draw) -> Draw:
    earlier = sorted((team.lot, team.number) for team in snapshot.teams.values() if team.lot)
    order = [number for _lot, number in earlier]
    before = _logged(Draw(change.event.seed, order, seeded_teams(snapshot))) if earlier else None
    # No two teams may hold one lot, even for a moment.
    change.event.teams.update(lot=None)
    drawn = [Team(pk=snapshot.teams[number].id, lot=lot) for lot, number in enumerate(draw.order, start=1)]
    Team.objects.bulk_update(drawn, ["lot"], batch_size=200)
    change.update_event(seed=draw.seed, seeded_lots=len(draw.top), drawn_at=timezone.now())
    change.log(Action.DRAW, before=before, after=_logged(draw))
    return draw


def _logged(draw: Draw) -> dict[str, object]:
    return {"seed": draw.seed, "order": list(draw.order), **({"top": list(draw.top)} if draw.top else {})}
