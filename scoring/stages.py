"""What an organizer may ask of a later stage, and how its teams are then laid out in groups or a bracket."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Self

from scoring.formats import FORMATS
from scoring.groups import MAX_GROUPS
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.pairing import draw_order
from scoring.rules import Rules

# As a roster names them, with what to call each when it has several groups.
_DIVISIONS = (
    (re.compile(r"混[合双]|男女"), "混合组"),
    (re.compile(r"男"), "男子组"),
    (re.compile(r"女"), "女子组"),
    (re.compile(r"\bmixed\b", re.IGNORECASE), "Mixed"),
    (re.compile(r"\b(women|female|ladies|girls)", re.IGNORECASE), "Women"),
    (re.compile(r"\b(men|mens|male|boys)\b", re.IGNORECASE), "Men"),
)


class Take(StrEnum):
    BY_GROUP = "by_group"
    """As many from each group as all can send, and then the best of the next-placed."""
    OVERALL = "overall"


@dataclass(frozen=True)
class StageRequest:
    teams: int
    rules: Mapping[str, Any] = field(default_factory=dict)
    """The stage's own, such as its format."""
    carry_points: bool = False
    take: Take = Take.BY_GROUP
    groups: int | None = None
    """How many to deal the teams into."""
    seed: str = ""
    """With one, groups are drawn from pots. Without, they are dealt in a snake."""
    sections: Sequence[int] = ()
    """The sizes of groups of consecutive seeds, which rank one after another."""
    bracket: Sequence[str | int | None] = ()
    """From top to bottom: a group and place such as A1, a seed's number, or None for a bye."""
    mix_groups: bool | None = None
    """Whether teams from different groups meet. By default they do, unless the groups are men's and women's."""

    def to_json(self) -> dict[str, Any]:
        """Return it as the API takes it, without what is as usual."""
        usual, rules = asdict(StageRequest(0)), dict(self.rules)
        shape = {key: rules.pop(key) for key in ("format", "rounds") if key in rules}
        given = {**asdict(self), "rules": rules, "sections": tuple(self.sections), "bracket": tuple(self.bracket)}
        changed = {key: value for key, value in given.items() if value != usual[key]}
        return shape | {key: list(value) if isinstance(value, tuple) else value for key, value in changed.items()}

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> Self:
        values = {key: value for key, value in given.items() if value is not None}
        shape = {key: values.pop(key) for key in ("format", "rounds") if key in values}
        take = Take(values.pop("take", Take.BY_GROUP))
        return cls(**{**values, "rules": {**values.get("rules", {}), **shape}, "take": take})


