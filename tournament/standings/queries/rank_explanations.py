"""Answers "why are we behind them?", by asking what the standings asked, in the same order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain

from scoring.formats.bracket import Bracket
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.points import from_thousandths
from scoring.standings import POINTS, Record, Row
from scoring.standings.brackets import SameRound
from scoring.standings.comparison import Circumstances, ahead_because, compare, demoted_because
from scoring.standings.ranking import all_have_met, scaled
from scoring.standings.records import Demotion
from tournament.standings.queries.attendance import annulled
from tournament.standings.queries.records import records_of
from tournament.standings.queries.ruling_text import terms
from tournament.standings.queries.stage_ranking import StageRanking, ranking_of, same_round_of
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
                levels.setdefault((group, row.total, self.records[row.team].demotion), {})[row.team] = row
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
    if demotion := _why_last(standings, ahead, behind):
        return ahead_because(ahead, behind, demoted_because(behind.team, demotion))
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
    changed_status = basis.records[ahead.team].demotion != basis.records[behind.team].demotion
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
    if cause := _by_bracket_or_seed(snapshot, basis, ahead, behind):
        return cause if ahead.rank == behind.rank else ahead_because(ahead, behind, cause)
    answer = compare(ahead, behind, standings.tiebreaks_of(team), known=_circumstances(standings, basis, ahead))
    return _with_penalties(snapshot, standings, basis, answer, ahead, behind)


def _why_last(standings: Standings, ahead: Row, behind: Row) -> Demotion | None:
    """A team that left or was disqualified after its stage was fixed keeps its place in that stage's own list."""
    demoted, stage = standings.demoted, standings.stage_of[behind.team]
    own = demoted.get(behind.team, Demotion.NONE)
    if own <= demoted.get(ahead.team, Demotion.NONE):
        return None
    below = (row.team for row in standings.rows if row.rank >= behind.rank)
    if own is Demotion.LEFT:
        if standings.stage_of[ahead.team] is not stage:
            return None
        below = (team for team in below if standings.stage_of[team] is stage)
    return own if all(demoted.get(team, Demotion.NONE) >= own for team in below) else None


def _basis(snapshot: Snapshot, stage: StageInfo, after: int) -> _Basis:
    def work_out() -> _Basis:
        unfixed = (snapshot.supposing(), replace(stage, ranking=None)) if stage.ranking else (snapshot, stage)
        ranking = ranking_of(*unfixed, after)
        ranks = {row.team: row.rank for row in ranking.rows}
        in_group = {row.team: (group, row.rank) for group, rows in ranking.groups.items() for row in rows}
        return _Basis(stage, after, ranking, records_of(snapshot, stage, after), ranks, in_group)

    memo = snapshot.cache_ignoring_results if after <= snapshot.complete_rounds else snapshot.cache
    return memo.get(("basis of ranks", stage.number, after, annulled(snapshot)), work_out)


def _across_groups(snapshot: Snapshot, standings: Standings, basis: _Basis, ahead: Row, behind: Row) -> Message:
    (_group, upper), (_other_group, lower) = basis.in_group[ahead.team], basis.in_group[behind.team]
    if basis.stage.has_sections:
        return ahead_because(ahead, behind, Message(_("each section ranks after the whole of the one before.")))
    if upper != lower:
        text = _("they are in different groups, so the rank within the group comes first: %(upper)s against %(lower)s.")
        return ahead_because(ahead, behind, Message(text, upper=upper, lower=lower))
    tiebreaks = standings.tiebreaks_of(ahead.team)
    kept = [index for index, tiebreak in enumerate(tiebreaks) if not tiebreak.among_tied]
    scale = basis.ranking.scale
    rows = [
        scaled(row, basis.records[row.team], tiebreaks, scale.get(row.team, Fraction(1))) for row in (ahead, behind)
    ]
    one, other = (row._replace(values=tuple(row.values[index] for index in kept)) for row in rows)
    figures = compare(one, other, [tiebreaks[index] for index in kept])
    text = _("Both have rank %(rank)s in their own groups, so their figures are compared. %(answer)s")
    if ahead.team in scale or behind.team in scale:
        text = _(
            "Both have rank %(rank)s in their own groups, so their figures are compared, as if each had played as "
            "many tables as the largest group, at its own average. %(answer)s"
        )
    return _with_penalties(snapshot, standings, basis, Message(text, rank=upper, answer=figures), ahead, behind)


