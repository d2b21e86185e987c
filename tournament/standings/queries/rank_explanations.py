"""Answers "why are we behind them?", by asking what the standings asked, in the same order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.points import from_quarters
from scoring.standings import POINTS, Record, Row
from scoring.standings.comparison import Circumstances, ahead_because, compare, disqualification
from scoring.standings.ranking import all_have_met
from tournament.models import RulingKind, Status
from tournament.standings.queries.ruling_text import terms
from tournament.standings.queries.stage_ranking import StageRanking, counted_rulings, ranking_of, records_of
from tournament.standings.queries.standings import Standings
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class _Basis:
    """How a stage ranks by its results, whether or not its ranking has been fixed."""

    stage: StageInfo
    after: int
    ranking: StageRanking
    records: dict[int, Record]
    ranks: dict[int, int]
    in_group: dict[int, tuple[str, int]]

    @cached_property
    def level_with(self) -> dict[int, dict[int, Row]]:
        """For each team, the rows in its group that only tie-breaks or a ruling set apart from its own."""
        levels: dict[object, dict[int, Row]] = {}
        for group, rows in self.ranking.groups.items():
            for row in rows:
                levels.setdefault((group, row.points, self.records[row.team].disqualified), {})[row.team] = row
        return {team: level for level in levels.values() for team in level}


def neighbour_of(standings: Standings, team: int) -> int | None:
    """The team listed just above, or for the leader the one just below: of its own group, where it has one."""
    rows, index, group = standings.rows, standings.index_of[team], standings.group_of(team)

    def nearest_first() -> Iterator[int]:
        return (rows[other].team for other in chain(reversed(range(index)), range(index + 1, len(rows))))

    own = (one for one in nearest_first() if one in standings.rank_in_group and standings.group_of(one) == group)
    return next(chain(own if team in standings.rank_in_group else (), nearest_first()), None)


def why_ranked(snapshot: Snapshot, standings: Standings, team: int, other: int) -> Message:
    ahead, behind = sorted((standings.by_team[team], standings.by_team[other]), key=lambda row: row.rank)
    stage, left_in = standings.stage_of[ahead.team], standings.stage_of[behind.team]
    if _ranks_last_by_disqualification(snapshot, standings, ahead, behind):
        return ahead_because(ahead, behind, disqualification(behind.team))
    if stage.number != left_in.number:
        text = _(
            "it went through to stage %(stage)s, and team %(team)s went out in stage %(earlier)s.",
            pgettext(
                "singles", "they went through to stage %(stage)s, and player %(team)s went out in stage %(earlier)s."
            ),
        )
        return ahead_because(ahead, behind, Message(text, stage=stage.number, team=behind.team, earlier=left_in.number))

    basis = _basis(snapshot, stage, standings.rounds[-1].number if standings.rounds else 0)
    lead = basis.ranks[behind.team] - basis.ranks[ahead.team]
    changed_status = basis.records[ahead.team].disqualified != basis.records[behind.team].disqualified
    reordered = lead < 0 or (lead == 0) != (ahead.rank == behind.rank)
    apart = basis.in_group[ahead.team][0] != basis.in_group[behind.team][0]
    moved_in_group = any(basis.in_group[one][1] != standings.rank_in_group.get(one) for one in (team, other))
    if stage.ranking and (reordered or changed_status or (apart and moved_in_group)):
        text = _(
            "Team %(ahead)s has rank %(higher)s and team %(behind)s rank %(lower)s, as fixed when stage %(stage)s "
            "ended. Later corrections and rulings do not change that.",
            pgettext(
                "singles",
                "Player %(ahead)s has rank %(higher)s and player %(behind)s rank %(lower)s, as fixed when "
                "stage %(stage)s ended. Later corrections and rulings do not change that.",
            ),
        )
        return Message(
            text, ahead=ahead.team, higher=ahead.rank, behind=behind.team, lower=behind.rank, stage=stage.number
        )
    if apart:
        return _across_groups(snapshot, standings, basis, ahead, behind)
    if cause := _by_bracket_or_seed(snapshot, basis, ahead.team, behind.team):
        return ahead_because(ahead, behind, cause)
    answer = compare(
        ahead, behind, standings.tiebreaks_of(team), known=_circumstances(snapshot, standings, basis, ahead)
    )
    return _with_penalties(snapshot, standings, basis, answer, ahead, behind)


def _ranks_last_by_disqualification(snapshot: Snapshot, standings: Standings, ahead: Row, behind: Row) -> bool:
    """A team disqualified after its stage was fixed keeps its place in that stage's own list."""
    below = (row.team for row in standings.rows if row.rank >= behind.rank)
    out = snapshot.cache_ignoring_results.get(
        "disqualified", lambda: {n for n, team in snapshot.teams.items() if team.status is Status.DISQUALIFIED}
    )
    return behind.team in out and ahead.team not in out and out.issuperset(below)


