"""How a bracket's round may be seated otherwise than it was: by trading places, or after a corrected winner."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.plans import Seating, slots_after_swaps
from tournament.state.records import RoundInfo, StageInfo
from tournament.state.snapshot import Snapshot


class WrongTeam(NamedTuple):
    seated: int
    due: int
    """The team that should have its seat, by the results as they now stand."""
    seated_won: bool = False
    """Whether the seat is the loser's second chance, which the winner has no need of."""


def due_slots(snapshot: Snapshot, played: RoundInfo) -> dict[int, int]:
    """Return the slot of each team that the results before a round now put into it. Only a bracket has any."""
    stage = snapshot.stage_of(played)
    earlier = [one for one in snapshot.rounds_of(stage) if one.number < played.number]
    brackets = snapshot.brackets_of(stage, earlier).values()
    due = {team: slot for one in brackets for slot, match in enumerate(one.next_matches) for team in match.teams}
    # Where teams are drawn, one is due where it sits, or else where the opponent sits that it beat.
    for team in (team for one in brackets for team in one.due if team not in due):
        opponents = earlier[-1].table_of[team].teams if earlier and team in earlier[-1].table_of else ()
        due[team] = next((played.slots[one] for one in (team, *opponents) if one in played.slots), len(played.teams))
    return due


def wrong_teams(snapshot: Snapshot) -> list[WrongTeam]:
    """Find the teams that sit in the current round, still to play, on a result that has been corrected since."""
    played, stage = snapshot.current, snapshot.stage
    if played is None or played.complete or not stage.format.eliminates or len(snapshot.rounds_of(stage)) < 2:
        return []
    due = due_slots(snapshot, played)
    still_to_play = [team for team, table in played.table_of.items() if not (table.finished or team in snapshot.gone)]
    if snapshot.game.sides > 2:
        missing = [team for team in due if team not in played.teams]
        return list(map(WrongTeam, (team for team in still_to_play if team not in due), missing))
    found = []
    for team in still_to_play:
        last = next((one.table_of[team] for one in snapshot.rounds_of(stage)[-2::-1] if team in one.table_of), None)
        winner = last.verdict.winner if last and last.verdict else None
        other = next((one for one in last.teams if one != team), None) if last and winner else None
        if not other or not due.get(other) == played.slots.get(team) != played.slots.get(other):
            continue
        # Where both are at tables, seating the winner mends both.
        if other == winner or not (other in played.table_of or other in snapshot.gone):
            found.append(WrongTeam(team, other, seated_won=team == winner))
    return found


def slots_of(
    stage: StageInfo, seating: Seating, laid_out: Seating, slots: Mapping[int, int], due: Mapping[int, int]
) -> dict[int, int]:
    """Return the slots of a changed seating, or refuse it.

    Teams may trade places, and one that is `due` may come in, in place of any that is not.
    """
    wanted, sides = set(seating.teams), max(map(len, seating.tables))
    if sides > 2:
        return _larger_tables(stage, seating, laid_out, due, sides)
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
            _(
                "In a knock-out, teams can trade places, but the bracket decides who plays and how many byes there "
                "are.",
                pgettext(
                    "singles",
                    "In a knock-out, players can trade places, but the bracket decides who plays and how many byes "
                    "there are.",
                ),
            )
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


def _larger_tables(
    stage: StageInfo, seating: Seating, laid_out: Seating, due: Mapping[int, int], sides: int
) -> dict[int, int]:
    """There are no forfeits at these, so after a withdrawal the tables may be made up afresh of those who are due."""
    wanted, before = set(seating.teams), set(laid_out.teams)
    byes = Counter(stage.group_of[team] for team in seating.byes)
    if not before & due.keys() <= wanted <= before | due.keys() or max(byes.values(), default=0) >= sides:
        raise BadInput(_("In a knock-out, seat everybody who is still in and nobody else, with as few byes as can be."))
    return {}
