"""What the next round would be: its tables and byes, and the reasons for them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

from scoring.pairing.plans import History, Plan, Seating, explained_plan, join_plans
from scoring.pairing.styles import Style, bands_of, in_style, order_of
from tournament.pairing.queries.due import teams_to_pair_by_group
from tournament.pairing.queries.styles import band_records, next_style
from tournament.standings.queries.records import counted_rounds
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot


def plan_round(snapshot: Snapshot, seed: str = "") -> Plan:
    """Plan the next round. `seed` is that of its own draw, without which a drawn style keeps the order of the lots."""
    stage, sides = snapshot.stage, snapshot.game.sides
    groups, history = snapshot.groups_in_play(stage), _history(snapshot, stage, len(snapshot.rounds) + 1)
    style, records = next_style(snapshot), band_records(snapshot)

    def plan_group(name: str, ranking: Sequence[int]) -> Plan:
        if style is Style.ADJACENT:
            return stage.format.pair(groups[name], ranking, history)
        bands = bands_of(style, ranking, records, seed=seed, sides=sides, byes=history.byes)
        return in_style(stage.format.pair(groups[name], order_of(style, bands, sides), history), style, ranking, bands)

    return join_plans([plan_group(name, teams) for name, teams in teams_to_pair_by_group(snapshot).items()])


def plan_by_hand(
    snapshot: Snapshot,
    stage: StageInfo,
    number: int,
    seating: Seating,
    ranking: Sequence[int],
    *,
    as_given: bool = False,
) -> Plan:
    """Explain an organizer's own seating for a round. Teams that `ranking` lacks count as its lowest.

    Each table lists its higher team first, unless it is to stay `as_given`.
    """
    seated = set(seating.teams)
    ranking = [*(team for team in ranking if team in seated), *sorted(seated.difference(ranking))]
    place = {team: index for index, team in enumerate(ranking)}
    ordered = Seating([sorted(table, key=place.__getitem__) for table in seating.tables], seating.byes)
    return explained_plan(seating if as_given else ordered, ranking, _history(snapshot, stage, number), by_hand=seated)


def _history(snapshot: Snapshot, stage: StageInfo, apart_from: int) -> History:
    """Gather a stage's rounds but one. A Swiss that carries points over carries its meetings too."""
    rounds = [
        played
        for played in counted_rounds(snapshot, stage, len(snapshot.rounds))
        if played.number != apart_from and (played.stage == stage.number or not stage.format.scheduled)
    ]
    met_in: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for played in rounds:
        for table in played.matches:
            for team, other in permutations(table.teams, 2):
                met_in[team][other] = played.number
    units = {number: team.unit for number, team in snapshot.teams.items() if team.unit}
    return History(
        dict(met_in),
        Counter(team for played in rounds for team in played.byes),
        stage.rules.avoid_rematches,
        units if stage.rules.avoid_same_unit else None,
    )
