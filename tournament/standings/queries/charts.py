"""A stage's cross tables or the parts of its bracket, each with a title and the size of a slide or a sheet."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.core.words import translate
from tournament.standings.queries.bracket_parts import BracketPart, bracket_parts
from tournament.standings.queries.cross_tables import CrossTable, cross_table
from tournament.standings.queries.next_stage import planned_stage
from tournament.state.records import StageInfo
from tournament.state.round_names import group_name
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Chart:
    title: str
    cross: CrossTable | None = None
    part: BracketPart | None = None


def charted_stages(snapshot: Snapshot) -> list[StageInfo]:
    """Return the stages that have a chart by now, and then the next if a bracket is planned for it."""
    begun = [
        stage
        for stage in snapshot.stages
        if stage.format.scheduled and (snapshot.rounds_of(stage) or (stage.seeded and stage.format.eliminates))
    ]
    return [*begun, planned[0]] if (planned := planned_stage(snapshot)) else begun


def charts_of(snapshot: Snapshot, stage: StageInfo) -> list[Chart]:
    """A Swiss has none."""
    name = _("Planned bracket") if stage.number > len(snapshot.stages) else translate(stage.format.chart_name)
    if stage.format.eliminates:
        parts = bracket_parts(snapshot, stage)
        return [Chart(_title(one.group, name, *map(translate, one.title)), part=one) for one in parts]
    if stage.format.scheduled:
        tables = (cross_table(snapshot, stage, group) for group in stage.groups)
        return [Chart(_title(cross.group, name), cross) for cross in tables if cross.rows]
    return []


def _title(group: str, *words: str) -> str:
    return " · ".join(filter(None, [group and translate(group_name(group)), *words]))
