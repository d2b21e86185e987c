"""The rules of any game in which one team plays another."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.deciders import Decider
from scoring.fields import Choice, Flag, Parts, Points, PointsByLead, Section, Whole, rule, senseless_mix
from scoring.limits import MAX_GAMES, MAX_LEADS, MAX_TEAMS
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths, equal_share
from scoring.rules.common import Rules
from scoring.verdicts import Outcome

MAX_BOARDS = 8
MAX_RESERVES = 8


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
        Whole(2, MAX_TEAMS, empty=_("Not set")),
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
        _("With more than 1 (团体赛), each entry fields a side at every table."),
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
    def points_for_a_draw(self) -> Thousandths:
        """Never less than the narrowest loss earns: with points by lead, it is then half of that table's points."""
        if self.margin_points and self.points.draw < self.margin_points[0][1]:
            return equal_share(self.margin_points[0])
        return self.points.draw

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
        if outcome is Outcome.DRAW:
            return self.points_for_a_draw
        if self.margin_points is None:
            return self.points.of(outcome)
        winner, loser = self.margin_points[min(max(lead, 0), len(self.margin_points) - 1)]
        return winner if outcome is Outcome.WIN else loser
