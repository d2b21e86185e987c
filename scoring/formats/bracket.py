"""A bracket: its matches round by round, and how far each team has got in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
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
    scores: Mapping[int, int] | None = None
    """Of a finished table of three or four."""


@dataclass(frozen=True)
class Match:
    """A format lays out the first four fields: where its teams come from, and what they play for."""

    name: Message
    sources: tuple[Source, ...]
    """Empty where each round is laid out afresh."""
    loser_place: int
    """Where the loser finishes, unless a later match takes it. A winner that none takes finishes one place higher."""
    why: Message | None = None
    """Answers "why this opponent?", unless two seeds meet."""
    sides: tuple[int | None, ...] = (None, None)
    """None is a side that nobody fills, or nobody yet."""
    meeting: Meeting | None = None
    """None until its round is published, and if nobody was left to play it."""
    decided: bool = False
    through: tuple[int, ...] = ()
    """Its winner, or at a larger table those who go on."""
    best_place: int = 1
    """The highest that its teams can still reach."""
    last: bool = False
    """Whether its winner plays no further, as in a final."""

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
    progress: Mapping[int, Progress]
    due: Sequence[int]
    """The teams that the next round is for, by seed."""
    linked: bool = True
    """Whether each match's teams come from matches named beforehand, so that it can be drawn with lines."""

    @property
    def next_matches(self) -> Sequence[Match]:
        return self.rounds[self.published] if self.published < len(self.rounds) else ()

    def matches(self) -> Iterator[tuple[Position, Match]]:
        return with_positions(self.rounds)

    def match_at(self, position: Position) -> Match:
        return self.rounds[position.round][position.slot]

    def is_out(self, team: int) -> bool:
        """Say whether a team has no match left to play."""
        return team not in self.progress or self.progress[team].stakes.worst == self.progress[team].stakes.best

    def merit(self, team: int) -> tuple[float, ...]:
        """Sort the team that got further first. It is equal for teams that went out together."""
        if team not in self.progress:
            return (inf,)
        position, _match, stakes = self.progress[team]
        return (*stakes, -position.round)


def with_positions(rounds: Sequence[Sequence[Match]]) -> Iterator[tuple[Position, Match]]:
    for number, matches in enumerate(rounds):
        yield from ((Position(number, slot), match) for slot, match in enumerate(matches))
