"""Changing the rules of an event that exists, or of its running stage. A finished stage's stay as they were played."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from scoring.fields import fields_of, write_fields
from scoring.formats import FORMATS
from scoring.games import find_preset
from scoring.limits import MAX_ROUNDS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from scoring.stages import check_size
from scoring.standings import POINTS
from tournament.core.refusals import InvalidState
from tournament.models import Event, RulingKind, Stage
from tournament.previews.queries.rule_changes import differing_rules, rules_in_force, under_rules
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, check_unfinished, event_transaction_with_snapshot
from tournament.state.snapshot import Snapshot

SHAPE = ("format", "rounds")
"""The event's values of these rules are the first stage's, and each later stage has its own."""

Overrides: TypeAlias = Mapping[str, Any]


def plan_rules(snapshot: Snapshot, overrides: Overrides, stage: int | None = None) -> Snapshot:
    """The event as it would be with these keys replaced, in its rules or in a stage's own, or a refusal. Saves nothing.

    A change to the event's rules holds from the running stage on, even where that had a value of its own.
    """
    for_event, for_stage = _of_event(snapshot, overrides) if stage is None else _of_stage(snapshot, overrides, stage)
    old, rules = write_fields(snapshot.rules), write_fields(snapshot.game.read_rules(for_event, snapshot.rules))
    own = {key: value for key, value in {**snapshot.stage.overrides, **for_stage}.items() if key in rules}
    if rules == old and own == snapshot.stage.overrides:
        return snapshot
    check_unfinished(snapshot.event)
    of_play = (rule.key for rule in fields_of(snapshot.game.rules_type) if rule.is_for_play)
    as_played = {key: old[key] for key in of_play if rules.get(key) != old[key]}
    _check_shape(snapshot, snapshot.game.load_stage_rules(rules, own))
    after = under_rules(snapshot, rules, [*({**as_played, **over.overrides} for over in snapshot.stages[:-1]), own])
    _check_schedule(snapshot, after)
    return after


def _of_event(snapshot: Snapshot, overrides: Overrides) -> tuple[Overrides, Overrides]:
    """Return what a change to the event's rules sets for the event, and what among the running stage's own."""
    game, stage, as_read = snapshot.game, snapshot.stage, write_fields(snapshot.rules)
    if not stage.seeded:
        overrides = _suited_to_format(snapshot, overrides)
    elif "format" in overrides:
        if overrides["format"] != as_read["format"]:
            raise _format_is_fixed()
        # With the first stage's format, these are the event's rules sent back as they were read. Only edits count.
        overrides = {key: value for key, value in overrides.items() if key not in as_read or value != as_read[key]}
    in_force = game.load_rules(rules_in_force(snapshot))
    chosen = game.read_rules(overrides, in_force)
    if game.under(chosen).sides != game.sides:
        _check_sides_may_change(snapshot)
    written = write_fields(chosen)
    given = {key: written[key] for key in overrides}
    implied = {key: written[key] for key in in_force.implied_by(overrides) if key in stage.overrides and key in written}
    stage_only = {*SHAPE, *game.load_rules(as_read | given).unsuited_styles()} if stage.seeded else ()
    return (
        {key: value for key, value in given.items() if key not in stage_only},
        implied | {key: value for key, value in given.items() if key in stage_only or key in stage.overrides},
    )


def _of_stage(snapshot: Snapshot, overrides: Overrides, number: int) -> tuple[Overrides, Overrides]:
    """Return the same for a change to a stage's own rules."""
    game, in_force = snapshot.game, rules_in_force(snapshot)
    if snapshot.stage_numbered(number) is not snapshot.stage:
        raise InvalidState(_("Stage %(stage)s is over, so its rules stay as they were played."), stage=number)
    overrides = _suited_to_format(snapshot, overrides)
    standing = game.load_rules(in_force)
    written = write_fields(game.read_stage_rules(standing, overrides))
    keys = (*overrides, *standing.implied_by(overrides))
    given = {key: written[key] for key in keys if written[key] != in_force[key]}
    for_event = {key: value for key, value in given.items() if number == 1 and key in SHAPE}
    return for_event, {key: value for key, value in given.items() if key not in for_event}


def _suited_to_format(snapshot: Snapshot, overrides: Overrides) -> Overrides:
    """A change of format brings the tie-breaks that suit it, and takes back those that the last one brought."""
    game, stage = snapshot.game, snapshot.stage
    if overrides.get("format", stage.format.key) == stage.format.key or "tiebreaks" in overrides:
        return overrides
    usual = snapshot.rules if stage.seeded else game.read_rules(find_preset(snapshot.event.preset)[1].rules)
    base = usual if stage.rules.tiebreaks == stage.format.suit_tiebreaks(usual.tiebreaks) else stage.rules
    taken_back = {} if base.tiebreaks == stage.rules.tiebreaks else {"tiebreaks": list(base.tiebreaks)}
    return {**taken_back, **game.suited_to_format(overrides, base)}


