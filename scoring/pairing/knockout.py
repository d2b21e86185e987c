"""The seeded knock-out bracket, filled in from the rounds as they were really played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Slots: TypeAlias = list[int | None]


class Meeting(NamedTuple):
    """A table of a published round, or with one team a bye."""

    teams: tuple[int, ...]
    finished: bool
    winner: int | None
    """None too if both teams were absent."""
    table: int | None = None


@dataclass(frozen=True)
class Match:
    slots: tuple[int | None, int | None]
    """None is a place that nobody fills, or nobody yet."""
    meeting: Meeting | None = None
    """None until its round is published, and if nobody was left to play it."""

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(team for team in self.slots if team)

    @property
    def winner(self) -> int | None:
        return self.meeting.winner if self.meeting else None

    @property
    def loser(self) -> int | None:
        decided = self.meeting and len(self.meeting.teams) == 2 and self.winner
        return next(team for team in self.teams if team != self.winner) if decided else None


@dataclass(frozen=True)
class Bracket:
    seeds: Sequence[int]
    columns: Sequence[Sequence[Match]]
    """One for each round. The last holds the final, and after it the third-place match if there is one."""
    published: int

    @property
    def next_matches(self) -> Sequence[Match]:
        return self.columns[self.published] if self.published < len(self.columns) else ()

    def ranking(self) -> list[int]:
        """By how far each team got. Teams that go out in the same round rank by seed."""
        progress = dict.fromkeys(self.seeds, (0, 0))
        for depth, column in enumerate(self.columns):
            for position, match in enumerate(column):
                for_third = depth == len(self.columns) - 1 and position > 0
                decided = match.meeting.finished if match.meeting else depth < self.published
                for team in match.teams:
                    standing = 2 if team == match.winner else 0 if decided else 1
                    # Playing for third lies between losing a semi-final and still being in one.
                    progress[team] = (depth - 1, 1 + standing) if for_third else (depth, 4 * standing)
        return sorted(progress, key=progress.__getitem__, reverse=True)


def knockout_length(teams: int) -> int:
    return max(teams - 1, 0).bit_length()


def fill_bracket(seeds: Sequence[int], rounds: Sequence[Sequence[Meeting]], *, third_place: bool) -> Bracket:
    length = knockout_length(len(seeds))
    slots: Slots = [seeds[seed - 1] if seed <= len(seeds) else None for seed in _seed_order(length)]
    columns: list[list[Match]] = []
    for depth in range(length):
        matches = [Match(pair) for pair in zip(slots[::2], slots[1::2], strict=True)]
        if third_place and depth == length - 1 and len(seeds) >= 4:
            first, second = (match.loser for match in columns[-1])
            matches.append(Match((first, second)))
        columns.append(_as_played(matches, rounds[depth]) if depth < len(rounds) else matches)
        slots = [match.winner for match in columns[-1]]
    return Bracket(seeds, columns, len(rounds))


def _seed_order(rounds: int) -> list[int]:
    """1, 8, 4, 5, 2, 7, 3, 6 for three rounds."""
    order = [1]
    for _round in range(rounds):
        order = [seed for higher in order for seed in (higher, 2 * len(order) + 1 - higher)]
    return order


def _as_played(expected: Sequence[Match], meetings: Sequence[Meeting]) -> list[Match]:
    """Teams may have been swapped, or an earlier result corrected since. Each meeting takes its nearest place.

    Between two places the earlier table takes the earlier one, so the table that played the final stays the final.
    """
    place_of = {team: place for place, match in enumerate(expected) for team in match.teams}
    placed: dict[int, Meeting] = {}

    def strangeness(meeting: Meeting) -> tuple[bool, int]:
        places = {place_of.get(team) for team in meeting.teams}
        return None in places, len(places)

    for meeting in sorted(meetings, key=strangeness):
        own = [place_of[team] for team in meeting.teams if team in place_of and place_of[team] not in placed]
        place = min(own) if own else next((free for free in range(len(expected)) if free not in placed), None)
        if place is not None:
            placed[place] = meeting
    seated = {team for meeting in meetings for team in meeting.teams}
    return [_with_meeting(match, placed.get(place), seated) for place, match in enumerate(expected)]


def _with_meeting(expected: Match, meeting: Meeting | None, seated: set[int]) -> Match:
    """A team that withdrew keeps its slot, so that it ranks by the round it had reached."""
    teams = meeting.teams if meeting else ()
    newcomers = [team for team in teams if team not in expected.slots]
    first, second = (
        slot if slot in teams else newcomers.pop(0) if newcomers else None if slot in seated else slot
        for slot in expected.slots
    )
    return Match((first, second), meeting)
