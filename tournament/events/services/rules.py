"""Changing the rules of an event that exists."""

from collections.abc import Mapping
from typing import Any

from scoring.fields import write_fields
from scoring.games import find_preset
from scoring.limits import MAX_ROUNDS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.models import Event, Stage
from tournament.previews.queries.rule_changes import RuleChange, differing_rules, rule_change, under_rules
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, check_unfinished, event_transaction_with_snapshot
from tournament.state.snapshot import Snapshot


def with_overrides(snapshot: Snapshot, overrides: Mapping[str, Any]) -> Snapshot:
    """The event as it would be with these keys of its rules replaced, or a refusal. Saves nothing."""
    rules = snapshot.game.read_rules(_suited_to_format(snapshot, overrides), snapshot.rules)
    if rules == snapshot.rules:
        return snapshot
    first = snapshot.stages[0]
    paired = len(snapshot.rounds_of(first)) + bool(snapshot.draft and snapshot.draft.stage == 1)
    if paired and rules.format != first.format.key:
        raise InvalidState(
            _("The format cannot change once a round is paired. Take the rounds back first."), field="format"
        )
    if rules.rounds < paired and not first.format.scheduled:
        raise BadInput(_("%(paired)s rounds are paired already."), paired=paired, field="rounds")
    if snapshot.teams and snapshot.game.team_size(rules) != snapshot.team_size:
        raise InvalidState(_("The size of a team cannot change once teams are entered."))
    return under_rules(snapshot, write_fields(rules))


def _suited_to_format(snapshot: Snapshot, overrides: Mapping[str, Any]) -> Mapping[str, Any]:
    """A change of format brings the tie-breaks that suit it, and takes back those that the last one brought."""
    game, rules = snapshot.game, snapshot.rules
    if overrides.get("format", rules.format) == rules.format or "tiebreaks" in overrides:
        return overrides
    preset = game.read_rules(find_preset(snapshot.event.preset)[1].rules)
    untouched = rules.tiebreaks == snapshot.stages[0].format.suit_tiebreaks(preset.tiebreaks)
    base = preset if untouched else rules
    return {"tiebreaks": list(base.tiebreaks), **game.suited_to_format(overrides, base)}


def preview_rules(snapshot: Snapshot, overrides: Mapping[str, Any]) -> RuleChange:
    """What `change_rules` would do, or its refusal. Saves nothing, and so needs no reason."""
    after = with_overrides(snapshot, overrides)
    if after is not snapshot:
        check_unfinished(snapshot.event)
    return rule_change(snapshot, after)


def change_rules(event: Event, actor: Actor, overrides: Mapping[str, Any], reason: str = "") -> None:
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        override_rules(change, snapshot, overrides)


def override_rules(change: Change, snapshot: Snapshot, overrides: Mapping[str, Any]) -> None:
    after = with_overrides(snapshot, overrides)
    old, new = differing_rules(snapshot, after)
    if not new:
        return
    change.need_unfinished()
    if snapshot.rounds and list(new) != ["rounds"]:
        change.need_reason(_("Play has begun, so a change to the rules needs a reason."))
    change.update_event(rules=write_fields(after.rules))
    change.log(Action.CHANGE_RULES, before={"rules": old}, after={"rules": new})


def add_round(event: Event, actor: Actor, number: int, reason: str = "") -> None:
    """Plan one more round at the end of a Swiss. Naming its number keeps a double click from adding two."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        stage = snapshot.stage
        if stage.format.scheduled:
            raise InvalidState(_("Only a Swiss can be given another round. Start a new stage instead."))
        if number != snapshot.planned_rounds + 1:
            raise InvalidState(_("%(rounds)s rounds are planned already."), rounds=snapshot.planned_rounds)
        check_length(number)
        longer = {"rounds": stage.rules.rounds + 1}
        if stage.number == 1:
            change.update_event(rules={**change.event.rules, **longer})
        else:
            Stage.objects.filter(pk=stage.id).update(rules={**stage.overrides, **longer})
        change.log(Action.ADD_ROUND, round=number)


def check_length(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise BadInput(
            _("That takes %(rounds)s rounds in all, and an event can have at most %(limit)s."),
            rounds=rounds,
            limit=MAX_ROUNDS,
        )
