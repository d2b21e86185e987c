"""The plan of a whole event, made ahead of time: its later stages, and what each will take."""

import datetime
import string
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from scoring.formats import FORMATS, Group
from scoring.formats.knockout import KNOCKOUT
from scoring.formats.round_robin import ROUND_ROBIN
from scoring.formats.swiss import SWISS
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from scoring.stages import StageRequest, Take, bracket_lines, check_request, check_size, deal, spelling

TABLES_PER_REFEREE = 8


@dataclass(frozen=True)
class DayPlan:
    stages: Mapping[int, StageRequest] = field(default_factory=dict)
    """By the number that each will have. Those that have started stay, in case they are taken back."""
    teams: int | None = None
    """How many are expected, until the draw."""
    groups: int = 1
    """How many the first stage is to have, until they are dealt."""
    starts_at: datetime.time | None = None
    break_minutes: int = 10

    def after(self, stage: int) -> list[StageRequest]:
        return [self.stages[number] for number in sorted(self.stages) if number > stage]

    def to_json(self) -> dict[str, Any]:
        return {
            "stages": {str(number): stage.to_json() for number, stage in self.stages.items()},
            "teams": self.teams,
            "groups": self.groups,
            "starts_at": self.starts_at and self.starts_at.isoformat("minutes"),
            "break_minutes": self.break_minutes,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        stages = {int(number): StageRequest.from_json(one) for number, one in stored.get("stages", {}).items()}
        starts_at = datetime.time.fromisoformat(stored["starts_at"]) if stored.get("starts_at") else None
        return cls(**{**stored, "stages": stages, "starts_at": starts_at})


@dataclass(frozen=True)
class StageOutlook:
    number: int
    rules: Rules
    groups: Mapping[str, int]
    """The size of each."""
    sides: int
    sections: bool = False

    @property
    def label(self) -> Message:
        return FORMATS[self.rules.format].label

    @property
    def teams(self) -> int:
        return sum(self.groups.values())

    @property
    def places(self) -> list[tuple[str, int]]:
        """Each place in each group: the winners, then the runners-up, and so on. Sections rank as one group."""
        sizes = {"": self.teams} if self.sections else self.groups
        ranks = range(1, max(sizes.values()) + 1)
        return [(name, place) for place in ranks for name, size in sizes.items() if place <= size]

    @property
    def rounds(self) -> int:
        groups = (Group(self.rules, self.sides, range(1, size + 1)) for size in set(self.groups.values()))
        return max(map(FORMATS[self.rules.format].length, groups), default=0)

    @property
    def tables(self) -> int:
        """The most that one round can need."""
        return sum(size // self.sides for size in self.groups.values()) * self.rules.tables_per_match

    @property
    def referees(self) -> int:
        return -(-self.tables // TABLES_PER_REFEREE)

    @property
    def warning(self) -> Message | None:
        """Say if the smallest group cannot play so many rounds without meeting again."""
        size = min(filter(None, self.groups.values()), default=0)
        most = (size - 1) // (self.sides - 1) + (size % self.sides > 0)
        if FORMATS[self.rules.format].scheduled or not self.rules.avoid_rematches or not 0 < most < self.rounds:
            return None
        text = _(
            "Stage %(stage)s: a field of %(size)s can play only %(most)s rounds without meeting again, not %(rounds)s."
        )
        return Message(text, stage=self.number, size=size, most=most, rounds=self.rounds)


def even_groups(teams: int, count: int) -> dict[str, int]:
    each, spare = divmod(teams, count)
    return {string.ascii_uppercase[at] if count > 1 else "": each + (at < spare) for at in range(count)}


def stage_after(before: StageOutlook, request: StageRequest, rules: Rules) -> StageOutlook:
    """Work out the stage that a request would start if nobody left, or refuse it."""
    check_request(request, rules, before.sides)
    if request.teams > before.teams:
        text = _("%(teams)s are to go through, but the stage before has only %(before)s.")
        raise BadInput(text, teams=request.teams, before=before.teams, field="teams")
    came_from = [name for name, _place in before.places[: request.teams]]
    if request.bracket:
        _check_labels_are_certain(request, before.places)
        bracket_lines(request.bracket, came_from)
    sizes = Counter(deal(request, range(request.teams), dict(enumerate(came_from))).values())
    for size in sizes.values():
        check_size(size, rules, before.sides)
    return StageOutlook(before.number + 1, rules, dict(sorted(sizes.items())), before.sides, len(request.sections) > 1)


def _check_labels_are_certain(request: StageRequest, places: Sequence[tuple[str, int]]) -> None:
    """Refuse a bracket that only some results would fit, as its stage could then not start as planned."""
    if len({name for name, _place in places}) == 1:
        return
    # Those of one tier are seeded by their records, so a seed's number tells the tier but not the group.
    tiers = [place if request.take is Take.BY_GROUP else 0 for _name, place in places]
    tier_of = {spelling(f"{name}{place}"): tier for (name, place), tier in zip(places, tiers, strict=True)}
    numbers = {str(seed): tier for seed, tier in enumerate(tiers[: request.teams], start=1)}
    named = [given for given in request.bracket if given is not None]
    labels = [given for given in named if not isinstance(given, int) and spelling(given) in tier_of]
    doubtful = {*tiers[request.teams :], *(numbers.get(spelling(given)) for given in named if given not in labels)}
    for given in named:
        tier = tier_of[spelling(given)] if given in labels else numbers.get(spelling(given))
        if tier is None or (given in labels and tier in doubtful):
            text = _("“%(given)s” may not be among those that go through, or may be named twice. Use %(labels)s.")
            certain = [
                str(seed) if tier in doubtful else f"{name}{place}"
                for seed, ((name, place), tier) in enumerate(zip(places[: request.teams], tiers, strict=False), 1)
            ]
            raise BadInput(text, given=excerpt(given), labels=certain, field="bracket")


def end_times(plan: DayPlan, stages: Sequence[StageOutlook]) -> list[datetime.timedelta]:
    """Return when each stage ends, counted from midnight, as far as the start and the rounds' lengths are known."""
    ends: list[datetime.timedelta] = []
    if plan.starts_at:
        minutes = 60 * plan.starts_at.hour + plan.starts_at.minute - plan.break_minutes
        for stage in stages:
            if stage.rules.minutes is None:
                break
            minutes += stage.rounds * (stage.rules.minutes + plan.break_minutes)
            ends.append(datetime.timedelta(minutes=minutes))
    return ends


class Template(NamedTuple):
    name: Message
    first_format: str
    first_groups: int
    stages: Sequence[StageRequest]


def templates(teams: int, sides: int) -> dict[str, Template]:
    """Return the usual shapes of a day, sized for this many teams."""
    few = 8 if teams >= 16 else 4
    top = 16 if teams >= 24 else 8
    groups = next((count for count in (16, 8, 4) if teams >= 4 * count), 2)
    knockout, round_robin = {"format": KNOCKOUT.key}, {"format": ROUND_ROBIN.key}
    if sides > 2:
        finalists = sides**2 if teams >= 2 * sides**2 else sides
        return {
            "knockout": Template(
                Message(_("Swiss, then a knock-out")), SWISS.key, 1, [StageRequest(finalists, knockout)]
            )
        }
    return {
        "knockout": Template(Message(_("Swiss, then a knock-out")), SWISS.key, 1, [StageRequest(few, knockout)]),
        "crossed": Template(
            Message(_("Round-robin groups, then a crossed bracket")),
            ROUND_ROBIN.key,
            groups,
            [StageRequest(2 * groups, knockout)],
        ),
        "sections": Template(
            Message(_("Preliminaries, then sections")),
            SWISS.key,
            1,
            [StageRequest(top, round_robin, sections=[4] * (top // 4))],
        ),
        "places": Template(
            Message(_("Swiss, groups, then a bracket for every place")),
            SWISS.key,
            1,
            [StageRequest(top, round_robin, groups=top // 4), StageRequest(top // 2, {**knockout, "places": top // 2})],
        ),
    }
