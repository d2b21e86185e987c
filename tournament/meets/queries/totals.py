"""What a meet's finished events add up to, for each person and for each unit."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from scoring.points import Thousandths, to_thousandths
from scoring.seasons import points_by_team, sum_of_best
from scoring.standings.places import with_places
from tournament.meets.queries.meets import Summary, events_of, find_meet, summaries_of
from tournament.models import Event, Meet
from tournament.state.records import TeamInfo
from tournament.teams.services.entries import name_key


class Placing(NamedTuple):
    """One player in one finished event."""

    event: Event
    team: TeamInfo
    name: str
    points: Thousandths

    @property
    def id(self) -> str:
        return f"{self.event.slug}/{self.team.number}/{self.name}"

    @property
    def spelling(self) -> tuple[str, str]:
        return name_key(self.name), name_key(self.team.unit)


@dataclass(frozen=True, eq=False)
class Total:
    """A person's or a unit's."""

    name: str
    unit: str
    """Empty in a unit's own."""
    points: Thousandths
    by_event: Mapping[str, Thousandths]
    """By slug, whether or not it is among the best that count."""
    placings: Sequence[Placing] = ()


@dataclass(frozen=True, eq=False)
class Totals:
    events: Sequence[Event]
    """Those that are finished."""
    final: bool
    people: Sequence[tuple[int, Total]]
    """Each with its rank, best first."""
    units: Sequence[tuple[int, Total]]

    @cached_property
    def to_check(self) -> list[list[Total]]:
        """The people of each name that has several rows, units, or entries in one event. Those in doubt come first."""
        by_name: defaultdict[str, list[Total]] = defaultdict(list)
        for _rank, person in self.people:
            by_name[name_key(person.name)].append(person)
        listed = [
            people
            for people in by_name.values()
            if len(people) > 1
            or len({one.spelling for one in people[0].placings}) > 1
            or len(people[0].placings) > len(people[0].by_event)
        ]
        return sorted(listed, key=_in_doubt, reverse=True)

    @property
    def doubts(self) -> int:
        return sum(map(_in_doubt, self.to_check))


def may_be_one(people: Sequence[Total]) -> bool:
    """Whether any two of them never played in the same event."""
    return any(one.by_event.keys().isdisjoint(other.by_event) for one, other in combinations(people, 2))


def _in_doubt(people: Sequence[Total]) -> bool:
    return may_be_one(people) or any(len(one.placings) > len(one.by_event) for one in people)


def totals_of(meet: Meet) -> Totals:
    return _totals(meet.slug, tuple(event.play_stamp for event in events_of(meet)))


@lru_cache(maxsize=8)
def _totals(slug: str, _play_stamps: tuple[str, ...]) -> Totals:
    """Every change to a meet renews its events' stamps."""
    meet = find_meet(slug)
    summaries, scale = summaries_of(meet), list(map(to_thousandths, meet.place_points))
    earned = {one: points_by_team(one.ranks, scale) for one in summaries if one.event.finished_at}
    return Totals(
        events=[one.event for one in earned],
        final=len(earned) == len(summaries),
        people=_ranked(_people(meet, earned)),
        units=_ranked(_units(earned)),
    )


def _people(meet: Meet, earned: Mapping[Summary, Mapping[int, Thousandths]]) -> Iterable[Total]:
    said: dict[tuple[int | None, str, str], str] = {
        (team, name, unit): person
        for team, name, unit, person in meet.identities.values_list("team", "name", "unit", "person")
    }
    people: defaultdict[Hashable, list[Placing]] = defaultdict(list)
    for summary, points in earned.items():
        for team in summary.teams.values():
            for name in dict.fromkeys(team.players + team.former_players):
                placing = Placing(summary.event, team, name, points.get(team.number, 0))
                spelling = placing.spelling
                people[said.get((team.id, *spelling)) or said.get((None, *spelling)) or spelling].append(placing)
    for placings in people.values():
        by_event: dict[str, Thousandths] = {}
        for one in placings:  # Nobody earns twice in one event.
            by_event[one.event.slug] = max(one.points, by_event.get(one.event.slug, 0))
        latest = placings[-1]
        yield Total(latest.name, latest.team.unit, sum_of_best(by_event.values(), meet.best), by_event, placings)


def _units(earned: Mapping[Summary, Mapping[int, Thousandths]]) -> Iterable[Total]:
    names: dict[str, str] = {}
    units: defaultdict[str, dict[str, Thousandths]] = defaultdict(dict)
    for summary, points in earned.items():
        amounts: defaultdict[str, list[Thousandths]] = defaultdict(list)
        for team, amount in points.items():
            if unit := summary.teams[team].unit:
                names.setdefault(name_key(unit), unit)
                amounts[name_key(unit)].append(amount)
        for key, own in amounts.items():
            units[key][summary.event.slug] = sum_of_best(own, summary.unit_teams)
    return (Total(names[key], "", sum(by_event.values()), by_event) for key, by_event in units.items())


def _ranked(totals: Iterable[Total]) -> list[tuple[int, Total]]:
    return list(with_places(sorted(totals, key=lambda total: -total.points), lambda total: total.points))
