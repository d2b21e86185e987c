"""What counts for each team in a stage: its rounds, and the rulings on it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from scoring.matches import summed
from scoring.points import to_thousandths
from scoring.standings import POINTS, Played, Record
from scoring.standings.records import Demotion
from tournament.models import RulingKind
from tournament.standings.queries.attendance import annulled, demotions
from tournament.state.judging import Judge
from tournament.state.records import RoundInfo, RulingInfo, StageInfo
from tournament.state.snapshot import Snapshot


def counted_rounds(snapshot: Snapshot, stage: StageInfo, after: int) -> list[RoundInfo]:
    """Return a stage's rounds up to `after`, behind any whose points it carries over."""
    stages = _counted_stages(snapshot, stage)
    return [played for played in snapshot.rounds[:after] if played.stage in stages]


def counted_rulings(snapshot: Snapshot, stage: StageInfo, after: int, kind: RulingKind) -> list[RulingInfo]:
    stages = _counted_stages(snapshot, stage)
    return [one for one in snapshot.rulings if one.kind is kind and one.stage in stages and one.round <= after]


def penalties_of(snapshot: Snapshot, stage: StageInfo, after: int) -> Mapping[int, Counter[str]]:
    """Add up each team's penalties, in the units that standings count in."""
    penalties: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for ruling in counted_rulings(snapshot, stage, after, RulingKind.PENALTY):
        penalties[ruling.teams[0]].update(
            {key: to_thousandths(amount) if key == POINTS else amount for key, amount in ruling.values.items()}
        )
    return penalties


def records_of(snapshot: Snapshot, stage: StageInfo, after: int, *, assume_draws: bool = False) -> dict[int, Record]:
    rounds, void = counted_rounds(snapshot, stage, after), annulled(snapshot)
    results = [
        _without(_with_draws(snapshot, played) if assume_draws else played.played, played, void) for played in rounds
    ]
    penalties, demoted = penalties_of(snapshot, stage, after), demotions(snapshot, stage, after)
    by_team = zip(snapshot.teams.values(), *(map(result.get, snapshot.teams) for result in results), strict=True)
    none = Demotion.NONE
    return {
        team.number: Record(team.number, team.lot, own, demoted.get(team.number, none), penalties.get(team.number, {}))
        for team, *own in by_team
    }


def standing_orders(
    snapshot: Snapshot, stage: StageInfo, after: int, records: Mapping[int, Record]
) -> list[RulingInfo]:
    """Return the orders that hold. One lapses for good after a complete round that leaves its teams unlevel."""
    orders, rounds = counted_rulings(snapshot, stage, after, RulingKind.ORDER), counted_rounds(snapshot, stage, after)
    if stage.format.eliminates:
        return [order for order in orders if order.stage == stage.number]
    if not orders or snapshot.event.keeps_old_ranking:
        return orders
    rank_by = snapshot.game.ranks_by(stage.rules)
    for count, played in enumerate(rounds, start=1):
        if played.complete:
            penalties = penalties_of(snapshot, stage, played.number)
            totals = {
                team: rank_by.amount(
                    Record(team, None, records[team].rounds[:count], penalties=penalties.get(team, {}))
                )
                for order in orders
                for team in order.teams
            }
            orders = [
                one for one in orders if one.round > played.number or len({totals[team] for team in one.teams}) == 1
            ]
    return orders


def _counted_stages(snapshot: Snapshot, stage: StageInfo) -> range:
    first = stage.number
    while snapshot.stages[first - 1].carries_points:
        first -= 1
    return range(first, stage.number + 1)


def _with_draws(snapshot: Snapshot, played: RoundInfo) -> dict[int, Played]:
    still_out = Judge(snapshot.game, played.rules).over_all_games(snapshot.game.still_out(played.rules))
    drawn = summed([still_out] * played.rules.tables_per_match)
    return played.played | {
        team: Played(drawn, tuple(other for other in table.teams if other != team))
        for table in played.matches
        if not table.finished
        for team in table.teams
    }


def _without(results: dict[int, Played], played: RoundInfo, void: Collection[tuple[int, int]]) -> dict[int, Played]:
    """Leave out the tables of these teams, for both sides."""
    tables = (played.table_of.get(team) for stage, team in void if stage == played.stage)
    struck = {team for table in tables if table for team in table.teams}
    return {team: result for team, result in results.items() if team not in struck} if struck else results
