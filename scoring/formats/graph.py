"""Fills in a bracket that is a graph of seeds, winners and losers, from the rounds as they were really played."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.formats.bracket import (
    Bracket,
    Loser,
    Match,
    Meeting,
    Position,
    Progress,
    Seed,
    Source,
    Stakes,
    Winner,
    with_positions,
)


def fill_bracket(
    layout: Sequence[Sequence[Match]], seeds: Sequence[int], rounds: Sequence[Sequence[Meeting]]
) -> Bracket:
    """Put the teams into a layout. A published round stands as it was seated, whatever was corrected since."""
    stakes = _stakes(layout)
    leading_on = {source for matches in layout for match in matches for source in match.sources}
    known: dict[Source, int | None] = {Seed(number): team for number, team in enumerate(seeds, start=1)}
    filled = []
    for number, matches in enumerate(layout):
        positions = [Position(number, slot) for slot in range(len(matches))]
        due = [
            Match(
                match.name,
                match.sources,
                match.loser_place,
                match.why,
                sides=tuple(map(known.get, match.sources)),
                best_place=stakes[position].best,
                last=Winner(position) not in leading_on,
            )
            for position, match in zip(positions, matches, strict=True)
        ]
        if number >= len(rounds):
            filled.append(due)
            continue
        filled.append(_as_played(due, rounds[number]))
        _take_the_other(known, filled, {team for match in filled[-1] if match.meeting for team in match.meeting.teams})
        for position, match in zip(positions, filled[-1], strict=True):
            known[Winner(position)], known[Loser(position)] = match.winner, match.loser
    progress = {
        team: Progress(position, match, _left_to(team, match, stakes[position]))
        for position, match in with_positions(filled)
        for team in match.teams
    }
    next_round = {team for matches in filled[len(rounds) :][:1] for match in matches for team in match.teams}
    return Bracket(seeds, filled, len(rounds), progress, [team for team in seeds if team in next_round])


def _take_the_other(known: dict[Source, int | None], filled: Sequence[Sequence[Match]], seated: set[int]) -> None:
    """After a correction, a team that should be waiting for a later match may have played on in its opponent's place.

    The opponent then waits in its place, so that no team is due in two matches.
    """
    used = {source for matches in filled for match in matches for source in match.sources}
    for source, team in known.items():
        if team in seated and source not in used and not isinstance(source, Seed):
            others = [other for other in filled[source.of.round][source.of.slot].teams if other not in seated]
            known[source] = others[0] if others else None


def _stakes(layout: Sequence[Sequence[Match]]) -> dict[Position, Stakes]:
    """Work out what each match is played for, from the last back to the first."""
    stakes: dict[Position, Stakes] = {}
    leads_to: dict[Source, Stakes] = {}
    for position, match in reversed(list(with_positions(layout))):
        won, lost = leads_to.get(Winner(position)), leads_to.get(Loser(position))
        stakes[position] = Stakes(lost.worst if lost else match.loser_place, won.best if won else match.loser_place - 1)
        leads_to.update(dict.fromkeys(match.sources, stakes[position]))
    return stakes


def _left_to(team: int, match: Match, stakes: Stakes) -> Stakes:
    """This holds only if no later match has the team."""
    if team == match.winner:
        return Stakes(stakes.best, stakes.best) if match.last else stakes
    return Stakes(stakes.worst, stakes.worst) if match.decided else stakes


def _as_played(due: Sequence[Match], meetings: Sequence[Meeting]) -> list[Match]:
    by_slot = {meeting.slot: meeting for meeting in meetings}
    seated = {team for meeting in meetings for team in meeting.teams}
    return [with_meeting(match, by_slot.get(slot), seated) for slot, match in enumerate(due)]


def with_meeting(match: Match, meeting: Meeting | None, seated: set[int]) -> Match:
    """A team that withdrew keeps its side, so that it ranks by the round it had reached."""
    teams = meeting.teams if meeting else ()
    newcomers = [team for team in teams if team not in match.sides]
    sides = tuple(
        side if side in teams else newcomers.pop(0) if newcomers else None if side in seated else side
        for side in match.sides
    )
    through = (meeting.winner,) if meeting and meeting.winner else ()
    return replace(match, sides=sides, meeting=meeting, decided=meeting is None or meeting.finished, through=through)
