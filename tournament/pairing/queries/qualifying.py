"""Who would go through to a next stage."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.standings import Row
from tournament.core.fingerprints import fingerprint
from tournament.models import RulingKind
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.standings.queries.standings import passed_over
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class TieOnTheLine:
    """Teams that are level on points, of which some go through and some do not. In a knock-out, they share a place."""

    group: str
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


def qualifiers(snapshot: Snapshot, teams: int) -> Qualifiers:
    """The top teams of the stage being played, equally from each group. Teams that left or are passed over make way."""
    ranking = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds))
    eligible = set(snapshot.active) - passed_over(snapshot, RulingKind.NO_PLACE)
    groups = {
        name: left for name, rows in ranking.contests.items() if (left := [r for r in rows if r.team in eligible])
    }
    if teams < snapshot.game.sides or not groups:
        raise BadInput(
            _(
                "A stage needs at least %(sides)s teams that are playing.",
                pgettext("singles", "A stage needs at least %(sides)s players."),
            ),
            sides=snapshot.game.sides,
            field="teams",
        )
    each, spare = divmod(teams, len(groups))
    if spare:
        raise BadInput(
            _("%(teams)s places cannot be shared equally among %(groups)s groups."),
            teams=teams,
            groups=len(groups),
            field="teams",
        )
    if each > (smallest := min(map(len, groups.values()))):
        raise BadInput(
            _(
                "At most %(most)s teams can go through.",
                pgettext("singles", "At most %(most)s players can go through."),
            ),
            most=smallest * len(groups),
            field="teams",
        )

    place = {row.team: index for index, row in enumerate(ranking.rows)}
    ties = []
    for name, rows in groups.items():
        level = ranking.level(rows[each - 1])
        out = [row for row in rows[each:] if level and ranking.level(row) == level]
        if out and (not snapshot.stage.format.eliminates or out[0].rank == rows[each - 1].rank):
            ties.append(TieOnTheLine(name, [row for row in rows[:each] if ranking.level(row) == level], out))
    through = [(index, place[row.team], row.team) for rows in groups.values() for index, row in enumerate(rows[:each])]
    return Qualifiers([team for *_merit, team in sorted(through)], ties)
