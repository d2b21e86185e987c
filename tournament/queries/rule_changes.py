"""An event as it would be under other rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.queries.loading import Judge
from tournament.queries.snapshot import Snapshot
from tournament.refusals import WrongMoment


def under_rules(snapshot: Snapshot, rules: Mapping[str, Any]) -> Snapshot:
    """Every stored result judged afresh. If some cannot stand, the refusal names their tables."""
    game = snapshot.game
    stages = tuple(replace(stage, rules=game.read_stage_rules(rules, stage.overrides)) for stage in snapshot.stages)
    rounds, unfit, causes = [], [], []
    for played in snapshot.rounds:
        judge, tables = Judge(game, stages[played.stage - 1].rules), []
        for table in played.tables:
            try:
                tables.append(judge.with_result(table, table.revision, table.verdict.sheet if table.verdict else None))
            except BadInput as refusal:
                unfit.append(Message(_("round %(round)s table %(table)s"), round=played.number, table=table.number))
                causes.append(refusal.message)
        rounds.append(replace(played, tables=tuple(tables), rules=judge.rules, bye_earns=judge.bye))
    if unfit:
        raise WrongMoment(
            _("The results of %(tables)s do not fit these rules. Correct or void them first. %(cause)s"),
            tables=unfit,
            cause=causes[0],
        )
    return snapshot.supposing(rules=game.read_rules(rules), stages=stages, rounds=tuple(rounds))