def check_request(request: StageRequest, rules: Rules, sides: int) -> None:
    """Refuse what cannot work whoever qualifies. `rules` are all that would apply in the stage."""
    if request.teams < sides:
        raise BadInput(_("A stage needs at least %(sides)s to go through."), sides=sides, field="teams")
    if len(layouts := [key for key in ("groups", "sections", "bracket") if getattr(request, key)]) > 1:
        raise BadInput(_("Choose only one of %(keys)s."), keys=layouts, field=layouts[-1])
    if request.mix_groups is False and layouts:
        raise BadInput(_("Choose only one of %(keys)s."), keys=["mix_groups", *layouts], field="mix_groups")
    most = min(MAX_GROUPS, request.teams // sides)
    if request.groups is not None and not 1 <= request.groups <= most:
        text = _("The %(teams)s that go through can make 1 to %(most)s groups.")
        raise BadInput(text, teams=request.teams, most=most, field="groups")
    if request.seed and not request.groups:
        raise BadInput(_("A seed draws groups from pots, so it needs a number of groups."), field="seed")
    sections = request.sections
    if sections and (sum(sections) != request.teams or min(sections) < sides or len(sections) > MAX_GROUPS):
        raise BadInput(
            _("Give at most %(most)s sections of %(sides)s or more, which add up to %(teams)s, not %(total)s."),
            most=MAX_GROUPS,
            sides=sides,
            teams=request.teams,
            total=sum(sections),
            field="sections",
        )
    if request.bracket:
        _check_bracket(request, rules, sides)


def check_whoever_qualifies(request: StageRequest, rules: Rules, sides: int, *, from_groups: bool) -> None:
    """Refuse the sizes and brackets that no field could make right, before it is known who is entered."""
    _check_bracket_count(request)
    if request.mix_groups or (request.mix_groups is None and not from_groups):
        each, spare = divmod(request.teams, request.groups or 1)
        for size in request.sections or [each, each + bool(spare)]:
            check_size(size, rules, sides)


def _check_bracket_count(request: StageRequest) -> None:
    """All that can be checked of a bracket while it is not known which groups its teams will come from."""
    named = Counter(spelling(line) for line in request.bracket if line is not None)
    if twice := next((line for line in request.bracket if line is not None and named[spelling(line)] > 1), None):
        raise BadInput(_("The bracket names “%(given)s” twice."), given=excerpt(twice), field="bracket")
    if named and len(named) != request.teams:
        text = _("The bracket names %(named)s different places, and %(teams)s go through.")
        raise BadInput(text, named=len(named), teams=request.teams, field="bracket")


def check_size(teams: int, rules: Rules, sides: int) -> None:
    """Refuse a group of a later stage that its format cannot take, or in which sitting out would decide a place."""
    chosen = FORMATS[rules.format]
    if teams < sides:
        raise BadInput(
            _("A group needs at least %(sides)s, and one would have %(teams)s."),
            sides=sides,
            teams=teams,
            field="teams",
        )
    chosen.check_size(teams)
    sitting_out = 0 if chosen.scheduled else teams % sides
    one_table = sides > 2 and teams < 2 * sides
    if sitting_out and (rules.rounds == 1 or (one_table and rules.rounds * sitting_out % teams)):
        raise BadInput(
            _("With %(teams)s in this stage, sitting out would decide a place. Take %(fewer)s or %(more)s."),
            teams=teams,
            fewer=teams - sitting_out,
            more=teams - sitting_out + sides,
            field="teams",
        )


def deal(request: StageRequest, seeds: Sequence[int], came_from: Mapping[int, str]) -> dict[int, str]:
    """Return each team's group in the new stage."""
    names, count = string.ascii_uppercase, request.groups or 1
    kept_apart = groups_kept_apart(request, [came_from[team] for team in seeds])
    if kept_apart:
        return {team: kept_apart[came_from[team]] for team in seeds}
    if request.sections:
        return dict(
            zip(seeds, (names[at] for at, size in enumerate(request.sections) for _ in range(size)), strict=True)
        )
    if count == 1:
        return dict.fromkeys(seeds, "")
    groups: dict[int, str] = {}
    for turn, start in enumerate(range(0, len(seeds), count)):
        pot = seeds[start : start + count]
        backwards = turn % 2 and not request.seed
        order = draw_order(request.seed, pot) if request.seed else pot
        groups.update(zip(order, names[:count][::-1] if backwards else names, strict=False))
    return {team: groups[team] for team in seeds}


def groups_kept_apart(request: StageRequest, groups: Sequence[str]) -> dict[str, str]:
    """Return the new group of each of these old ones, or nothing if their teams are to meet."""
    names = list(dict.fromkeys(groups))
    if request.mix_groups is False and len(names) > 1:
        return dict(zip(names, names, strict=True))
    divisions = {name: next((whole for words, whole in _DIVISIONS if words.search(name)), name) for name in names}
    named = set(divisions.values()) & {whole for _words, whole in _DIVISIONS}
    # Naming the groups in a bracket is choosing that they meet. Seeds' numbers say nothing of the kind.
    crossed = any(line and not str(line).isdecimal() for line in request.bracket)
    if request.mix_groups is not None or crossed or not named or len(set(divisions.values())) < 2:
        return {}
    if (request.groups or 1) > 1 or request.sections or request.bracket:
        text = _("That would mix the groups %(groups)s. If they are to meet, choose to mix them (mix_groups).")
        raise BadInput(text, groups=names, field="mix_groups")
    sizes = Counter(divisions.values())
    return {name: whole if sizes[whole] > 1 else name for name, whole in divisions.items()}


def bracket_lines(bracket: Sequence[str | int | None], came_from: Sequence[str]) -> list[int]:
    """Return each seed's line, from 0, in the organizer's own bracket. `came_from` names the seeds' groups."""
    places: Counter[str] = Counter()
    labels, seed_of = [], {str(seed): seed - 1 for seed in range(1, len(came_from) + 1)}
    for seed, group in enumerate(came_from):
        places[group] += 1
        labels.append(f"{group}{places[group]}")
        seed_of[spelling(labels[-1])] = seed
    lines: dict[int, int] = {}
    for line, given in enumerate(bracket):
        if given is None:
            continue
        found = given - 1 if isinstance(given, int) and 0 < given <= len(labels) else seed_of.get(spelling(given))
        if found is None:
            text = _("The bracket names “%(given)s”, but those that go through are %(labels)s.")
            raise BadInput(text, given=excerpt(given), labels=labels, field="bracket")
        if found in lines:
            raise BadInput(_("The bracket names “%(given)s” twice."), given=labels[found], field="bracket")
        lines[found] = line
    if missing := [label for seed, label in enumerate(labels) if seed not in lines]:
        raise BadInput(_("The bracket leaves out %(labels)s."), labels=missing, field="bracket")
    return [lines[seed] for seed in range(len(labels))]


def _check_bracket(request: StageRequest, rules: Rules, sides: int) -> None:
    size = len(request.bracket)
    if not FORMATS[rules.format].takes_lines(rules, sides):
        raise BadInput(_("Only a seeded bracket for two sides can be laid out by hand."), field="bracket")
    if size < 2 or size & (size - 1) or size > 4 * request.teams:
        text = _("A bracket has 2, 4, 8, 16… lines, with a bye in each that is left over. This one has %(size)s.")
        raise BadInput(text, size=size, field="bracket")
    if any(pair == (None, None) for pair in zip(request.bracket[::2], request.bracket[1::2], strict=True)):
        raise BadInput(_("Two byes cannot meet in the bracket's first round."), field="bracket")


def spelling(label: object) -> str:
    """Make “a 1”, “Ａ１” and “A组第1” one."""
    return re.sub(r"[\s组組第名]", "", unicodedata.normalize("NFKC", str(label))).casefold()