def _basis(snapshot: Snapshot, stage: StageInfo, after: int) -> _Basis:
    def work_out() -> _Basis:
        unfixed = (snapshot.supposing(), replace(stage, ranking=None)) if stage.ranking else (snapshot, stage)
        ranking = ranking_of(*unfixed, after)
        ranks = {row.team: row.rank for row in ranking.rows}
        in_group = {row.team: (group, row.rank) for group, rows in ranking.groups.items() for row in rows}
        return _Basis(stage, after, ranking, records_of(snapshot, stage, after), ranks, in_group)

    memo = snapshot.cache_ignoring_results if after <= snapshot.complete_rounds else snapshot.cache
    return memo.get(("basis of ranks", stage.number, after), work_out)


def _across_groups(snapshot: Snapshot, standings: Standings, basis: _Basis, ahead: Row, behind: Row) -> Message:
    (_group, upper), (lower_group, lower) = basis.in_group[ahead.team], basis.in_group[behind.team]
    contests = basis.ranking.contests
    if lower_group not in contests and basis.in_group[ahead.team][0] in contests:
        text = _(
            "team %(team)s is in no group that has played.",
            pgettext("singles", "player %(team)s is in no group that has played."),
        )
        return ahead_because(ahead, behind, Message(text, team=behind.team))
    if upper != lower:
        text = _("they are in different groups, so the rank within the group comes first: %(upper)s against %(lower)s.")
        return ahead_because(ahead, behind, Message(text, upper=upper, lower=lower))
    tiebreaks = standings.tiebreaks_of(ahead.team)
    kept = [index for index, tiebreak in enumerate(tiebreaks) if not tiebreak.among_tied]
    one, other = (row._replace(values=tuple(row.values[index] for index in kept)) for row in (ahead, behind))
    figures = compare(one, other, [tiebreaks[index] for index in kept])
    text = _("Both have rank %(rank)s in their own groups, so their figures are compared. %(answer)s")
    return _with_penalties(snapshot, standings, basis, Message(text, rank=upper, answer=figures), ahead, behind)


def _by_bracket_or_seed(snapshot: Snapshot, basis: _Basis, ahead: int, behind: int) -> Message | None:
    stage, rounds = basis.stage, [one for one in basis.ranking.rounds if one.stage == basis.stage.number]
    if stage.seeded and not basis.ranking.rounds:
        return Message(_("this stage has not been played yet, and it is the higher seed."))
    if not stage.format.eliminates or not rounds:
        return None
    bracket = snapshot.brackets_of(stage, rounds)[basis.in_group[ahead][0]]
    if behind not in bracket.seeds:
        return Message(_("team %(team)s has no place in the bracket."), team=behind)
    if bracket.merit(ahead) == bracket.merit(behind) and ahead in bracket.seeds:
        text = _("they got equally far in the knock-out, so the higher seed comes first: %(upper)s against %(lower)s.")
        return Message(text, upper=bracket.seeds.index(ahead) + 1, lower=bracket.seeds.index(behind) + 1)
    for played in reversed(rounds):
        table = played.table_of.get(behind)
        if table and table.verdict and table.verdict.winner == ahead:
            return Message(_("it won their knock-out table in round %(round)s."), round=played.number)
    return Message(_("it got further in the knock-out, where the bracket decides and points do not."))


def _circumstances(snapshot: Snapshot, standings: Standings, basis: _Basis, row: Row) -> Circumstances:
    records, level = basis.records, basis.level_with[row.team]
    rulings = counted_rulings(snapshot, basis.stage, basis.after, RulingKind.ORDER)
    orders = [[team for team in ruling.teams if team in level] for ruling in rulings]

    def all_met(index: int) -> bool:
        return all_have_met({team for team, one in level.items() if one.values[:index] == row.values[:index]}, records)

    skipped = {
        one.key for index, one in enumerate(standings.tiebreaks_of(row.team)) if one.among_tied and not all_met(index)
    }
    return Circumstances([order for order in orders if len(order) > 1], skipped)


def _with_penalties(
    snapshot: Snapshot, standings: Standings, basis: _Basis, answer: Message, ahead: Row, behind: Row
) -> Message:
    """Names the amounts, and never the reasons."""
    compared = {
        POINTS,
        *(tiebreak.key for tiebreak in standings.tiebreaks_of(ahead.team) if ahead.points == behind.points),
    }
    for team in (ahead.team, behind.team):
        given = basis.records[team].penalties
        if amounts := {
            key: from_quarters(amount) if key == POINTS else amount
            for key, amount in given.items()
            if amount and key in compared
        }:
            text = _(
                "%(answer)s The figures of team %(team)s include a ruling: %(amounts)s.",
                pgettext("singles", "%(answer)s The figures of player %(team)s include a ruling: %(amounts)s."),
            )
            answer = Message(text, answer=answer, team=team, amounts=terms(snapshot, amounts))
    return answer
