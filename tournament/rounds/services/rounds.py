"""Pairing a round, publishing it and taking it back."""

from collections.abc import Collection
from dataclasses import replace

from django.utils import timezone

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.plans import Plan, Seating
from scoring.pairing.styles import Style
from tournament.core.refusals import InvalidState
from tournament.events.services.rules import check_length
from tournament.models import Event, Round, Ruling, Stamp, Status
from tournament.pairing.queries.bracket_seats import slots_of
from tournament.pairing.queries.drafts import basis_of, why_stale
from tournament.pairing.queries.due import can_go_on, pairing_order, teams_to_pair_by_group
from tournament.pairing.queries.planning import plan_by_hand, plan_round
from tournament.pairing.queries.progress import missing_results, waiting_draft
from tournament.pairing.queries.styles import needs_seed, next_style
from tournament.pairing.services.draw import seed_or_random
from tournament.pairing.services.finals import mark_finals
from tournament.pairing.services.seat_storage import check_seating, logged_seating, store_plan
from tournament.rounds.services.leavers import forget_takeovers, settle_leavers, with_leavers
from tournament.rulings.services import revoke_head_starts
from tournament.state.actions import Action, logged_result
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, Change, check_unfinished, event_transaction_with_snapshot, raise_if_blocked
from tournament.state.records import RoundInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.teams import set_status


def pair_round(
    event: Event,
    actor: Actor,
    reason: str = "",
    *,
    by_hand: Seating | None = None,
    withdraw: Collection[int] = (),
    number: int | None = None,
    again: bool = False,
    seen: str | None = None,
    outstanding_as_draws: bool = False,
    seed: str | None = None,
) -> int:
    """Make the next round's draft and return its number.

    `withdraw` takes teams out in the same step, `number` is the round that the caller believes is next,
    and `again` replaces the draft that exists. A round that is drawn takes `seed`, which is random if empty.
    With none at all it keeps the seed of the draft that it replaces, so that mending a result is not a new draw.
    """

    def planned(snapshot: Snapshot) -> tuple[Plan, str, str]:
        if snapshot.draft and again:
            check_as_seen(snapshot.draft, seen)
        # A draft that was paired with tables still out may be paired again like that.
        waits = not outstanding_as_draws and not (again and snapshot.draft and snapshot.draft.outstanding)
        remaining = snapshot.with_status(withdraw, Status.WITHDRAWN)
        _check_can_pair(replace(remaining, draft=None) if again else remaining, number, waits_for_results=waits)
        drawn_with = _seed_of_round(snapshot, seed, by_hand=by_hand is not None)
        plan = _by_hand(remaining, by_hand) if by_hand else plan_round(remaining, drawn_with)
        return plan, basis_of(snapshot, plan.ranking), drawn_with

    # Pairing is the slow part, so it is done before the lock, and again under it only if the event moved on.
    earlier = snapshot_of(event.slug)
    plan, basis, drawn_with = planned(earlier)
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        if snapshot is not earlier:
            plan, basis, drawn_with = planned(snapshot)
        set_status(change, snapshot, withdraw, Status.WITHDRAWN)
        if snapshot.draft:
            _delete(change, snapshot.draft)
        draft = Round.objects.create(
            event=event,
            stage_id=snapshot.stage.id,
            number=len(snapshot.rounds) + 1,
            ranking=list(plan.ranking),
            basis=basis,
            pairing=Style.ADJACENT if by_hand else next_style(snapshot),
            seed=drawn_with,
            bands=list(plan.bands),
            outstanding=[[table.round, table.number] for played in snapshot.rounds for table in played.uncounted],
        )
        seating = store_plan(snapshot, snapshot.stage, draft.pk, plan) | ({"seed": drawn_with} if drawn_with else {})
        change.log(
            Action.PAIR_BY_HAND if by_hand else Action.PAIR_ROUND, round=draft.number, after=seating, renews=Stamp.DRAFT
        )
        return draft.number


def publish_round(event: Event, actor: Actor, number: int, reason: str = "", *, seen: str | None = None) -> None:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        draft = snapshot.round(number, drafts=True)
        if draft.published:
            raise InvalidState(_("Round %(round)s is already published."), round=number)
        check_as_seen(draft, seen)
        raise_if_blocked(why_stale(snapshot, draft))
        Round.objects.filter(pk=draft.id).update(published_at=timezone.now())
        mark_finals(snapshot, draft, draft.slots)
        change.log(Action.PUBLISH_ROUND, round=number)
        if stamp := snapshot.ranks_stamp_once_published:
            change.foreseen = {Stamp.RANKS: stamp, Stamp.SET_UP: snapshot.event.set_up_stamp}
        settle_leavers(change, snapshot, draft)


def take_back_round(
    event: Event, actor: Actor, number: int, reason: str = "", *, discard_results: bool = False, seen: str | None = None
) -> None:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        unwanted, last = snapshot.round(number, drafts=True), len(snapshot.rounds) + bool(snapshot.draft)
        check_as_seen(unwanted, seen, with_results=True)
        if number != last:
            raise InvalidState(_("Only the last round can be taken back, and that is round %(last)s."), last=last)
        if unwanted.stage != snapshot.stage.number:
            raise InvalidState(
                _("Stage %(stage)s began from this round's results. Take it back first."), stage=snapshot.stage.number
            )
        if results := sum(table.verdict is not None for table in unwanted.tables):
            if not discard_results:
                raise InvalidState(
                    _("Round %(round)s has %(results)s results. To take it back, agree to discard them."),
                    round=number,
                    results=results,
                )
            change.need_reason(_("Discarding results needs a reason."))
        # Its rulings pass to the round before, and the round that takes this number will be paired on them.
        Ruling.objects.filter(round=unwanted.id).update(round=snapshot.round(number - 1).id if number > 1 else None)
        forget_takeovers(snapshot, unwanted)
        _delete(change, unwanted)
        revoke_head_starts(change, snapshot, unwanted.tables)


