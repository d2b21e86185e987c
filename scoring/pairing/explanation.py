"""Finds the reasons for a Swiss round by retracing it from the top table down.

Tables that were not seated by hand are taken to be `pair_swiss`'s. As that is exact, an opponent who was passed over
with no clash of its own must have forced one further down, and saying so takes no search. Only in a round
that the look-ahead moved, and so in a small field, are the teams below paired again to tell which it was.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from scoring.pairing.clashes import Clashes, Cost, Table
from scoring.pairing.reasons import Reason, ReasonCode
from scoring.pairing.swiss import bye_order, pair_swiss

# A table's reasons stay readable, and a round's linear in size, however many teams were passed over.
MOST_NAMED = 8


def explain(
    ranking: Sequence[int],
    tables: Sequence[Sequence[int]],
    byes: Sequence[int],
    *,
    met_in: Mapping[int, Mapping[int, int]],
    byes_before: Mapping[int, int],
    units: Mapping[int, str] | None = None,
    avoid_rematches: bool = True,
    by_hand: Collection[int] = (),
    looked_ahead: bool = False,
) -> dict[int, list[Reason]]:
    """Reasons by the first team of each table and by the team of each bye. A plain table with no clash has no entry.

    `met_in[team][opponent]` is the round in which they last met. A team that is not in `ranking` can only have been
    seated by hand, and counts as that. `looked_ahead` is the pairing's own.
    """
    placed = {team for table in tables for team in table}.union(byes)
    moved = placed.difference(ranking).union(by_hand)
    moved.update(team for table in tables if not moved.isdisjoint(table) for team in table)
    order = [team for team in ranking if team in placed]
    clashes = Clashes(met_in if avoid_rematches else {}, units or {})
    chosen = [(team, other) for team, other in tables] if looked_ahead else []
    retrace = _Retrace(order, set(byes), moved, met_in, clashes, chosen)

    reasons = {bye: [_by_hand() if bye in moved else _for_bye(bye, ranking, byes_before)] for bye in byes}
    same_unit = ReasonCode.SAME_UNIT_UNAVOIDABLE
    if looked_ahead:
        due = pair_swiss(ranking, met_in, byes=byes_before).bye
        if due is not None and due not in byes:
            reasons[byes[0]] = [Reason(ReasonCode.BYE_AVOIDS_DEAD_END, {"team": byes[0], "other": due})]
        plain = pair_swiss([team for team in order if team not in byes], met_in, units=units)
        if clashes.cost(plain.tables) < clashes.cost(chosen):
            same_unit = ReasonCode.SAME_UNIT_AVOIDS_DEAD_END
    for table in tables:
        if table[0] in moved:
            reasons[table[0]] = [_by_hand(), *_rematches(ReasonCode.REMATCH, table, met_in)]
    rematch = ReasonCode.REMATCH_UNAVOIDABLE if avoid_rematches else ReasonCode.REMATCH_ALLOWED
    for table in sorted((table for table in tables if table[0] not in moved), key=retrace.highest_place):
        team, opponent = sorted(table, key=retrace.places.__getitem__)
        found = [*retrace.seat(team, opponent), *_rematches(rematch, table, met_in)]
        if clashes.share_unit(team, opponent):
            found.append(Reason(same_unit, {"team": team, "other": opponent}))
        if found:
            reasons[table[0]] = found
    return reasons


def _by_hand() -> Reason:
    return Reason(ReasonCode.BY_HAND)


def last_met(team: int, other: int, met_in: Mapping[int, Mapping[int, int]]) -> int:
    """The round, or 0 if they never have."""
    return max(met_in.get(team, {}).get(other, 0), met_in.get(other, {}).get(team, 0))


def _rematches(code: ReasonCode, table: Sequence[int], met_in: Mapping[int, Mapping[int, int]]) -> Iterator[Reason]:
    for team, other in combinations(table, 2):
        if met := last_met(team, other, met_in):
            yield Reason(code, {"team": team, "other": other, "round": met})


def _for_bye(team: int, ranking: Sequence[int], byes_before: Mapping[int, int]) -> Reason:
    due = bye_order(ranking, byes_before)[0]
    if team != due:
        return Reason(ReasonCode.BYE_AVOIDS_REMATCH, {"team": team, "other": due})
    if byes_before.get(team):
        return Reason(ReasonCode.BYE_FEWEST, {"team": team})
    return Reason(ReasonCode.BYE_LOWEST if team == ranking[-1] else ReasonCode.BYE_LOWEST_WITHOUT, {"team": team})


class _Retrace:
    """Seats a round's tables again, top down, to see whom each team could still have had."""

    def __init__(
        self,
        order: Sequence[int],
        byes: set[int],
        by_hand: set[int],
        met_in: Mapping[int, Mapping[int, int]],
        clashes: Clashes,
        looked_ahead: Sequence[Table],
    ) -> None:
        """`looked_ahead` holds the round's tables if the look-ahead chose them."""
        self._looked_ahead = looked_ahead
        self.places = {team: place for place, team in enumerate(order)}
        self._order = order
        self._byes = byes
        self._by_hand = by_hand
        self._met_in = met_in
        self._clashes = clashes
        self._seated: set[int] = set()
        self._waiting = [team for team in reversed(order) if team not in byes and team not in by_hand]
        self._unit_sizes = clashes.unit_sizes(self._waiting)
        self._shared_units = {unit for unit, size in self._unit_sizes.items() if size > 1}
        self._has_history = any(clashes.met.values())

    def highest_place(self, table: Sequence[int]) -> int:
        return min(self.places[team] for team in table)

    def seat(self, team: int, opponent: int) -> list[Reason]:
        """Why the highest team still waiting plays this opponent, unless they are a plain 1 v 2, 3 v 4 and so on."""
        self._waiting.pop()
        index = bisect_left(self._waiting, -self.places[opponent], key=lambda other: -self.places[other])
        count = len(self._waiting) - 1 - index
        named = count if count <= MOST_NAMED + 1 else MOST_NAMED
        reasons = self._out_of_reach(team, opponent)
        reasons += [self._passed_over(team, self._waiting[-1 - nth], opponent) for nth in range(named)]
        if count > named:
            reasons.append(Reason(ReasonCode.MORE_PASSED_OVER, {"team": team, "count": count - named}))
        del self._waiting[index]
        for seated in team, opponent:
            self._seated.add(seated)
            unit = self._clashes.units.get(seated, "")
            self._unit_sizes[unit] -= 1
            if self._unit_sizes[unit] < 2:
                self._shared_units.discard(unit)
        return reasons

    def _out_of_reach(self, team: int, opponent: int) -> list[Reason]:
        """Accounts for the team's opponent in plain order, and for teams nearer than its own, that were not free."""
        place = self.places[team]
        near = self._order[place - place % 2 : min(self.places[opponent], place + 1 + MOST_NAMED)]
        reasons = []
        above = [other for other in near if other in self._seated]
        if len(above) == 1:
            reasons.append(Reason(ReasonCode.SEATED_ABOVE, {"team": team, "other": above[0]}))
        elif above:
            reasons.append(Reason(ReasonCode.SEVERAL_SEATED_ABOVE, {"team": team, "others": above}))
        for other in near:
            if other in self._byes:
                reasons.append(Reason(ReasonCode.NEIGHBOUR_HAS_BYE, {"team": team, "other": other}))
            elif other in self._by_hand:
                reasons.append(Reason(ReasonCode.NEIGHBOUR_BY_HAND, {"team": team, "other": other}))
        return reasons

    def _passed_over(self, team: int, other: int, opponent: int) -> Reason:
        values = {"team": team, "other": other}
        refused, taken = self._cost(team, other), self._cost(team, opponent)
        if refused.rematches > taken.rematches:
            return Reason(ReasonCode.ALREADY_MET, {**values, "round": last_met(team, other, self._met_in)})
        if self._looked_ahead and self._would_cost_no_more(team, other):
            return Reason(ReasonCode.DEAD_END_LATER, values)
        if refused > taken:
            return Reason(ReasonCode.SAME_UNIT, values)
        if not self._shared_units:
            return Reason(ReasonCode.REMATCH_BELOW, values)
        return Reason(ReasonCode.CLASH_BELOW if self._has_history else ReasonCode.SAME_UNIT_BELOW, values)

    def _would_cost_no_more(self, team: int, other: int) -> bool:
        below = pair_swiss([one for one in self._waiting if one != other], self._clashes.met, units=self._clashes.units)
        played = [table for table in self._looked_ahead if table[0] not in self._seated]
        return self._clashes.cost([(team, other), *below.tables]) <= self._clashes.cost(played)

    def _cost(self, team: int, other: int) -> Cost:
        return self._clashes.cost([(team, other)])
