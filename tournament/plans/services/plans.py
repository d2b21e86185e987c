"""Planning an event's later stages ahead of time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from scoring.day_plans import DayPlan, even_groups, templates
from scoring.formats import reads_rule
from scoring.limits import MAX_ROUNDS
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.stages import StageRequest, check_request, check_whoever_qualifies
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.events.services.rules import override_rules
from tournament.models import Event
from tournament.plans.queries import expected_teams, outlook_of
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot

Edit = Callable[[list[StageRequest]], Sequence[StageRequest]]
"""Turns the stages still to come into those that are wanted."""


def change_plan(event: Event, actor: Actor, edit: Edit, reason: str = "", **settings: Any) -> None:
    """Change the stages still to come, and any other fields of the `DayPlan`."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        old = snapshot.plan.after(snapshot.stage.number)
        stages = edit(list(old))
        # Whatever has gone wrong with a plan, it can always be shortened.
        _store(change, snapshot, stages, settings, checked=bool(settings) or list(stages) != old[: len(stages)])


def apply_template(event: Event, actor: Actor, key: str, reason: str = "") -> None:
    """Replace the plan with one of the usual shapes, which also sets the first stage's format."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        if snapshot.rounds or snapshot.draft:
            raise InvalidState(_("Play has begun, so plan the later stages one by one."))
        offered = templates(expected_teams(snapshot, snapshot.plan), snapshot.game.sides)
        if key not in offered:
            raise BadInput(_("“%(given)s” is not one of %(choices)s."), given=excerpt(key), choices=list(offered))
        template = offered[key]
        after = override_rules(change, snapshot, {"format": template.first_format})
        _store(change, after, template.stages, {"groups": template.first_groups}, checked=True)


def _store(
    change: Change, snapshot: Snapshot, stages: Sequence[StageRequest], settings: dict[str, Any], *, checked: bool
) -> None:
    if len(stages) > MAX_ROUNDS:
        raise BadInput(_("Give a list of at most %(most)s entries."), most=MAX_ROUNDS, field="stages")
    begun = snapshot.stage.number
    kept = {number: stage for number, stage in snapshot.plan.stages.items() if number <= begun}
    if stages:
        # One that was started unplanned joins the plan, or taking it back would leave a gap in it.
        kept = {stage.number: _as_request(stage) for stage in snapshot.stages[1:]} | kept
    plan = replace(snapshot.plan, stages=kept | dict(enumerate(stages, start=begun + 1)), **settings)
    if checked:
        _check(snapshot, plan)
    if plan.to_json() != snapshot.plan.to_json():
        change.update_event(plan=plan.to_json())
        change.log(Action.CHANGE_PLAN, before=_logged(snapshot.plan, begun), after=_logged(plan, begun))


def _as_request(stage: StageInfo) -> StageRequest:
    sizes = [len(teams) for teams in stage.groups.values()]
    dealt = len(sizes) > 1 and not stage.has_sections and list(stage.groups) == list(even_groups(0, len(sizes)))
    seed_at = {stage.lines[team]: seed for seed, team in enumerate(stage.entrants, start=1) if stage.lines}
    return StageRequest(
        teams=len(stage.entrants),
        rules={key: value for key, value in stage.overrides.items() if reads_rule(stage.format, key)},
        carry_points=stage.carries_points,
        groups=len(sizes) if dealt else None,
        seed=stage.seed if dealt else "",
        sections=sizes if stage.has_sections else (),
        bracket=[seed_at.get(line) for line in range(2 ** max(seed_at).bit_length())] if seed_at else (),
    )


def _check(snapshot: Snapshot, plan: DayPlan) -> None:
    """Until the draw the number of teams is a guess, so only what could never work is refused."""
    game, begun = snapshot.game, snapshot.stage.number
    for number, request in enumerate(plan.after(begun), start=begun + 1):
        try:
            clean_line(request.seed, _("Seed"), "seed")
            rules = game.read_stage_rules(snapshot.rules, request.rules)
            check_request(request, rules, game.sides)
            if not snapshot.event.drawn_at:
                check_whoever_qualifies(request, rules, game.sides, from_groups=bool(snapshot.stage.group_names))
        except BadInput as refusal:
            text = _("Stage %(stage)s cannot work as planned: %(problem)s")
            raise BadInput(text, stage=number, problem=refusal.message, field=refusal.field) from None
    if snapshot.event.drawn_at and (outlook := outlook_of(snapshot, plan)).problem:
        raise BadInput(outlook.problem.text, field=outlook.field, **outlook.problem.values)


def _logged(plan: DayPlan, begun: int) -> dict[str, Any]:
    return {"planned_stages": [stage.to_json() for stage in plan.after(begun)]}
