"""A stage's cross tables or the parts of its bracket, each with a title and the size of a slide or a sheet."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.core.words import translate
from tournament.standings.queries.bracket_parts import BracketPart, bracket_parts
from tournament.standings.queries.cross_tables import CrossTable, cross_table
from tournament.state.records import StageInfo
from tournament.state.round_names import group_name
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Chart:
    title: str
    cross: CrossTable | None = None
    part: BracketPart | None = None


def charts_of(snapshot: Snapshot, stage: StageInfo) -> list[Chart]:
    """A Swiss has none."""
    if stage.format.eliminates:
        parts = bracket_parts(snapshot, stage)
        return [
            Chart(_title(one.group, _("Bracket"), translate(one.title) if one.title else ""), part=one) for one in parts
        ]
    if stage.format.scheduled:
        tables = (cross_table(snapshot, stage, group) for group in stage.groups)
        return [Chart(_title(cross.group, _("Cross table")), cross) for cross in tables if cross.rows]
    return []


def _title(group: str, *words: str) -> str:
    return " · ".join(filter(None, [group and translate(group_name(group)), *words]))
