"""The rules that every game has. Each game adds its own in a subclass."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from scoring.deciders import Decider
from scoring.fields import Choice, Flag, Keys, Parts, Points, PointsByLead, Section, Several, Whole, rule, senseless_mix
from scoring.formats import FORMATS
from scoring.limits import MAX_FIRST_TABLE, MAX_GAMES, MAX_HANDS, MAX_LEADS, MAX_ROUNDS, MAX_TEAMS
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.styles import Style
from scoring.points import ONE_POINT, Thousandths, equal_share, from_thousandths
from scoring.prizes import Tier
from scoring.verdicts import Earned, Outcome

MAX_TIERS = 10
MAX_BOARDS = 8
MAX_RESERVES = 8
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


@dataclass(frozen=True, kw_only=True)
class LargerTableRules(Rules):
    """The rules of any game with three or four sides at a table."""

    table_points: tuple[Thousandths, ...] | None = rule(
        Several(Points(), 4),
        _("Points by place"),
        _("From first to last, such as 3 1 0. Equal scores share their places. Leave it empty to earn the score."),
        default=None,
        optional=True,
        section=Section.POINTS,
    )
    sit_out_points: Thousandths | None = rule(
        Points(),
        _("Points for sitting out"),
        _("Leave it empty for the average of those who play, which is 0 where points add up to 0."),
        default=None,
        optional=True,
        section=Section.POINTS,
    )

    @property
    def points_are_looked_up(self) -> bool:
        return self.table_points is not None

    @property
    def points_of_a_bye(self) -> Thousandths | None:
        """What sitting out earns, or None where only the round's scores can tell what is average."""
        return equal_share(self.table_points or [0]) if self.sit_out_points is None else self.sit_out_points

    def about_byes(self) -> list[Message]:
        if (points := self.points_of_a_bye) is None:
            return [Message(_("Sitting out earns the round's average score, once all are in. It is no win."))]
        return [Message(_("Sitting out earns %(points)s, and is no win."), points=from_thousandths(points))]

    def points_for(self, score: int, table: Sequence[int]) -> Thousandths:
        """Return what a score earns, given all those of its table."""
        if self.table_points is None:
            return score * ONE_POINT
        above = sum(other > score for other in table)
        return equal_share(self.table_points[above : above + table.count(score)])

    def misfit(self, sides: int) -> Message | None:
        """Say why `table_points` cannot serve at a table of so many, if it cannot."""
        if self.table_points is None or len(self.table_points) == sides:
            return None
        return Message(_("Give %(sides)s numbers, one for each place at a table."), sides=sides)

    def flaws(self) -> Iterator[BadInput]:
        yield from super().flaws()
        given = list(self.table_points or ())
        if given and (given != sorted(given, reverse=True) or given[0] == given[-1]):
            text = _("Points by place (table_points): no place may earn more than a better one, nor all the same.")
            yield BadInput(text, field="table_points")


@dataclass(frozen=True, kw_only=True)
class OutcomePoints:
    win: Thousandths = rule(Points(), _("Win"), default=2)
    draw: Thousandths = rule(Points(), _("Draw"), default=1)
    loss: Thousandths = rule(Points(), _("Loss"), default=0)

    def flaws(self) -> Iterator[BadInput]:
        if not self.win >= self.draw >= self.loss or self.win == self.loss:
            yield BadInput(_("A win must earn more than a loss, and a draw must lie between them."))

    def of(self, outcome: Outcome) -> Thousandths:
        return {Outcome.WIN: self.win, Outcome.DRAW: self.draw, Outcome.LOSS: self.loss}[outcome]


