"""An event as it would be under other rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scoring.fields import fields_of, flaws_in, write_fields
from scoring.messages import BadInput, Message, raise_first_new
from scoring.messages import gettext_noop as _
from scoring.verdicts import Verdict
from tournament.core.refusals import InvalidState
from tournament.previews.queries.differences import Move, PrizeChange, moves, prize_changes, unit_moves
from tournament.state.judging import Judge
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class RuleChange:
    """What a change of rules does. `old` and `new` hold only the keys that differ."""

    old: Mapping[str, Any]
    new: Mapping[str, Any]
    moves: list[Move]
    prizes: list[PrizeChange]
    units_move: bool
    kept: list[TableInfo]
    """The tables that it would rescore if their hands were known."""
    warnings: list[Message]


def rules_in_force(snapshot: Snapshot) -> dict[str, Any]:
    """The event's rules as JSON, with the running stage's own in their place."""
    return {**write_fields(snapshot.rules), **snapshot.stage.overrides}


def differing_rules(before: Snapshot, after: Snapshot) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keys that differ for the event or for its running stage, as they were and as they would be."""
    views = (write_fields(before.rules), write_fields(after.rules)), (rules_in_force(before), rules_in_force(after))
    changed = {key: (old[key], new[key]) for old, new in views for key in new if key in old and new[key] != old[key]}
    return {key: old for key, (old, _new) in changed.items()}, {key: new for key, (_old, new) in changed.items()}


def rule_change(before: Snapshot, after: Snapshot) -> RuleChange:
    old, new = differing_rules(before, after)
    tables = zip(_running_tables(before), _running_tables(after), strict=True)
    entered = [(table, table.verdict, judged.verdict) for table, judged in tables if table.verdict and judged.verdict]
    rescores = any(rule.scores_hands and rule.key in new for rule in fields_of(before.game.rules_type))
    slip = before.game.slip.key
    kept = [table for table, was, _now in entered if rescores and any(slip in one.sheet for one in was.games or [was])]
    idle = [table for table, was, now in entered if _idle_deciders(now) > _idle_deciders(was)]
    warnings = []
    if kept:
        text = _(
            "Only tables entered hand by hand are scored again. These were entered as totals, which stay as they are: "
            "%(tables)s. Correct any that the new rule alters."
        )
        warnings.append(Message(text, tables=list(map(_named, kept))))
    if idle:
        text = _("The extra hand or other decider no longer counts at %(tables)s, so the result without it stands.")
        warnings.append(Message(text, tables=list(map(_named, idle))))
    return RuleChange(
        old, new, moves(before, after), prize_changes(before, after), bool(unit_moves(before, after)), kept, warnings
    )


def under_rules(snapshot: Snapshot, rules: Mapping[str, Any], overrides: Sequence[Mapping[str, Any]]) -> Snapshot:
    """Every stored result judged afresh, under the event's `rules` and each stage's `overrides`.

    If some cannot stand, the refusal names their tables.
    """
    game = snapshot.game.under(snapshot.game.load_rules(rules))
    stages = tuple(
        replace(stage, overrides=own, rules=game.load_stage_rules(rules, own))
        for stage, own in zip(snapshot.stages, overrides, strict=True)
    )
    for stage, before in zip(stages, snapshot.stages, strict=True):
        raise_first_new(flaws_in(stage.rules), flaws_in(before.rules))
    rounds, unfit, causes = [], [], []
    for played in snapshot.rounds:
        judge, tables = Judge(game, stages[played.stage - 1].rules), []
        for table in played.tables:
            try:
                tables.append(judge.judged_again(table, Judge(game, played.rules)))
            except BadInput as refusal:
                unfit.append(_named(table))
                causes.append(refusal.message)
        rounds.append(replace(played, tables=tuple(tables), rules=judge.rules, bye_by_rule=judge.bye))
    if unfit:
        raise InvalidState(
            _(
                "The results of %(tables)s do not fit these rules. %(cause)s Void those results, change the rules, and "
                "then enter them again."
            ),
            tables=unfit,
            cause=causes[0],
        )
    return snapshot.supposing(game=game, rules=game.load_rules(rules), stages=stages, rounds=tuple(rounds))


def _idle_deciders(verdict: Verdict) -> int:
    return sum(one.has_idle_decider for one in (verdict, *verdict.games))


def _running_tables(snapshot: Snapshot) -> list[TableInfo]:
    return [table for played in snapshot.rounds_of(snapshot.stage) for table in played.tables]


def _named(table: TableInfo) -> Message:
    return Message(_("round %(round)s table %(table)s"), round=table.round, table=table.number)
