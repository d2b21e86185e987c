"""What the stage being played leads to: who goes through as things stand, and the bracket that waits for them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from scoring.day_plans import StageOutlook
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.planned_brackets import PlannedBrackets, planned_brackets
from scoring.stages import StageRequest, Take
from scoring.standings import Row
from tournament.models import RulingKind
from tournament.standings.queries.qualifying import qualifiers
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.standings.queries.standings import Standings, passed_over
from tournament.state.records import StageInfo
from tournament.state.round_names import group_name
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Qualification:
    through: Mapping[int, Message] = field(default_factory=dict)
    """The teams that go on, each with the words that say so."""
    line_under: Mapping[str | None, int] = field(default_factory=dict)
    """The last of them in each group's list, and under None in the whole stage's, where one line can part them."""


def qualification_in(snapshot: Snapshot, standings: Standings) -> Qualification:
    """Say who went through from the end of a closed stage, or who would from the one being played."""
    stage, after = standings.latest_stage, standings.rounds[-1].number if standings.rounds else 0
    if not after or standings.rounds[-1].stage != stage.number:
        return Qualification()
    if stage is not snapshot.stage:
        return snapshot.cache_after_round(after).latest(
            "went through", snapshot.gone, lambda: _as_settled(snapshot, stage, after)
        )
    if (request := _planned(snapshot)) is None or stage.format.eliminates:
        return Qualification()
    version = (request.teams, request.take, snapshot.gone)
    return snapshot.cache_after_round(after).latest(
        "going through", version, lambda: _as_it_stands(snapshot, request, after)
    )


def planned_stage(snapshot: Snapshot) -> tuple[StageInfo, PlannedBrackets] | None:
    """Return the next stage, with no entrants, if one with brackets is planned and can work."""

    def lay_out() -> tuple[StageInfo, PlannedBrackets] | None:
        game, stage = snapshot.game, snapshot.stage
        if (request := _planned(snapshot)) is None or not (snapshot.rounds or snapshot.event.drawn_at):
            return None
        sizes = {name: size for name, teams in stage.groups.items() if (size := len(set(teams) - snapshot.gone))}
        if stage.number == 1 and len(sizes) < snapshot.plan.groups and not (snapshot.rounds or stage.group_names):
            return None  # The groups that its slots would name are still to be dealt.
        before = StageOutlook(stage.number, stage.rules, sizes, game.sides, stage.has_sections)
        try:
            rules = game.read_stage_rules(snapshot.rules, game.suited_to_format(request.rules, snapshot.rules))
            brackets = planned_brackets(before, request, rules, group_name)
        except BadInput:
            return None  # The console says why.
        return brackets and (StageInfo(0, stage.number + 1, request.rules, rules, (), {}, False), brackets)

    return snapshot.cache_ignoring_results.get("planned stage", lay_out)


def _planned(snapshot: Snapshot) -> StageRequest | None:
    return None if snapshot.finished else next(iter(snapshot.plan.after(snapshot.stage.number)), None)


def _as_settled(snapshot: Snapshot, stage: StageInfo, after: int) -> Qualification:
    if after != snapshot.rounds_of(stage)[-1].number:
        return Qualification()
    through = dict.fromkeys(snapshot.stages[stage.number].entrants, Message(_("Qualified")))
    return _with_lines(snapshot, stage, after, through)


def _as_it_stands(snapshot: Snapshot, request: StageRequest, after: int) -> Qualification:
    stage = snapshot.stage
    if not any(played.complete for played in snapshot.rounds_of(stage) if played.number <= after):
        return Qualification()
    try:
        seeds = qualifiers(snapshot, request.teams, request.take, after).seeds
    except BadInput:
        return Qualification()  # Too few are left for the plan, which the console says.
    by_place = request.take is Take.BY_GROUP and not stage.has_sections
    groups = Counter(stage.group_of[team] for team in set(stage.entrants) - _passed_over(snapshot))
    sent: Counter[str] = Counter()
    through = {}
    for team in seeds:
        sent[stage.group_of[team]] += 1
        place = sent[stage.group_of[team]]
        next_placed = by_place and sum(min(size, place) for size in groups.values()) > len(seeds)
        text = _("Qualifying as a best no. %(rank)s") if next_placed else _("In a qualifying place")
        through[team] = Message(text, rank=place)
    return _with_lines(snapshot, stage, after, through)


def _with_lines(snapshot: Snapshot, stage: StageInfo, after: int, through: Mapping[int, Message]) -> Qualification:
    ranking, skipped = ranking_of(snapshot, stage, after), _passed_over(snapshot)
    lists: dict[str | None, Sequence[Row]] = {None: ranking.rows}
    lists.update(ranking.groups.items())
    lasts = {group: _last_above_the_line(rows, through, skipped) for group, rows in lists.items()}
    return Qualification(through, {group: team for group, team in lasts.items() if team})


def _last_above_the_line(rows: Sequence[Row], through: Collection[int], skipped: Collection[int]) -> int | None:
    """None if a team that misses out on merit ranks above one that goes through, or nobody is below."""
    count = max((place for place, row in enumerate(rows, start=1) if row.team in through), default=0)
    parted = all(row.team in through or row.team in skipped for row in rows[:count])
    return rows[count - 1].team if parted and 0 < count < len(rows) else None


def _passed_over(snapshot: Snapshot) -> frozenset[int]:
    return snapshot.gone | passed_over(snapshot, RulingKind.NO_PLACE)