@dataclass(frozen=True, kw_only=True)
class TwoSidedRules(Rules):
    """The rules of any game in which one team plays another."""

    FOR_NEW_EVENTS = {**Rules.FOR_NEW_EVENTS, "annul_leavers": True}

    points: OutcomePoints = rule(
        Parts(OutcomePoints),
        _("Points for a table"),
        _("Two decimals and negatives are allowed."),
        default={},
        per_stage=True,
        section=Section.POINTS,
    )
    margin_points: tuple[tuple[Thousandths, Thousandths], ...] | None = rule(
        PointsByLead(),
        _("Points by lead"),
        _(
            "In place of the points for a win and a loss: winner:loser at a lead of 0, 1, 2 and so on. "
            "The last pair serves for any larger lead. Leave it empty if every win earns the same."
        ),
        default=None,
        optional=True,
        per_stage=True,
        section=Section.POINTS,
    )
    both_absent: Thousandths | None = rule(
        Points(),
        _("Points for each when both are absent"),
        _(
            "Leave it empty for those of an absent team.",
            pgettext("singles", "Leave it empty for those of an absent player."),
        ),
        default=None,
        optional=True,
        section=Section.POINTS,
    )
    offender_lead: int | None = rule(
        Whole(0, MAX_LEADS, empty=_("That of a forfeit")),
        _(
            "Least lead at a table ruled against a team",
            pgettext("singles", "Least lead at a table ruled against a player"),
        ),
        _(
            "The other team wins by at least this much. Leave it empty for the lead that a forfeit gives.",
            pgettext(
                "singles",
                "The other player wins by at least this much. Leave it empty for the lead that a forfeit gives.",
            ),
        ),
        default=None,
        optional=True,
        section=Section.POINTS,
    )
    draws: bool = rule(
        Flag(), _("Tables may be drawn"), _("In a knock-out they never are."), default=True, per_stage=True
    )
    equal_levels: str = rule(
        Choice({decider.value: decider.words.name for decider in Decider}),
        _("Where a table may not be drawn, it goes to"),
        _("Except with an extra hand, this decides only between equals: any lead at all wins."),
        default="extra_hand",
        per_stage=True,
    )
    best_of: int = rule(
        Whole(1, MAX_GAMES),
        _("Games at each table"),
        _("3 makes every table a best of three. The series earns the points once."),
        default=1,
        per_stage=True,
        section=Section.PAIRING,
    )
    final_best_of: int | None = rule(
        Whole(1, MAX_GAMES, empty=_("Like the other tables")),
        _("Games in the final"),
        _("3 makes the final alone a best of three. Leave it empty if it is no different."),
        default=None,
        optional=True,
        per_stage=True,
        section=Section.PAIRING,
        bears_on_pairing=False,
    )
    third_place: bool = rule(
        Flag(),
        _("Play for third place"),
        _("In a knock-out, beside the final, at table 2."),
        default=True,
        per_stage=True,
        section=Section.PAIRING,
    )
    places: int | None = rule(
        Whole(2, MAX_TEAMS),
        _("Places played for"),
        _("In a knock-out, 8 or 16 has losers play on for each of those places. Usually left empty."),
        default=None,
        optional=True,
        per_stage=True,
        section=Section.PAIRING,
    )
    cycles: int = rule(
        Whole(1, 8),
        _("Times through a round robin"),
        _("2 makes a double round robin."),
        default=1,
        per_stage=True,
        section=Section.PAIRING,
    )
    annul_leavers: bool = rule(
        Flag(),
        _("Annul the tables of early leavers"),
        _(
            "In a round robin, if a team leaves with fewer than half of its tables played, none counts for anybody.",
            pgettext(
                "singles",
                "In a round robin, if a player leaves with fewer than half of their tables played, none counts for "
                "anybody.",
            ),
        ),
        default=False,
        per_stage=True,
        section=Section.STANDINGS,
    )
    share_sides: bool = rule(
        Flag(),
        _("Assign north-south and east-west"),
        _(
            "Each team gets both as evenly as can be. If not, the teams choose at the table.",
            pgettext("singles", "Each player gets both as evenly as can be. If not, the players choose at the table."),
        ),
        default=False,
        section=Section.PAIRING,
    )

    boards: int = rule(
        Whole(1, MAX_BOARDS),
        _("Tables in a match"),
        _("More than 1 makes a team event (团体赛), in which each entry fields a side at every table."),
        default=1,
        section=Section.ENTRY,
    )
    reserves: int = rule(
        Whole(0, MAX_RESERVES),
        _("Most reserves"),
        _("Players that an entry may have beyond those who fill its tables."),
        default=0,
        section=Section.ENTRY,
    )
    match_by: str = rule(
        Choice({"wins": _("More tables or games won"), "level_score": _("The higher sum of level scores")}),
        _("A match goes to"),
        _("For a match of several tables or games. It earns its points once."),
        default="wins",
        per_stage=True,
        section=Section.POINTS,
    )

    @property
    def tables_per_match(self) -> int:
        return self.boards

    @property
    def most_reserves(self) -> int:
        return self.reserves

    @property
    def places_played_for(self) -> int:
        return self.places or (4 if self.third_place else 2)

    def flaws(self) -> Iterator[BadInput]:
        yield from super().flaws()
        if self.places and self.places & (self.places - 1):
            yield BadInput(_("Places played for (places) must be 2, 4, 8, 16 and so on."), field="places")
        if self.reserves and self.boards == 1:
            why = Message(_("Reserves need a match of several tables. Otherwise make a substitution."))
            yield senseless_mix(type(self), "reserves", "boards", why)
        for key in (key for key in ("boards", "best_of") if self.margin_points and getattr(self, key) > 1):
            why = Message(_("A match earns the points of a win, a draw or a loss, whatever the leads."))
            yield senseless_mix(type(self), "margin_points", key, why)

    @property
    def points_are_looked_up(self) -> bool:
        return self.margin_points is not None

    def idle(self) -> Iterator[str]:
        yield from super().idle()
        yield "advance"
        if self.draws:
            yield "equal_levels"
        if self.boards == 1:
            yield "reserves"
        if self.boards == self.best_of == (self.final_best_of or 1) == 1:
            yield "match_by"
        if self.places:
            yield "third_place"
        elif self.later_style.drawn:
            yield "places"

    @property
    def decider(self) -> Decider:
        return Decider(self.equal_levels)

    @property
    def any_lead_wins(self) -> bool:
        """Whether a lead that would be a draw elsewhere is a win."""
        return not self.draws and self.decider is not Decider.EXTRA_HAND

    @property
    def least_win(self) -> Thousandths:
        """What the narrowest win earns, and so a forfeit win or a bye that has no points of its own."""
        return self.points_for(Outcome.WIN, 0)

    @property
    def points_of_a_table_still_out(self) -> Thousandths:
        """What each side counts as having when the next round is paired without its result."""
        return sum(self.margin_points[0]) // 2 if self.margin_points else self.points.draw

    @property
    def least_ruled_lead(self) -> int:
        """The least lead at a table that is ruled against a team."""
        return self.offender_lead or 0

    def points_for(self, outcome: Outcome, lead: int) -> Thousandths:
        """Return what a side earns at a table that was played. `lead` is the winner's, and counts as 0 if negative."""
        if self.margin_points is None or outcome is Outcome.DRAW:
            return self.points.of(outcome)
        winner, loser = self.margin_points[min(max(lead, 0), len(self.margin_points) - 1)]
        return winner if outcome is Outcome.WIN else loser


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