def _check_shape(snapshot: Snapshot, rules: Rules) -> None:
    """Refuse rules for the running stage that its teams or its paired rounds do not fit."""
    stage, chosen, sides = snapshot.stage, FORMATS[rules.format], snapshot.game.sides
    paired = len(snapshot.rounds_of(stage)) + bool(snapshot.draft)
    if paired and chosen is not stage.format:
        raise _format_is_fixed()
    if rules.rounds < paired and not chosen.scheduled:
        raise BadInput(_("%(paired)s rounds are paired already."), paired=paired, field="rounds")
    _check_entries_fit(snapshot, rules)
    if stage.seeded and snapshot.game.under(rules).slip != snapshot.game.slip:
        raise InvalidState(_("What a slip records cannot change once a stage is over."))
    if stage.lines and not chosen.takes_lines(rules, sides):
        raise InvalidState(_("This stage's bracket was laid out by hand. Take the stage back, and start it afresh."))
    if stage.seeded and chosen.scheduled and rules.rounds != stage.rules.rounds:
        text = _("Stage %(stage)s takes as many rounds as its “format” needs, so “rounds” cannot be chosen.")
        raise BadInput(text, stage=stage.number, field="rounds")
    if stage.seeded and (chosen is not stage.format or rules.rounds != stage.rules.rounds):
        for teams in stage.groups.values():
            check_size(len(teams), rules, sides)


def _check_entries_fit(snapshot: Snapshot, rules: Rules) -> None:
    if snapshot.teams and snapshot.game.team_size(rules) != snapshot.side_size:
        raise InvalidState(_("The number of players to a side cannot change once anybody is entered."))
    sizes = snapshot.game.entry_sizes(rules)
    if unfit := [team.number for team in snapshot.teams.values() if len(team.players) not in sizes]:
        text = _("These rules need from %(least)s to %(most)s players in an entry, which number %(teams)s lacks.")
        raise InvalidState(text, least=sizes[0], most=sizes[-1], teams=unfit[:10], field="boards")
    if (snapshot.rounds or snapshot.draft) and rules.tables_per_match != snapshot.rules.tables_per_match:
        raise InvalidState(_("The tables in a match cannot change once a round is paired."), field="boards")


def _check_sides_may_change(snapshot: Snapshot) -> None:
    """Refuse once anything rests on their number. Even a revoked penalty names a figure that the game may lose."""
    if snapshot.rounds or snapshot.draft:
        text = _("The number of sides cannot change once a round is paired. Take the rounds back first.")
        raise InvalidState(text, field="sides")
    penalties = snapshot.event.rulings.filter(kind=RulingKind.PENALTY).values_list("values", flat=True)
    if any(set(amounts) != {POINTS} for amounts in penalties):
        text = _("The number of sides cannot change after a penalty in scores. Copy the event, and change the copy.")
        raise InvalidState(text, field="sides")


def _check_schedule(before: Snapshot, after: Snapshot) -> None:
    def published(snapshot: Snapshot) -> list[object]:
        brackets = snapshot.brackets_of(snapshot.stage).values()
        return [[match.sources for match in matches] for one in brackets for matches in one.rounds[: one.published]]

    if published(before) != published(after):
        raise InvalidState(_("That would change the tables of a published round. Take the round back first."))
    if after.stage.seeded:
        check_length(after.planned_rounds)


def _format_is_fixed() -> InvalidState:
    text = _("The format cannot change once a round is paired. Take the rounds back first.")
    return InvalidState(text, field="format")


def change_rules(
    event: Event,
    actor: Actor,
    overrides: Overrides,
    reason: str = "",
    *,
    stage: int | None = None,
    merged_with: Overrides | None = None,
) -> None:
    """Replace these keys of the rules. `merged_with` are the rules from which a form took the parts not edited."""
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        in_force = rules_in_force(snapshot)
        if merged_with and any(merged_with.get(key) != in_force.get(key) for key in overrides):
            raise InvalidState(_("Somebody else changed that rule a moment ago, so nothing was saved. Save again."))
        override_rules(change, snapshot, overrides, stage)


def override_rules(change: Change, snapshot: Snapshot, overrides: Overrides, stage: int | None = None) -> Snapshot:
    """Store the changed rules, and return the event as it stands under them."""
    after = plan_rules(snapshot, overrides, stage)
    old, new = differing_rules(snapshot, after)
    if not new:
        return snapshot
    if has_begun(snapshot, stage) and list(new) != ["rounds"]:
        change.need_reason(_("Play has begun, so a change to the rules needs a reason."))
    _store(change, snapshot, after)
    if stage:
        change.log(Action.CHANGE_STAGE_RULES, stage=stage, before={"rules": old}, after={"rules": new})
    else:
        change.log(Action.CHANGE_RULES, before={"rules": old}, after={"rules": new})
    return after


def has_begun(snapshot: Snapshot, stage: int | None) -> bool:
    """Whether a round has been published in this stage, or with none in the event."""
    return any(stage in (None, played.stage) for played in snapshot.rounds)


def _store(change: Change, before: Snapshot, after: Snapshot) -> None:
    change.update_event(rules=write_fields(after.rules))
    for was, stage in zip(before.stages, after.stages, strict=True):
        if stage.overrides != was.overrides:
            Stage.objects.filter(pk=stage.id).update(rules=stage.overrides)


def add_round(event: Event, actor: Actor, number: int, reason: str = "") -> None:
    """Plan one more round at the end of a Swiss. Naming its number keeps a double click from adding two."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        stage = snapshot.stage
        if stage.format.scheduled:
            raise InvalidState(_("Only a Swiss can be given another round. Start a new stage instead."))
        if number != snapshot.planned_rounds + 1:
            raise InvalidState(_("%(rounds)s rounds are planned already."), rounds=snapshot.planned_rounds)
        check_length(number)
        _store(change, snapshot, plan_rules(snapshot, {"rounds": stage.rules.rounds + 1}))
        change.log(Action.ADD_ROUND, round=number)


def check_length(rounds: int) -> None:
    if rounds > MAX_ROUNDS:
        raise BadInput(
            _("That takes %(rounds)s rounds in all, and an event can have at most %(limit)s."),
            rounds=rounds,
            limit=MAX_ROUNDS,
        )
