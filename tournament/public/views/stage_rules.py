"""What the rules page says of each stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scoring.fields import write_fields
from scoring.formats import FORMATS
from scoring.messages import Message
from tournament.plans.queries import outlook_of
from tournament.standings.queries.captions import how_a_bracket_ranks, how_ranked
from tournament.state.records import StageInfo
from tournament.state.rule_text import worded_settings
from tournament.state.snapshot import Snapshot

_TOLD_IN_SENTENCES = {"format", "minutes", "best_of", *(key for one in FORMATS.values() for key in one.own_rules)}


@dataclass(frozen=True)
class StagePlan:
    stage: StageInfo
    groups: list[str]
    last_round: int
    own_rules: list[tuple[str, str]]
    """The rules in which it differs from the rest of the page."""
    format_rules: Sequence[Message]
    ranking: str


def stage_rules_context(snapshot: Snapshot) -> dict[str, Any]:
    # A knock-out forbids draws, which holds for the whole event only if that is its one stage.
    rules = snapshot.rules if snapshot.stage.seeded else snapshot.stage.rules
    plans = [_plan(snapshot, stage, write_fields(rules)) for stage in snapshot.stages]
    tiebreaks = snapshot.game.tiebreaks_of(rules)
    return {
        "rules": rules,
        "tiebreaks": tiebreaks,
        "how_ranked": how_ranked(snapshot.game.ranks_by(rules), tiebreaks),
        "stages": plans,
        "planned": () if snapshot.finished else outlook_of(snapshot, snapshot.plan).stages[len(plans) :],
        "byes_score": not all(stage.format.scheduled for stage in snapshot.stages),
        "prizes_by_group": bool(plans[-1].groups) and not snapshot.stage.has_sections,
    }


def _plan(snapshot: Snapshot, stage: StageInfo, general: Mapping[str, Any]) -> StagePlan:
    groups = snapshot.groups_in_play(stage)
    played = sum(one.stage <= stage.number for one in snapshot.rounds)
    written = write_fields(stage.rules)
    own = {key: written[key] for key in stage.overrides.keys() - _TOLD_IN_SENTENCES if written[key] != general[key]}
    return StagePlan(
        stage,
        [name for name in groups if name] if len(groups) > 1 else [],
        snapshot.planned_rounds if stage is snapshot.stage else played,
        worded_settings(snapshot.game, own),
        stage.format.describe(max(groups.values(), key=lambda group: len(group.seeds))),
        how_a_bracket_ranks(stage) if stage.format.eliminates else "",
    )