def _by_bracket_or_seed(snapshot: Snapshot, basis: _Basis, upper: Row, lower: Row) -> Message | None:
    ahead, behind = upper.team, lower.team
    stage, rounds = basis.stage, [one for one in basis.ranking.rounds if one.stage == basis.stage.number]
    if stage.seeded and not basis.ranking.rounds:
        return Message(_("this stage has not been played yet, and it is the higher seed."))
    if not stage.format.eliminates or not rounds:
        return None
    bracket = snapshot.brackets_of(stage, rounds)[basis.in_group[ahead][0]]
    if upper.rank == lower.rank:
        text = _(
            "Teams %(team)s and %(other)s share rank %(rank)s: they got equally far in the knock-out.",
            pgettext(
                "singles", "Players %(team)s and %(other)s share rank %(rank)s: they got equally far in the knock-out."
            ),
        )
        return Message(text, team=ahead, other=behind, rank=upper.rank)
    if behind not in bracket.seeds:
        return Message(
            _(
                "team %(team)s has no place in the bracket.",
                pgettext("singles", "player %(team)s has no place in the bracket."),
            ),
            team=behind,
        )
    if bracket.merit(ahead) == bracket.merit(behind):
        return _equally_far(snapshot, basis, bracket, ahead, behind)
    for played in reversed(rounds):
        table = played.table_of.get(behind)
        if table and table.verdict and table.verdict.winner == ahead:
            return Message(
                _(
                    "it won their knock-out table in round %(round)s.",
                    pgettext("singles", "they won their knock-out table in round %(round)s."),
                ),
                round=played.number,
            )
    return Message(
        _(
            "it got further in the knock-out, where the bracket decides and points do not.",
            pgettext("singles", "they got further in the knock-out, where the bracket decides and points do not."),
        )
    )


def _equally_far(snapshot: Snapshot, basis: _Basis, bracket: Bracket, ahead: int, behind: int) -> Message:
    if any({ahead, behind}.intersection(order.teams) for order in basis.ranking.orders):
        return Message(
            _(
                "they got equally far in the knock-out, and the chief referee ruled on the order.",
                pgettext("singles", "they got equally far in the knock-out, and the chief referee ruled on the order."),
            )
        )
    if not bracket.is_out(behind) and snapshot.teams[ahead].active and not snapshot.teams[behind].active:
        return demoted_because(behind, Demotion.LEFT)
    if same_round_of(basis.stage) is SameRound.TIEBREAKS or ahead not in bracket.seeds:
        return Message(
            _(
                "they got equally far in the knock-out, so the tie-breaks decide.",
                pgettext("singles", "they got equally far in the knock-out, so the tie-breaks decide."),
            )
        )
    text = _(
        "they got equally far in the knock-out, so the higher seed comes first: %(upper)s against %(lower)s.",
        pgettext(
            "singles",
            "they got equally far in the knock-out, so the higher seed comes first: %(upper)s against %(lower)s.",
        ),
    )
    return Message(text, upper=bracket.seeds.index(ahead) + 1, lower=bracket.seeds.index(behind) + 1)


def _circumstances(standings: Standings, basis: _Basis, row: Row) -> Circumstances:
    records, level = basis.records, basis.level_with[row.team]
    orders = [[team for team in ruling.teams if team in level] for ruling in basis.ranking.orders]

    def all_met(index: int) -> bool:
        return all_have_met({team for team, one in level.items() if one.values[:index] == row.values[:index]}, records)

    skipped = {
        one.key for index, one in enumerate(standings.tiebreaks_of(row.team)) if one.among_tied and not all_met(index)
    }
    return Circumstances([order for order in orders if len(order) > 1], skipped, len(level))


def _with_penalties(
    snapshot: Snapshot, standings: Standings, basis: _Basis, answer: Message, ahead: Row, behind: Row
) -> Message:
    """Names the amounts, and never the reasons."""
    compared = {
        ahead.rank_by.key,
        *(tiebreak.key for tiebreak in standings.tiebreaks_of(ahead.team) if ahead.total == behind.total),
    }
    for team in (ahead.team, behind.team):
        given = basis.records[team].penalties
        if amounts := {
            key: from_thousandths(amount) if key == POINTS else amount
            for key, amount in given.items()
            if amount and key in compared
        }:
            text = _(
                "%(answer)s The figures of team %(team)s include a ruling: %(amounts)s.",
                pgettext("singles", "%(answer)s The figures of player %(team)s include a ruling: %(amounts)s."),
            )
            answer = Message(text, answer=answer, team=team, amounts=terms(snapshot, amounts))
    return answer
