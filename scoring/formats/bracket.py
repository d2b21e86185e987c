"""A bracket as a graph of matches, filled in from the rounds as they were really played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeAlias

from scoring.messages import Message


class Position(NamedTuple):
    """Where a match stands in its bracket. Both count from 0."""

    round: int
    slot: int


@dataclass(frozen=True)
class Seed:
    number: int


@dataclass(frozen=True)
class Winner:
    of: Position


@dataclass(frozen=True)
class Loser:
    of: Position


Source: TypeAlias = Seed | Winner | Loser


class Meeting(NamedTuple):
    """A table of a published round, or with one team a bye."""

    slot: int | None
    teams: tuple[int, ...]
    finished: bool
    winner: int | None
    """None too if both teams were absent."""
    table: int | None = None


@dataclass(frozen=True)
class Match:
    """A format lays out where its teams come from and what they play for. `fill_bracket` adds who they are."""

    name: Message
    sources: tuple[Source, Source]
    loser_place: int
    """Where the loser finishes, unless a later match takes it. A winner that none takes finishes one place higher."""
    why: Message | None = None
    """Answers "why this opponent?", unless two seeds meet."""
    sides: tuple[int | None, int | None] = (None, None)
    """None is a side that nobody fills, or nobody yet."""
    meeting: Meeting | None = None
    """None until its round is published, and if nobody was left to play it."""
    decided: bool = False

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(team for team in self.sides if team)

    @property
    def winner(self) -> int | None:
        return self.meeting.winner if self.meeting else None

    @property
    def loser(self) -> int | None:
        played = self.meeting and len(self.meeting.teams) == 2 and self.winner
        return next(team for team in self.teams if team != self.winner) if played else None


class Stakes(NamedTuple):
    """The places between which a team can still finish. As a sort key it puts the team that got further first."""

    worst: int
    best: int


class Progress(NamedTuple):
    """How far a team has got: its latest match, and the places left to it."""

    position: Position
    match: Match
    stakes: Stakes


@dataclass(frozen=True)
class Bracket:
    seeds: Sequence[int]
    rounds: Sequence[Sequence[Match]]
    """In each, the matches for higher places come first."""
    published: int

    @property
    def next_matches(self) -> Sequence[Match]:
        return self.rounds[self.published] if self.published < len(self.rounds) else ()

    def matches(self) -> Iterator[tuple[Position, Match]]:
        for number, matches in enumerate(self.rounds):
            yield from ((Position(number, slot), match) for slot, match in enumerate(matches))

    def ends_at(self, position: Position) -> bool:
        """Say whether a match is its winner's last, as a final is."""
        return Winner(position) not in self._sources

    @cached_property
    def _sources(self) -> set[Source]:
        return {source for _position, match in self.matches() for source in match.sources}

    @cached_property
    def stakes(self) -> dict[Position, Stakes]:
        """What each match is played for."""
        stakes: dict[Position, Stakes] = {}
        leads_to: dict[Source, Stakes] = {}
        for position, match in reversed(list(self.matches())):
            won, lost = leads_to.get(Winner(position)), leads_to.get(Loser(position))
            stakes[position] = Stakes(
                lost.worst if lost else match.loser_place, won.best if won else match.loser_place - 1
            )
            leads_to.update(dict.fromkeys(match.sources, stakes[position]))
        return stakes

    @cached_property
    def progress(self) -> dict[int, Progress]:
        progress = {}
        for position, match in self.matches():
            worst, best = stakes = self.stakes[position]
            for team in match.teams:
                if team == match.winner:
                    left = Stakes(best, best) if self.ends_at(position) else stakes
                else:
                    left = Stakes(worst, worst) if match.decided else stakes
                progress[team] = Progress(position, match, left)
        return progress

    def is_out(self, team: int) -> bool:
        """Say whether a team has no match left to play."""
        return team not in self.progress or self.progress[team].stakes.worst == self.progress[team].stakes.best

    def merit(self, team: int) -> tuple[float, ...]:
        """Sort the team that got further first. It is equal for teams that went out together."""
        if team not in self.progress:
            return (inf,)
        position, _match, stakes = self.progress[team]
        return (*stakes, -position.round)


def fill_bracket(
    layout: Sequence[Sequence[Match]], seeds: Sequence[int], rounds: Sequence[Sequence[Meeting]]
) -> Bracket:
    """Put the teams into a layout. A published round stands as it was seated, whatever was corrected since."""
    known: dict[Source, int | None] = {Seed(number): team for number, team in enumerate(seeds, start=1)}
    filled = []
    for number, matches in enumerate(layout):
        due = [replace(match, sides=(known.get(match.sources[0]), known.get(match.sources[1]))) for match in matches]
        filled.append(_as_played(due, rounds[number]) if number < len(rounds) else due)
        for slot, match in enumerate(filled[-1]):
            known[Winner(Position(number, slot))] = match.winner
            known[Loser(Position(number, slot))] = match.loser
    return Bracket(seeds, filled, len(rounds))


def _as_played(due: Sequence[Match], meetings: Sequence[Meeting]) -> list[Match]:
    by_slot = {meeting.slot: meeting for meeting in meetings}
    seated = {team for meeting in meetings for team in meeting.teams}
    return [_with_meeting(match, by_slot.get(slot), seated) for slot, match in enumerate(due)]


def _with_meeting(match: Match, meeting: Meeting | None, seated: set[int]) -> Match:
    """A team that withdrew keeps its side, so that it ranks by the round it had reached."""
    teams = meeting.teams if meeting else ()
    newcomers = [team for team in teams if team not in match.sides]
    first, second = (
        side if side in teams else newcomers.pop(0) if newcomers else None if side in seated else side
        for side in match.sides
    )
    return replace(match, sides=(first, second), meeting=meeting, decided=meeting is None or meeting.finished)