def check_as_seen(played: RoundInfo, seen: str | None, *, with_results: bool = False) -> None:
    """Refuse if the round has changed since a page showed it. `seen` is its fingerprint there, or None with no page."""
    if seen is not None and seen != (played.fingerprint_with_results if with_results else played.fingerprint):
        raise InvalidState(
            _("Round %(round)s has changed since that page was shown, so nothing was done. Look it over again."),
            round=played.number,
        )


def _seed_of_round(snapshot: Snapshot, given: str | None, *, by_hand: bool) -> str:
    if needs_seed(snapshot) and not by_hand:
        kept = snapshot.draft.arrangement.seed if snapshot.draft else ""
        return seed_or_random(kept if given is None else given)
    rules = snapshot.stage.rules
    # A script may send a seed with every round of a drawn event, though round 1 uses the lots and a final needs none.
    if given and (by_hand or not (rules.later_style.drawn or next_style(snapshot).drawn)):
        text = (
            _("Give a seed or the tables, not both.")
            if by_hand
            else _("This round is not drawn, so it takes no seed. The pairing style (pairing) decides that.")
        )
        raise BadInput(text, field="seed")
    return ""


def _by_hand(snapshot: Snapshot, seating: Seating) -> Plan:
    stage, ranking = snapshot.stage, pairing_order(snapshot)
    seating = with_leavers(snapshot, seating, ranking)
    check_seating(snapshot, stage, seating, ranking)
    plan = plan_by_hand(snapshot, stage, len(snapshot.rounds) + 1, seating, ranking)
    if not stage.format.eliminates:
        return plan
    laid_out = plan_round(snapshot)
    return replace(plan, slots=slots_of(stage, seating, laid_out.seating, laid_out.slots, laid_out.slots))


def _check_can_pair(snapshot: Snapshot, number: int | None, *, waits_for_results: bool) -> None:
    following = len(snapshot.rounds) + 1
    check_unfinished(snapshot.event)
    raise_if_blocked(waiting_draft(snapshot))
    if number not in (None, following):
        raise InvalidState(_("That page was out of date: the next round is round %(round)s."), round=following)
    if following > snapshot.planned_rounds > 0:
        text = (
            _("All %(rounds)s rounds are paired. Finish the event, or start a new stage.")
            if snapshot.stage.format.scheduled
            else _("All %(rounds)s rounds are paired. Finish the event, or add a round.")
        )
        raise InvalidState(text, rounds=snapshot.planned_rounds)
    # A knock-out cannot go on without its winners.
    if waits_for_results or snapshot.stage.format.eliminates:
        raise_if_blocked(missing_results(snapshot))
    if not can_go_on(snapshot):
        raise InvalidState(
            _(
                "A round needs at least %(sides)s teams that are playing.",
                pgettext("singles", "A round needs at least %(sides)s players."),
            ),
            sides=snapshot.game.sides,
        )
    if not snapshot.event.drawn_at:
        raise InvalidState(_("Make the draw before pairing round 1."))
    check_length(snapshot.planned_rounds)
    _check_grouped(snapshot)
    if not snapshot.rounds:
        for teams in filter(None, snapshot.scheduled_teams(snapshot.stage).values()):
            snapshot.stage.format.check_size(len(teams))


def _check_grouped(snapshot: Snapshot) -> None:
    """Either every team has a group or none has. Those that have played cannot change, so the others must."""
    by_group = dict(teams_to_pair_by_group(snapshot))
    ungrouped = by_group.pop("", None)
    if not (ungrouped and by_group):
        return
    if any(not played.teams.isdisjoint(ungrouped) for played in snapshot.rounds):
        raise InvalidState(
            _(
                "Team %(teams)s is in a group, but play began without groups. Take it out of its group first.",
                pgettext(
                    "singles",
                    "Player %(teams)s is in a group, but play began without groups. Take them out of their group "
                    "first.",
                ),
            ),
            teams=sorted(team for teams in by_group.values() for team in teams),
        )
    raise InvalidState(
        _(
            "Team %(teams)s is in no group. Put it in one first.",
            pgettext("singles", "Player %(teams)s is in no group. Put them in one first."),
        ),
        teams=sorted(ungrouped),
    )


def _delete(change: Change, unwanted: RoundInfo) -> None:
    before = logged_seating(unwanted.tables, unwanted.byes)
    before["results"] = {str(table.number): logged_result(table.verdict) for table in unwanted.tables if table.verdict}
    Round.objects.filter(pk=unwanted.id).delete()
    action = Action.TAKE_BACK_ROUND if unwanted.published else Action.DISCARD_DRAFT
    change.log(action, round=unwanted.number, before=before, renews=Stamp.PLAY if unwanted.published else Stamp.DRAFT)
