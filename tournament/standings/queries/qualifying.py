"""Who would go through to a next stage."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.stages import Take
from scoring.standings import Row
from scoring.standings.ranking import Merit
from tournament.core.fingerprints import fingerprint
from tournament.models import RulingKind
from tournament.standings.queries.stage_ranking import StageRanking, ranking_of
from tournament.standings.queries.standings import passed_over
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class TieOnTheLine:
    """Teams that are level, of which some go through and some do not. In a knock-out, they share a place."""

    group: str
    """Empty too for teams of different groups."""
    through: Sequence[Row]
    out: Sequence[Row]


@dataclass(frozen=True)
class Qualifiers:
    seeds: Sequence[int]
    ties: Sequence[TieOnTheLine]

    @property
    def fingerprint(self) -> str:
        """Names this seeding, so that a stage starts only with the teams that its preview showed."""
        return fingerprint(list(self.seeds))


class _Candidate(NamedTuple):
    tier: int
    """Its place in its group, among those that may go through. All have one tier if groups count for nothing."""
    figures: Merit
    place: int
    group: str
    row: Row


def qualifiers(snapshot: Snapshot, teams: int, take: Take = Take.BY_GROUP, after: int | None = None) -> Qualifiers:
    """Return the top teams of the stage being played, best first. Teams that left or are passed over make way."""
    ranking = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds) if after is None else after)
    eligible = set(snapshot.active) - passed_over(snapshot, RulingKind.NO_PLACE)
    groups = _contenders(snapshot.stage, ranking, eligible)
    candidates = _in_order(ranking, groups, take)
    if teams > len(candidates):
        text = _(
            "At most %(most)s teams can go through.", pgettext("singles", "At most %(most)s players can go through.")
        )
        raise BadInput(text, most=len(candidates), field="teams")
    seeds = [candidate.row.team for candidate in candidates[:teams]]
    ties = [*_ties_in_groups(ranking, groups, set(seeds)), *_tie_across_groups(candidates, teams)]
    return Qualifiers(seeds, ties)


def wrong_qualifiers(snapshot: Snapshot, stage: StageInfo) -> Message | None:
    """Say who should have gone through from a closed stage in place of whom, now that its results are corrected."""
    last = snapshot.rounds_of(stage)[-1].number
    return snapshot.cache_after_round(last).latest(
        "wrong qualifiers", snapshot.gone, lambda: _wrong_qualifiers(snapshot, stage)
    )


def ranking_by_results(snapshot: Snapshot, stage: StageInfo) -> StageRanking:
    """Rank a closed stage as it would stand now, had its ranks not been fixed."""
    return snapshot.cache.get(
        ("ranking by results", stage.number),
        lambda: ranking_of(snapshot.supposing(), replace(stage, ranking=None), len(snapshot.rounds)),
    )


def _wrong_qualifiers(snapshot: Snapshot, stage: StageInfo) -> Message | None:
    ranking, fixed = ranking_by_results(snapshot, stage), stage.ranking or {}
    entrants = fixed.keys() & set(snapshot.stages[stage.number].entrants)
    lowest = {stage.group_of[team]: fixed[team].rank for team in sorted(entrants, key=lambda team: fixed[team].rank)}
    # A team that ranked above one that went through had made way for it, and results have no bearing on that.
    missed = {team for team in fixed if fixed[team].rank >= lowest.get(stage.group_of[team], 0)}
    missed -= {team for team in fixed if fixed[team].disqualified}
    missed -= snapshot.gone | passed_over(snapshot, RulingKind.NO_PLACE)
    through = entrants - ranking.demoted.keys()
    groups = _contenders(stage, ranking, through | missed)
    # A stage does not keep the way in which its teams were taken, so it is the one that fits them best.
    ways = ({one.row.team for one in _in_order(ranking, groups, take)[: len(through)]} for take in Take)
    due = min(ways, key=lambda teams: len(teams - through))
    if due == through:
        return None
    text = _("By the results, no. %(due)s should have gone through to stage %(stage)s, and not no. %(seated)s.")
    return Message(text, stage=stage.number + 1, due=sorted(due - through), seated=sorted(through - due))


def _contenders(stage: StageInfo, ranking: StageRanking, eligible: set[int]) -> dict[str, list[Row]]:
    contests = {"": ranking.rows} if stage.has_sections else ranking.contests
    return {name: [row for row in rows if row.team in eligible] for name, rows in contests.items()}


def _in_order(ranking: StageRanking, groups: Mapping[str, list[Row]], take: Take) -> list[_Candidate]:
    place = {row.team: index for index, row in enumerate(ranking.rows)}
    return sorted(
        _Candidate(
            0 if take is Take.OVERALL else index,
            ranking.figures[row.team] if len(groups) > 1 else (),
            place[row.team],
            name,
            row,
        )
        for name, rows in groups.items()
        for index, row in enumerate(rows)
    )


def _ties_in_groups(ranking: StageRanking, groups: Mapping[str, list[Row]], seeds: set[int]) -> Iterator[TieOnTheLine]:
    for name, rows in groups.items():
        through = [row for row in rows if row.team in seeds]
        level = ranking.level(through[-1]) if through else None
        out = [row for row in rows if level and row.team not in seeds and ranking.level(row) == level]
        if out and (ranking.out_together is None or out[0].rank == through[-1].rank):
            yield TieOnTheLine(name, [row for row in through if ranking.level(row) == level], out)


def _tie_across_groups(candidates: Sequence[_Candidate], teams: int) -> Iterator[TieOnTheLine]:
    """The last place goes to one of several groups' teams that are level."""
    last = candidates[teams - 1]
    level = [
        (at, one) for at, one in enumerate(candidates) if (one.tier, one.figures[:2]) == (last.tier, last.figures[:2])
    ]
    if last.figures and (out := [one.row for at, one in level if at >= teams and one.group != last.group]):
        yield TieOnTheLine("", [one.row for at, one in level if at < teams], out)
