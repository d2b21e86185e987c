"""What the next round would be, and whether a draft still fits the event."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing import Reason, explain, pair_swiss
from tournament.queries.facts import RoundInfo
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import standings_of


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
    def of(cls, rounds: Sequence[RoundInfo]) -> "History":
        met_in: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for played in rounds:
            for team, table in played.table_of.items():
                met_in[team].update((other, played.number) for other in table.teams if other != team)
        return cls(dict(met_in), Counter(team for played in rounds for team in played.byes))


def pairing_order(snapshot: Snapshot, without: Collection[int] = ()) -> list[int]:
    """The active teams: by lot for round 1, and by the standings afterwards."""
    playing = set(snapshot.active).difference(without)
    if not snapshot.rounds:
        return sorted(playing, key=lambda team: snapshot.teams[team].lot or 0)
    return [row.team for row in standings_of(snapshot).rows if row.team in playing]


def plan_round(snapshot: Snapshot, without: Collection[int] = ()) -> Plan:
    ranking = pairing_order(snapshot, without)
    history = History.of(snapshot.rounds)
    pairing = pair_swiss(
        ranking,
        history.met_in,
        byes=history.byes,
        units=_units_kept_apart(snapshot),
        avoid_rematches=snapshot.rules.avoid_rematches,
    )
    seating = Seating(pairing.tables, [] if pairing.bye is None else [pairing.bye])
    return _explained(snapshot, seating, ranking, history, by_hand=())


def plan_by_hand(snapshot: Snapshot, number: int, seating: Seating, ranking: Sequence[int]) -> Plan:
    """An organizer's own seating for a round. Teams that `ranking` lacks count as its lowest."""
    seated = set(seating.teams)
    ranking = [*(team for team in ranking if team in seated), *sorted(seated.difference(ranking))]
    place = {team: index for index, team in enumerate(ranking)}
    ordered = Seating([sorted(table, key=place.__getitem__) for table in seating.tables], seating.byes)
    return _explained(snapshot, ordered, ranking, History.of(snapshot.rounds[: number - 1]), by_hand=seated)


def basis_of(snapshot: Snapshot) -> str:
    """A digest of all that a pairing rests on, apart from who plays."""
    results = [
        (played.byes, [(table.teams, table.revision if table.finished else None) for table in played.tables])
        for played in snapshot.rounds
    ]
    facts = (results, snapshot.rules.avoid_rematches, _units_kept_apart(snapshot))
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def why_stale(snapshot: Snapshot, draft: RoundInfo) -> Message | None:
    if changed := sorted(draft.teams.symmetric_difference(snapshot.active)):
        return Message(_("Team %(teams)s joined or left after this draft was paired. Pair it again."), teams=changed)
    if draft.basis != basis_of(snapshot) or list(draft.ranking) != pairing_order(snapshot):
        return Message(_("Results, teams or rules changed after this draft was paired. Pair it again."))
    return None


def absentees(snapshot: Snapshot) -> list[int]:
    """Teams that forfeited the last round and would be paired again all the same."""
    played = snapshot.current.played if snapshot.current else {}
    return [team for team in snapshot.active if team in played and played[team].earned.absent]


def _units_kept_apart(snapshot: Snapshot) -> dict[int, str] | None:
    if not snapshot.rules.avoid_same_unit:
        return None
    return {number: team.unit for number, team in snapshot.teams.items()}


def _explained(
    snapshot: Snapshot, seating: Seating, ranking: Sequence[int], history: History, by_hand: Collection[int]
) -> Plan:
    reasons = explain(
        ranking,
        seating.tables,
        seating.byes,
        met_in=history.met_in,
        byes_before=history.byes,
        units=_units_kept_apart(snapshot),
        avoid_rematches=snapshot.rules.avoid_rematches,
        by_hand=by_hand,
    )
    return Plan(seating, ranking, reasons)
