"""The rules that every game has. Each game adds its own in a subclass."""

from dataclasses import dataclass

from scoring.fields import Choice, Flag, Keys, Points, Whole, rule
from scoring.limits import MAX_ROUNDS, MAX_TEAMS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.points import Quarters
from scoring.verdicts import Outcome

FORMATS = {"swiss": _("Swiss")}


@dataclass(frozen=True, kw_only=True)
class Rules:
    format: str = rule(Choice(FORMATS), _("Format"), _("How the first stage is paired."))
    rounds: int = rule(Whole(1, MAX_ROUNDS), _("Number of rounds"))
    minutes: int | None = rule(
        Whole(1, 600), _("Minutes per round"), _("Leave it empty for no time limit."), optional=True
    )
    avoid_rematches: bool = rule(
        Flag(), _("Avoid rematches"), _("Teams that have met are kept apart, even if they are next in rank.")
    )
    avoid_same_unit: bool = rule(
        Flag(), _("Keep a unit's teams apart"), _("As far as that can be done without a rematch.")
    )
    tiebreaks: tuple[str, ...] = rule(
        Keys(), _("Tie-breaks"), _("Teams level on points are ranked by each of these in turn.")
    )
    prizes: int = rule(Whole(0, MAX_TEAMS), _("Prize places"), _("The standings draw a line after this place."))
    unit_teams: int = rule(
        Whole(1, MAX_TEAMS),
        _("Teams that count for a unit"),
        _("A unit's total is that of this many of its best teams."),
    )
    max_teams: int | None = rule(
        Whole(2, MAX_TEAMS),
        _("Most teams"),
        _("Binds public sign-up; an organizer is only warned. Leave it empty for no limit."),
        optional=True,
    )
    teams_per_unit: int | None = rule(
        Whole(1, MAX_TEAMS),
        _("Most teams from one unit"),
        _("Binds public sign-up; an organizer is only warned. Leave it empty for no limit."),
        optional=True,
    )


USUAL_RULES = {
    "format": "swiss",
    "minutes": None,
    "avoid_rematches": True,
    "avoid_same_unit": False,
    "prizes": 8,
    "unit_teams": 3,
    "max_teams": None,
    "teams_per_unit": None,
}


@dataclass(frozen=True, kw_only=True)
class OutcomePoints:
    win: Quarters = rule(Points(), _("Win"))
    draw: Quarters = rule(Points(), _("Draw"))
    loss: Quarters = rule(Points(), _("Loss"))

    def __post_init__(self) -> None:
        if not self.win >= self.draw >= self.loss or self.win == self.loss:
            raise BadInput(_("A win must earn more than a loss, and a draw must lie between them."))

    def of(self, outcome: Outcome) -> Quarters:
        return {Outcome.WIN: self.win, Outcome.DRAW: self.draw, Outcome.LOSS: self.loss}[outcome]
