"""Who would go through to a next stage."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.stages import Take
from scoring.standings import Row
from scoring.standings.ranking import Merit
from tournament.core.fingerprints import fingerprint
from tournament.models import RulingKind
from tournament.standings.queries.stage_ranking import StageRanking, ranking_of
from tournament.standings.queries.standings import passed_over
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
    contests = {"": ranking.rows} if snapshot.stage.has_sections else ranking.contests
    groups = {name: [row for row in rows if row.team in eligible] for name, rows in contests.items()}
    place = {row.team: index for index, row in enumerate(ranking.rows)}
    compared = len(groups) > 1
    candidates = sorted(
        _Candidate(
            0 if take is Take.OVERALL else index,
            ranking.figures[row.team] if compared else (),
            place[row.team],
            name,
            row,
        )
        for name, rows in groups.items()
        for index, row in enumerate(rows)
    )
    if teams > len(candidates):
        text = _(
            "At most %(most)s teams can go through.", pgettext("singles", "At most %(most)s players can go through.")
        )
        raise BadInput(text, most=len(candidates), field="teams")
    seeds = [candidate.row.team for candidate in candidates[:teams]]
    ties = [*_ties_in_groups(ranking, groups, set(seeds)), *_tie_across_groups(candidates, teams)]
    return Qualifiers(seeds, ties)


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
