"""The brackets of a stage that is only planned, with places such as “Group A, no. 1” standing in for teams."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from scoring.day_plans import StageOutlook, stage_after
from scoring.formats import FORMATS, Group
from scoring.formats.bracket import Bracket
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.rules import Rules
from scoring.stages import StageRequest, Take, deal, spelling

MOST_FROM_TWO_GROUPS = 8
"""Up to so many from two groups, keeping group mates apart leaves only one way to cross them."""


class PlannedBrackets(NamedTuple):
    brackets: dict[str, Bracket]
    """By group. Their teams are numbers that stand for nobody yet."""
    stand_ins: dict[int, Message]


def planned_brackets(
    before: StageOutlook, request: StageRequest, rules: Rules, group_name: Callable[[str], Message]
) -> PlannedBrackets | None:
    """Return None if the format has no bracket, and refuse a stage that cannot work.

    Seeds from several groups follow their records, so a slot names a group only where no result can change it.
    """
    if (bracket_of := FORMATS[rules.format].bracket) is None:
        return None
    stage_after(before, request, rules)
    places, one_group = before.places, before.sections or len(before.groups) == 1
    through = dict(enumerate(places[: request.teams], start=1))
    left_out = {place for _name, place in places[request.teams :]}

    def exact(name: str, place: int) -> Message:
        return Message(_("%(group)s, no. %(rank)s"), group=group_name(name), rank=place)

    def by_seed(seed: int, *, group_known: bool = False) -> Message:
        name, place = through[seed]
        if one_group or request.take is Take.OVERALL:
            return Message(_("No. %(rank)s in the standings"), rank=seed)
        if place in left_out:
            return Message(_("A best no. %(rank)s of the groups"), rank=place)
        return exact(name, place) if group_known else Message(_("A group's no. %(rank)s"), rank=place)

    if request.bracket:
        labels = {str(seed): by_seed(seed) for seed in through}
        labels |= {spelling(f"{name}{place}"): exact(name, place) for name, place in places if name}
        named = {line: spelling(given) for line, given in enumerate(request.bracket) if given is not None}
        stand_ins = {team: labels[label] for team, label in enumerate(named.values(), 1)}
        group = Group(rules, before.sides, list(stand_ins), lines=tuple(named))
        return PlannedBrackets({"": bracket_of(group)}, stand_ins)

    dealt: defaultdict[str, list[int]] = defaultdict(list)
    for seed, name in deal(request, list(through), {seed: name for seed, (name, _place) in through.items()}).items():
        dealt[name].append(seed)
    redealt = bool(request.sections) or (request.groups or 1) > 1
    planned = PlannedBrackets({}, {})
    for name, seeds in sorted(dealt.items()):
        came_from = tuple(through[seed][0] for seed in seeds)
        crossed = len(set(came_from)) == 2 and len(seeds) <= MOST_FROM_TWO_GROUPS and len(seeds) % 2 == 0
        crossed = crossed and request.take is Take.BY_GROUP and FORMATS[rules.format].takes_lines(rules, before.sides)
        known = not redealt and (crossed or len(set(came_from)) == 1)
        planned.brackets[name] = bracket_of(Group(rules, before.sides, seeds, came_from=came_from if known else ()))
        planned.stand_ins.update(
            (seed, Message(_("To be drawn")) if request.seed else by_seed(seed, group_known=known)) for seed in seeds
        )
    return planned
