"""How a bracket's round may be seated otherwise than it was: by trading places, or after a corrected winner."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.pairing.plans import Seating, slots_after_swaps
from tournament.state.records import RoundInfo, StageInfo
from tournament.state.snapshot import Snapshot


class WrongTeam(NamedTuple):
    seated: int
    due: int
    """The team that should have its seat, by the results as they now stand."""


def due_slots(snapshot: Snapshot, played: RoundInfo) -> dict[int, int]:
    """Return the slot of each team that the results before a round now put into it. Only a bracket has any."""
    stage = snapshot.stage_of(played)
    earlier = [one for one in snapshot.rounds_of(stage) if one.number < played.number]
    brackets = snapshot.brackets_of(stage, earlier).values()
    return {team: slot for one in brackets for slot, match in enumerate(one.next_matches) for team in match.teams}


def wrong_teams(snapshot: Snapshot) -> list[WrongTeam]:
    """Find the teams that sit in the current round, still to play, on a result that has been corrected since."""
    played, stage = snapshot.current, snapshot.stage
    if played is None or played.complete or not stage.format.eliminates or len(snapshot.rounds_of(stage)) < 2:
        return []
    before, due = snapshot.round(played.number - 1), due_slots(snapshot, played)
    return [
        WrongTeam(team, verdict.winner)
        for table in played.still_out
        for team in table.teams
        if team in before.table_of and (verdict := before.table_of[team].verdict) and verdict.winner not in (None, team)
        if verdict.winner and due.get(verdict.winner) == played.slots.get(team) != played.slots.get(verdict.winner)
    ]


def slots_of(
    stage: StageInfo, seating: Seating, laid_out: Seating, slots: Mapping[int, int], due: Mapping[int, int]
) -> dict[int, int]:
    """Return the slots of a changed seating, or refuse it.

    Teams may trade places, and one that is `due` may come in, in place of any that is not.
    """
    wanted = set(seating.teams)
    mended = {team: slot for team, slot in (dict(due) | dict(slots)).items() if team in wanted}
    matches: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for team in dict.fromkeys([*laid_out.teams, *mended]):
        if team in mended:
            matches[stage.group_of[team], mended[team]].append(team)
    old = Seating(
        [one for one in matches.values() if len(one) > 1], [one[0] for one in matches.values() if len(one) == 1]
    )
    dropped = set(laid_out.teams) - wanted
    sizes = sorted(map(len, old.parties)) == sorted(map(len, seating.parties))
    if wanted != mended.keys() or not dropped.isdisjoint(due) or not sizes:
        raise BadInput(
            _("In a knock-out, teams can trade places, but the bracket decides who plays and how many byes there are.")
        )
    # After a corrected semi-final the bracket says which table is the final, in whatever order the two are given.
    due_together: defaultdict[tuple[str, int | None], set[int]] = defaultdict(set)
    for team in wanted:
        due_together[stage.group_of[team], due.get(team)].add(team)
    if wanted <= due.keys() and set(map(frozenset, due_together.values())) == set(map(frozenset, seating.parties)):
        kept = {frozenset(party) for party in laid_out.parties}
        if all(slots.get(party[0]) == due[party[0]] for party in seating.parties if frozenset(party) in kept):
            return {team: due[team] for team in wanted}
    return slots_after_swaps(old, mended, seating, stage.group_of)
