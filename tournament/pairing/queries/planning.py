"""What the next round would be: its tables and byes, and the reasons for them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from scoring.formats import Format
from scoring.pairing import Reason, ReasonCode, explain, pair_swiss
from scoring.pairing.larger_reasons import explain_larger
from scoring.pairing.larger_tables import seat_by_rank
from scoring.pairing.round_robin import berger_round, round_robin_length
from tournament.pairing.queries.due import teams_to_pair_by_group
from tournament.standings.queries.stage_ranking import counted_rounds
from tournament.state.brackets import brackets_of
from tournament.state.records import RoundInfo, StageInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True)
class Seating:
    tables: Sequence[Sequence[int]]
    byes: Sequence[int] = ()

    @classmethod
    def of(cls, played: RoundInfo) -> "Seating":
        return cls([table.teams for table in played.tables], played.byes)

    @property
    def teams(self) -> list[int]:
        return [*(team for table in self.tables for team in table), *self.byes]


@dataclass(frozen=True)
class Plan:
    seating: Seating
    ranking: Sequence[int]
    reasons: Mapping[int, Sequence[Reason]]


@dataclass(frozen=True)
class History:
    met_in: Mapping[int, Mapping[int, int]]
    byes: Mapping[int, int]

    @classmethod
    def apart_from(cls, snapshot: Snapshot, stage: StageInfo, number: int) -> "History":
        """Of a stage's other rounds. A Swiss that carries points over carries its meetings too."""
        rounds = [played for played in counted_rounds(snapshot, stage, len(snapshot.rounds)) if played.number != number]
        rounds = [played for played in rounds if played.stage == stage.number or not stage.format.scheduled]
        met_in: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for played in rounds:
            for team, table in played.table_of.items():
                met_in[team].update((other, played.number) for other in table.teams if other != team)
        return cls(dict(met_in), Counter(team for played in rounds for team in played.byes))


def plan_round(snapshot: Snapshot) -> Plan:
    """Table numbers run on from group to group."""
    history = History.apart_from(snapshot, snapshot.stage, len(snapshot.rounds) + 1)
    pair = {Format.SWISS: _swiss, Format.ROUND_ROBIN: _round_robin, Format.KNOCKOUT: _knockout}[snapshot.stage.format]
    plans = [pair(snapshot, group, teams, history) for group, teams in teams_to_pair_by_group(snapshot).items()]
    return Plan(
        Seating(
            [table for plan in plans for table in plan.seating.tables],
            [team for plan in plans for team in plan.seating.byes],
        ),
        [team for plan in plans for team in plan.ranking],
        {team: reasons for plan in plans for team, reasons in plan.reasons.items()},
    )


def plan_by_hand(snapshot: Snapshot, stage: StageInfo, number: int, seating: Seating, ranking: Sequence[int]) -> Plan:
    """An organizer's own seating for a round. Teams that `ranking` lacks count as its lowest."""
    seated = set(seating.teams)
    ranking = [*(team for team in ranking if team in seated), *sorted(seated.difference(ranking))]
    place = {team: index for index, team in enumerate(ranking)}
    ordered = Seating([sorted(table, key=place.__getitem__) for table in seating.tables], seating.byes)
    return _explained(snapshot, ordered, ranking, History.apart_from(snapshot, stage, number), by_hand=seated)


def mixes_groups(snapshot: Snapshot, teams: Iterable[int], stage: StageInfo | None = None) -> bool:
    return (stage or snapshot.stage).number == 1 and len({snapshot.teams[team].group for team in teams}) > 1


def _swiss(snapshot: Snapshot, group: str, ranking: Sequence[int], history: History) -> Plan:
    if snapshot.game.sides > 2:
        return _larger_tables(snapshot, ranking, history)
    return _by_rank(snapshot, ranking, history, snapshot.planned_rounds - len(snapshot.rounds) - 1)


def _larger_tables(snapshot: Snapshot, ranking: Sequence[int], history: History) -> Plan:
    units, avoid = _units_kept_apart(snapshot), snapshot.rules.avoid_rematches
    seated = seat_by_rank(
        ranking, snapshot.game.sides, history.met_in, byes=history.byes, units=units, avoid_rematches=avoid
    )
    reasons = explain_larger(ranking, seated, met_in=history.met_in, units=units, avoid_rematches=avoid)
    return Plan(Seating(seated.tables, seated.byes), ranking, reasons)


def _by_rank(snapshot: Snapshot, ranking: Sequence[int], history: History, rounds_left: int) -> Plan:
    pairing = pair_swiss(
        ranking,
        history.met_in,
        byes=history.byes,
        units=_units_kept_apart(snapshot),
        avoid_rematches=snapshot.rules.avoid_rematches or snapshot.stage.format.scheduled,
        rounds_left=rounds_left,
    )
    seating = Seating(pairing.tables, [] if pairing.bye is None else [pairing.bye])
    return _explained(snapshot, seating, ranking, history, looked_ahead=pairing.looked_ahead)


def _round_robin(snapshot: Snapshot, group: str, due: Sequence[int], history: History) -> Plan:
    teams, played = snapshot.scheduled_teams(snapshot.stage)[group], len(snapshot.rounds_of(snapshot.stage))
    plans = [
        _scheduled(berger_round(teams, index), due, ReasonCode.BYE_IN_TURN)
        for index in range(played, round_robin_length(len(teams)))
    ]
    # After a round seated by hand the Berger tables may repeat a meeting, now or later. Pairing afresh does better.
    repeats = any(second in history.met_in.get(first, ()) for plan in plans for first, second in plan.seating.tables)
    return _by_rank(snapshot, due, history, len(plans) - 1) if repeats else plans[0]


def _knockout(snapshot: Snapshot, group: str, due: Sequence[int], history: History) -> Plan:
    matches = brackets_of(snapshot, snapshot.stage)[group].next_matches
    return _scheduled([match.teams for match in matches], due, ReasonCode.BYE_IN_BRACKET)


def _scheduled(tables: Iterable[Sequence[int]], due: Sequence[int], usual_bye: ReasonCode) -> Plan:
    """A team whose opponent has left gets a bye."""
    place = {team: index for index, team in enumerate(due)}
    full, reasons = [], {}
    for table in tables:
        present = sorted((team for team in table if team in place), key=place.__getitem__)
        if len(present) == 2:
            full.append(present)
        elif present:
            code = ReasonCode.BYE_OPPONENT_LEFT if len(table) == 2 else usual_bye
            reasons[present[0]] = [Reason(code, {"team": present[0]})]
    return Plan(Seating(full, list(reasons)), due, reasons)


def _units_kept_apart(snapshot: Snapshot) -> dict[int, str] | None:
    if not snapshot.rules.avoid_same_unit:
        return None
    return snapshot.cache_ignoring_results.get(
        "units by team", lambda: {n: team.unit for n, team in snapshot.teams.items() if team.unit}
    )


def _explained(
    snapshot: Snapshot,
    seating: Seating,
    ranking: Sequence[int],
    history: History,
    *,
    by_hand: Collection[int] = (),
    looked_ahead: bool = False,
) -> Plan:
    reasons = explain(
        ranking,
        seating.tables,
        seating.byes,
        met_in=history.met_in,
        byes_before=history.byes,
        units=_units_kept_apart(snapshot),
        avoid_rematches=snapshot.rules.avoid_rematches or snapshot.stage.format.scheduled,
        by_hand=by_hand,
        looked_ahead=looked_ahead,
    )
    return Plan(seating, ranking, reasons)
