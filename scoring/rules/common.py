"""The rules that every game has."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from scoring.fields import Choice, Flag, Keys, Parts, Section, Several, Whole, rule, senseless_mix
from scoring.formats import FORMATS
from scoring.limits import MAX_FIRST_TABLE, MAX_HANDS, MAX_ROUNDS, MAX_TEAMS
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.styles import Style
from scoring.prizes import Tier
from scoring.verdicts import Earned

MAX_TIERS = 10
RANK_BY = {
    "points": _("Points"),
    "wins": _("Wins"),
    "level_score": _("Level score"),
    "level_difference": _("Level difference"),
    "levels_climbed": _("Levels climbed"),
    "score": _("Own score"),
    "score_difference": _("Score difference"),
}
"""The tie-breaks that may rank first, in a game that has them."""
_STYLES = {style.value: style.label.text for style in Style}


@dataclass(frozen=True, kw_only=True)
class Rules:
    FOR_NEW_EVENTS: ClassVar[Mapping[str, object]] = {"same_round": None}
    """The rules that new events get another value of than the default, which stored events get."""

    format: str = rule(
        Choice({key: one.label.text for key, one in FORMATS.items()}),
        _("Format"),
        _("How the first stage is paired."),
        default="swiss",
        per_stage=True,
        section=Section.PAIRING,
    )
    rounds: int = rule(
        Whole(1, MAX_ROUNDS),
        _("Number of rounds"),
        _("For a Swiss. A round robin or a knock-out takes as many as it needs."),
        default=4,
        per_stage=True,
        section=Section.PAIRING,
    )
    minutes: int | None = rule(
        Whole(1, 600),
        _("Minutes per round"),
        _("Leave it empty for no time limit."),
        default=None,
        optional=True,
        per_stage=True,
        section=Section.PAIRING,
        bears_on_pairing=False,
    )
    pairing: str = rule(
        Choice(_STYLES),
        _("Pairing style"),
        _("Who plays whom. Halves, and first and last, are counted among those with the same record."),
        default=Style.ADJACENT.value,
        per_stage=True,
        section=Section.PAIRING,
    )
    first_pairing: str | None = rule(
        Choice(_STYLES, unset=_("Like the other rounds")),
        _("Pairing style of the first round"),
        _("For a Swiss whose first round differs, as when seeds are to meet the weakest."),
        default=None,
        optional=True,
        per_stage=True,
        section=Section.PAIRING,
    )
    advance: int = rule(
        Whole(1, 3),
        _("How many go on from each table"),
        _("In a knock-out at tables of three or four."),
        default=1,
        per_stage=True,
        section=Section.PAIRING,
    )
    avoid_rematches: bool = rule(
        Flag(),
        _("Avoid rematches"),
        _(
            "Teams that have met are kept apart, even if they are next in rank.",
            pgettext("singles", "Players who have met are kept apart, even if they are next in rank."),
        ),
        default=True,
        section=Section.PAIRING,
    )
    avoid_same_unit: bool = rule(
        Flag(),
        _("Keep a unit's teams apart", pgettext("singles", "Keep a unit's players apart")),
        _("As far as that can be done without a rematch."),
        default=False,
        section=Section.PAIRING,
    )
    first_table: int = rule(
        Whole(1, MAX_FIRST_TABLE),
        _("Number of the first table"),
        _("Tables are numbered from here, so that divisions can share a hall."),
        default=1,
        section=Section.PAIRING,
    )
    rank_by: str = rule(
        Choice(RANK_BY),
        _("Rank first by"),
        _("With anything but points here, points can be a tie-break."),
        default="points",
        per_stage=True,
        section=Section.STANDINGS,
    )
    tiebreaks: tuple[str, ...] = rule(
        Keys(),
        _("Tie-breaks"),
        _("Those who are level on that are ranked by each of these in turn."),
        default=["wins", "lot"],
        per_stage=True,
        section=Section.STANDINGS,
    )
    same_round: str | None = rule(
        Choice(
            {"seed": _("By seed"), "shared": _("They share the place"), "tiebreaks": _("By the tie-breaks")},
            unset=_("By earned seeds, or else shared"),
        ),
        _("Out in the same round"),
        _("In a knock-out. Only seeds from an earlier stage are earned."),
        default="seed",
        optional=True,
        per_stage=True,
        section=Section.STANDINGS,
    )
    prizes: int = rule(
        Whole(0, MAX_TEAMS),
        _("Prize places"),
        _("The standings draw a line after this place."),
        default=8,
        section=Section.PRIZES,
    )
    prize_tiers: tuple[Tier, ...] = rule(
        Several(Parts(Tier), MAX_TIERS),
        _("Named prizes"),
        _("Such as one first prize and three second prizes. If there are any, they set the number of prize places."),
        default=[],
        section=Section.PRIZES,
    )
    unit_teams: int = rule(
        Whole(1, MAX_TEAMS),
        _("Teams that count for a unit", pgettext("singles", "Players who count for a unit")),
        _(
            "A unit's total is that of this many of its best teams.",
            pgettext("singles", "A unit's total is that of this many of its best players."),
        ),
        default=3,
        section=Section.PRIZES,
    )
    max_teams: int | None = rule(
        Whole(2, MAX_TEAMS),
        _("Most teams", pgettext("singles", "Most players")),
        _("Binds public sign-up; an organizer is only warned. Leave it empty for no limit."),
        default=None,
        optional=True,
        section=Section.ENTRY,
    )
    teams_per_unit: int | None = rule(
        Whole(1, MAX_TEAMS),
        _("Most teams from one unit", pgettext("singles", "Most players from one unit")),
        _("Binds public sign-up; an organizer is only warned. Leave it empty for no limit."),
        default=None,
        optional=True,
        section=Section.ENTRY,
    )

    partners_by_lot: bool = rule(
        Flag(),
        _("Partners are drawn by lot"),
        _("Rosters and sign-up then take one person at a time. It does nothing where everyone plays alone."),
        default=False,
        section=Section.ENTRY,
    )

    @classmethod
    def chosen_by(cls, settings: Mapping[str, Any], standing: "Rules | None" = None) -> type["Rules"]:
        """Return the class that declares these settings, for a game in which one rule decides which others it has.

        If they lack that rule, it has its `standing` value, or else its default.
        """
        return cls

    @property
    def prize_places(self) -> int:
        return sum(tier.places for tier in self.prize_tiers) or self.prizes

    @property
    def places_played_for(self) -> int:
        """How many places a bracket of two sides plays for: 2 with only a final, 4 with a match for third."""
        return 2

    @property
    def tables_per_match(self) -> int:
        """More than one in a team event."""
        return 1

    @property
    def most_reserves(self) -> int:
        return 0

    @property
    def points_are_looked_up(self) -> bool:
        """Whether points go by lead or by place, so that neither the outcome nor the mark tells them."""
        return False

    @property
    def first_style(self) -> Style:
        return Style(self.first_pairing or self.pairing)

    @property
    def later_style(self) -> Style:
        return Style(self.pairing)

    @property
    def bands_by_wins(self) -> bool:
        """Whether a band is those level on wins, as few are level on points once the margin counts."""
        return bool(getattr(self, "margin_points", None)) or self.rank_by != "points"

    def bye_beside(self, bye: Earned, played: Iterable[Earned]) -> Earned:
        """Return what a bye comes to in a complete round, given what every side that `played` in it earned."""
        return bye

    def about_byes(self) -> list[Message]:
        """Say what a bye earns in a Swiss, unless that is told with the game's other awards."""
        return []

    def unsuited_styles(self) -> dict[str, Any]:
        """Return the pairing rules that the format cannot follow, each with the value that leaves pairing to it."""
        chosen, unsuited = FORMATS[self.format], dict[str, Any]()
        if self.later_style not in chosen.styles:
            unsuited["pairing"] = Style.ADJACENT.value
        if self.first_pairing and "first_pairing" not in chosen.own_rules:
            unsuited["first_pairing"] = None
        return unsuited

    @property
    def uncounted(self) -> Collection[str]:
        """The keys of the game's tie-breaks that mean nothing under these rules."""
        return ()

    def idle(self) -> Iterator[str]:
        """Yield the keys of the rules that the others leave with no effect."""
        if self.prize_tiers:
            yield "prizes"

    def implied_by(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return the other keys that follow when these are changed, unless they are named too."""
        if changes.get("rank_by") == "points":
            return {"tiebreaks": [key for key in self.tiebreaks if key != "points"]}
        return {}

    def flaws(self) -> Iterator[BadInput]:
        """Why these rules should not be chosen, such as a mix that makes no sense. Stored rules load all the same."""
        if self.rank_by == "points" and "points" in self.tiebreaks:
            why = Message(_("Points can be a tie-break only where something else ranks first."))
            yield senseless_mix(type(self), "tiebreaks", "rank_by", why)
        for key in self.unsuited_styles():
            yield BadInput(
                _("The pairing style “%(style)s” (%(key)s) does not go with the format “%(format)s” (format)."),
                style=Style(getattr(self, key)).label,
                key=key,
                format=FORMATS[self.format].label,
                field=key,
            )


def hand_limit() -> Any:
    """The rule `max_hands`, for a game to declare among its own."""
    return rule(
        Whole(1, MAX_HANDS),
        _("Most hands at a table"),
        _("The table ends after this many. Leave it empty for no limit."),
        default=None,
        optional=True,
        per_stage=True,
        bears_on_pairing=False,
    )
