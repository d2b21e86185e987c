"""The plug: all that the rest of the product knows about a format."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from scoring.formats.bracket import Bracket, Match, Meeting
from scoring.formats.graph import fill_bracket
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing import ReasonCode
from scoring.pairing.plans import History, Plan, plan_as_scheduled
from scoring.pairing.styles import Style

if TYPE_CHECKING:  # The rule `format` offers the formats, so the rules import them.
    from scoring.rules import Rules


@dataclass(frozen=True)
class Group:
    """One group of a stage, or a stage with no groups, as its format sees it."""

    rules: "Rules"
    sides: int
    seeds: Sequence[int]
    """Its teams by seed or lot, those that have left too."""
    seeded: bool = False
    """Whether the seeds were earned in an earlier stage."""
    came_from: tuple[str, ...] = ()
    """The group that each seed played the stage before in."""
    lines: tuple[int, ...] = ()
    """Each seed's line, from 0, in a bracket that the organizer laid out."""
    gone: Collection[int] = ()
    """The teams that have left."""
    rounds_played: int = 0
    meetings: Callable[[], Sequence[Sequence[Meeting]]] = tuple
    """Lists the tables and byes of each of those rounds. It is a function because a Swiss never needs them."""


@dataclass(frozen=True)
class Schedule:
    """For a format whose teams and length are fixed by its first round. A bye in it scores nothing."""

    length: Callable[[Group], int]
    due: Callable[[Group], Sequence[int]]
    """The teams that the next round is laid out for, by seed."""
    spare_seats: Callable[[int], int] = lambda _teams: 0
    """How many latecomers can join a schedule that was laid out for this many teams."""
    tables_each: Callable[[Group], int] | None = None
    """Where every team has so many tables whatever the results. One that leaves then forfeits the rest of them."""


@dataclass(frozen=True, eq=False)
class Format:
    key: str
    label: Message
    pair: Callable[[Group, Sequence[int], History], Plan]
    """Plans the next round for the teams that are due and still playing. They come in the order of its style."""
    describe: Callable[[Group], Sequence[Message]]
    """Gives the sentences for the rules page."""
    sides: Collection[int] = (2,)
    styles: Collection[Style] = (Style.ADJACENT,)
    """The values of the rule `pairing` that it can follow."""
    size: int | None = None
    """The number of teams that it is made for, if there is one."""
    takes_lines: Callable[["Rules", int], bool] = lambda _rules, _sides: False
    """Whether the organizer may lay its first round out, under these rules and with so many sides to a table."""
    own_rules: Collection[str] = ()
    """The keys of rules that mean something only in the formats that list them."""
    fixed_rules: Mapping[str, Any] = field(default_factory=dict)
    """Rules that hold in this format whatever the event says."""
    flaws: Callable[["Rules", int], Iterable[BadInput]] = lambda _rules, _sides: ()
    """Why these rules make no sense in it, with so many sides to a table."""
    suit_tiebreaks: Callable[[tuple[str, ...]], tuple[str, ...]] = tuple
    """Replaces any tie-breaks that mean nothing in it, where the organizer names none."""
    schedule: Schedule | None = None
    """With none, every team that is playing is paired by rank, for as many rounds as the rules say."""
    bracket: Callable[[Group], Bracket] | None = None
    """With one, teams rank by how far they get in it. With none, they rank by points."""
    why_paired: Message | None = None
    """Answers "why this opponent?" where neither ranks nor a bracket do."""
    as_scheduled: Message | None = None
    """Says of a draft that no table departs from the schedule."""

    @property
    def scheduled(self) -> bool:
        return self.schedule is not None

    @property
    def eliminates(self) -> bool:
        """Whether results decide who plays on, so that every table needs a winner and the next round waits for it."""
        return self.bracket is not None

    @property
    def forfeits_leavers(self) -> bool:
        return self.schedule is not None and self.schedule.tables_each is not None

    @property
    def chart_name(self) -> Message:
        """What the picture of a scheduled stage is called."""
        return Message(_("Bracket") if self.eliminates else _("Cross table"))

    def check_size(self, teams: int) -> None:
        if self.size not in (None, teams):
            text = _(
                "The format “%(format)s” is for %(size)s teams, and there would be %(teams)s.",
                pgettext("singles", "The format “%(format)s” is for %(size)s players, and there would be %(teams)s."),
            )
            raise BadInput(text, format=self.label, size=self.size, teams=teams, field="teams")

    def length(self, group: Group) -> int:
        return self.schedule.length(group) if self.schedule else group.rules.rounds


@dataclass(frozen=True)
class Elimination:
    """One way of putting teams out."""

    bracket: Callable[[Group], Bracket]
    pair: Callable[[Group, Sequence[int], History], Plan]
    describe: Callable[[Group], Sequence[Message]]


Layout: TypeAlias = Callable[[Group], Sequence[Sequence[Match]]]
"""Lays out a bracket's matches, round by round."""


def seeded_bracket(lay_out: Layout, describe: Callable[[Group], Sequence[Message]]) -> Elimination:
    def bracket(group: Group) -> Bracket:
        return fill_bracket(lay_out(group), group.seeds, group.meetings())

    def pair(group: Group, teams: Sequence[int], _history: History) -> Plan:
        tables = [match.teams for match in bracket(group).next_matches]
        return plan_as_scheduled(tables, teams, ReasonCode.BYE_IN_BRACKET).with_slots(tables)

    return Elimination(bracket, pair, describe)


def elimination_format(key: str, label: Message, kind: Callable[["Rules", int], Elimination], **more: Any) -> Format:
    """Make a format whose `kind` of elimination depends on its rules and sides. `more` are other fields of `Format`."""

    def bracket(group: Group) -> Bracket:
        return kind(group.rules, group.sides).bracket(group)

    more["own_rules"] = [*more.get("own_rules", ()), "final_best_of"]
    return Format(
        key,
        label,
        lambda group, teams, history: kind(group.rules, group.sides).pair(group, teams, history),
        lambda group: kind(group.rules, group.sides).describe(group),
        fixed_rules={"draws": False, "avoid_rematches": True},
        schedule=Schedule(lambda group: len(bracket(group).rounds), lambda group: bracket(group).due),
        bracket=bracket,
        as_scheduled=Message(_("Every table follows the bracket.")),
        **more,
    )


def bracket_format(
    key: str, label: Message, lay_out: Layout, describe: Callable[[Group], Sequence[Message]], **more: Any
) -> Format:
    """Make a format of one seeded bracket."""
    elimination = seeded_bracket(lay_out, describe)
    return elimination_format(key, label, lambda _rules, _sides: elimination, **more)
