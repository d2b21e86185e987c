"""A round as it is planned: its tables and byes, with the reasons for them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scoring.pairing.explanation import explain
from scoring.pairing.larger_reasons import explain_larger
from scoring.pairing.larger_tables import seat_by_rank
from scoring.pairing.reasons import Reason, ReasonCode
from scoring.pairing.swiss import pair_swiss


@dataclass(frozen=True)
class Seating:
    tables: Sequence[Sequence[int]]
    byes: Sequence[int] = ()

    @property
    def teams(self) -> list[int]:
        return [*(team for table in self.tables for team in table), *self.byes]

    @property
    def parties(self) -> list[Sequence[int]]:
        """The teams of each table, and then each team with a bye on its own."""
        return [*self.tables, *((team,) for team in self.byes)]


@dataclass(frozen=True)
class Plan:
    seating: Seating
    ranking: Sequence[int]
    reasons: Mapping[int, Sequence[Reason]]
    slots: Mapping[int, int] = field(default_factory=dict)
    """In a bracket, which of the round's matches each team plays."""
    bands: Sequence[Sequence[int]] = ()
    """Those that a pairing style made of the ranking."""

    def with_slots(self, matches: Iterable[Iterable[int]]) -> "Plan":
        return replace(self, slots={team: slot for slot, teams in enumerate(matches) for team in teams})


@dataclass(frozen=True)
class History:
    """What a pairing tries not to repeat or bring together."""

    met_in: Mapping[int, Mapping[int, int]]
    """For each team, the round in which it met each opponent."""
    byes: Mapping[int, int]
    avoid_rematches: bool
    units: Mapping[int, str] | None
    """None unless a unit's teams are to be kept apart."""


def join_plans(plans: Sequence[Plan]) -> Plan:
    """Make one round of several groups' plans. Table numbers run on from group to group."""
    return Plan(
        Seating(
            [table for plan in plans for table in plan.seating.tables],
            [team for plan in plans for team in plan.seating.byes],
        ),
        [team for plan in plans for team in plan.ranking],
        {team: reasons for plan in plans for team, reasons in plan.reasons.items()},
        {team: slot for plan in plans for team, slot in plan.slots.items()},
        [band for plan in plans for band in plan.bands],
    )


def plan_by_rank(ranking: Sequence[int], history: History, rounds_left: int) -> Plan:
    pairing = pair_swiss(
        ranking,
        history.met_in,
        byes=history.byes,
        units=history.units,
        avoid_rematches=history.avoid_rematches,
        rounds_left=rounds_left,
    )
    seating = Seating(pairing.tables, [] if pairing.bye is None else [pairing.bye])
    return explained_plan(seating, ranking, history, looked_ahead=pairing.looked_ahead)


def plan_larger_tables(ranking: Sequence[int], sides: int, history: History) -> Plan:
    units, avoid = history.units, history.avoid_rematches
    seated = seat_by_rank(ranking, sides, history.met_in, byes=history.byes, units=units, avoid_rematches=avoid)
    reasons = explain_larger(ranking, seated, met_in=history.met_in, units=units, avoid_rematches=avoid)
    return Plan(Seating(seated.tables, seated.byes), ranking, reasons)


def plan_as_scheduled(tables: Iterable[Sequence[int]], playing: Sequence[int], usual_bye: ReasonCode) -> Plan:
    """Seat the tables of a schedule. A team whose opponent has left gets a bye."""
    place = {team: index for index, team in enumerate(playing)}
    full, reasons = [], {}
    for table in tables:
        present = sorted((team for team in table if team in place), key=place.__getitem__)
        if len(present) == 2:
            full.append(present)
        elif present:
            code = ReasonCode.BYE_OPPONENT_LEFT if len(table) == 2 else usual_bye
            reasons[present[0]] = [Reason(code, {"team": present[0]})]
    return Plan(Seating(full, list(reasons)), playing, reasons)


def explained_plan(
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
        units=history.units,
        avoid_rematches=history.avoid_rematches,
        by_hand=by_hand,
        looked_ahead=looked_ahead,
    )
    return Plan(seating, ranking, reasons)


def slots_after_swaps(
    old: Seating, slots: Mapping[int, int], new: Seating, group_of: Mapping[int, str]
) -> dict[int, int]:
    """Give each table and bye of a changed seating the slot of the old one whose place it takes.

    That is the first free one of its size that held one of its teams, or else any such in its group.
    """
    free = {index: teams for index, teams in enumerate(old.parties) if teams[0] in slots}
    held = {team: index for index, teams in free.items() for team in teams}
    found: dict[int, int] = {}

    def take(teams: Sequence[int], candidates: Iterable[int]) -> None:
        for index in candidates:
            if len(free.get(index, ())) == len(teams) and group_of[free[index][0]] == group_of[teams[0]]:
                found.update(dict.fromkeys(teams, slots[free.pop(index)[0]]))
                return

    for teams in sorted(new.parties, key=lambda teams: len({held.get(team) for team in teams})):
        take(teams, sorted(held[team] for team in teams if team in held))
    for teams in new.parties:
        if teams[0] not in found:
            take(teams, list(free))
    return found
