"""An event as it would be under other rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scoring.fields import flaws_in, write_fields
from scoring.messages import BadInput, Message, raise_first_new
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.previews.queries.differences import Move, PrizeChange, moves, prize_changes, unit_moves
from tournament.state.judging import Judge
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class RuleChange:
    """What a change of rules does. `old` and `new` hold only the keys that differ."""

    old: Mapping[str, Any]
    new: Mapping[str, Any]
    moves: list[Move]
    prizes: list[PrizeChange]
    units_move: bool


def differing_rules(before: Snapshot, after: Snapshot) -> tuple[dict[str, Any], dict[str, Any]]:
    old, new = write_fields(before.rules), write_fields(after.rules)
    changed = [key for key in new if new[key] != old[key]]
    return {key: old[key] for key in changed}, {key: new[key] for key in changed}


def rule_change(before: Snapshot, after: Snapshot) -> RuleChange:
    return RuleChange(
        *differing_rules(before, after),
        moves=moves(before, after),
        prizes=prize_changes(before, after),
        units_move=bool(unit_moves(before, after)),
    )


def under_rules(snapshot: Snapshot, rules: Mapping[str, Any]) -> Snapshot:
    """Every stored result judged afresh. If some cannot stand, the refusal names their tables."""
    game = snapshot.game
    stages = tuple(replace(stage, rules=game.load_stage_rules(rules, stage.overrides)) for stage in snapshot.stages)
    for stage, before in zip(stages, snapshot.stages, strict=True):
        raise_first_new(flaws_in(stage.rules), flaws_in(before.rules))
    rounds, unfit, causes = [], [], []
    for played in snapshot.rounds:
        judge, tables = Judge(game, stages[played.stage - 1].rules), []
        for table in played.tables:
            try:
                tables.append(judge.judged_again(table, Judge(game, played.rules)))
            except BadInput as refusal:
                unfit.append(Message(_("round %(round)s table %(table)s"), round=played.number, table=table.number))
                causes.append(refusal.message)
        rounds.append(replace(played, tables=tuple(tables), rules=judge.rules, bye_earns=judge.bye))
    if unfit:
        raise InvalidState(
            _("The results of %(tables)s do not fit these rules. Correct or void them first. %(cause)s"),
            tables=unfit,
            cause=causes[0],
        )
    return snapshot.supposing(rules=game.load_rules(rules), stages=stages, rounds=tuple(rounds))
