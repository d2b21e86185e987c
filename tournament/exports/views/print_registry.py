"""Every print-out. To add one: an entry here, its contents, and `templates/exports/printing/KEY.html`, _ for -."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from django.http import HttpRequest

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.exports.views import papers, print_contents
from tournament.standings.queries.next_stage import planned_stage
from tournament.state.snapshot import Snapshot


class Moment(Enum):
    BEFORE = _("Before play")
    EACH_ROUND = _("For each round")
    AFTER = _("Results and prizes")
    FURTHER = _("More papers")
    """Those that a plain contest does without, which the list folds away."""


Obstacle = Callable[[Snapshot], Message | None]


@dataclass(frozen=True)
class PrintOut:
    key: str
    """Its address, and the name of its route."""
    moment: Moment
    title: str
    description: str
    contents: Callable[[HttpRequest, Snapshot], print_contents.PrintOutContents]
    obstacle: Obstacle = lambda snapshot: None
    """Why it cannot be printed yet."""
    batch: int = 1200
    """The most items on one page of the browser, which takes long to lay out more."""
    suits: Callable[[Snapshot], bool] = lambda snapshot: True
    """Whether it is listed for an event at all."""

    @property
    def route(self) -> str:
        return f"printing:{self.key}"

    @property
    def template(self) -> str:
        return f"exports/printing/{self.key.replace('-', '_')}.html"


def _unless(ready: Callable[[Snapshot], object], why: str) -> Obstacle:
    return lambda snapshot: None if ready(snapshot) else Message(why)


_no_teams = _unless(
    lambda snapshot: snapshot.teams, _("Enter the teams first.", pgettext("singles", "Enter the players first."))
)
_no_round = _unless(lambda snapshot: snapshot.rounds, _("Publish a round first. A draft is never printed."))
_no_referees = _unless(
    lambda snapshot: snapshot.event.referees.filter(revoked_at=None).exists(), _("Add a referee under Hall first.")
)
_unfinished = _unless(lambda snapshot: snapshot.finished, _("Finish the event first: until then ranks may change."))
_no_prizes = _unless(lambda snapshot: snapshot.rules.prize_places, _("This event's rules give no prize places."))
_no_units = _unless(
    lambda snapshot: any(team.unit for team in snapshot.teams.values()),
    _("No team has a unit.", pgettext("singles", "No player has a unit.")),
)
_no_matches = _unless(
    lambda snapshot: snapshot.is_team_event and snapshot.rounds,
    _("They are for a published round whose matches have several tables."),
)
_no_chart = _unless(
    lambda snapshot: any(stage.format.scheduled for stage in snapshot.stages) or bool(planned_stage(snapshot)),
    _("Only a round robin or a knock-out has one."),
)

PRINT_OUTS = [
    PrintOut(
        "tables",
        Moment.EACH_ROUND,
        _("Table list by table"),
        _("Who plays at each table, for the wall and the referees."),
        print_contents.tables,
        _no_round,
    ),
    PrintOut(
        "names",
        Moment.EACH_ROUND,
        _("Table list by name"),
        _("Every player in pinyin order, with their table."),
        print_contents.names,
        _no_round,
    ),
    PrintOut(
        "slips",
        Moment.EACH_ROUND,
        _("Result slips"),
        _("One for each table, with names and signature lines. Cut along the dashes."),
        print_contents.slips,
        _no_round,
        batch=300,
    ),
    PrintOut(
        "line-ups",
        Moment.EACH_ROUND,
        _("Line-up forms"),
        _("One for each leader, to name the players of each table."),
        print_contents.line_ups,
        _no_matches,
        batch=300,
        suits=lambda snapshot: snapshot.is_team_event,
    ),
    PrintOut(
        "hall-poster",
        Moment.BEFORE,
        _("Poster with the hall's code"),
        _("Players scan it to find their table."),
        print_contents.hall_poster,
    ),
    PrintOut(
        "sign-up-poster",
        Moment.BEFORE,
        _("Sign-up poster"),
        _("Its code opens the sign-up form."),
        print_contents.sign_up_poster,
    ),
    PrintOut(
        "check-in",
        Moment.BEFORE,
        _("Check-in sheet"),
        _("Each player signs on arrival."),
        print_contents.check_in,
        _no_teams,
    ),
    PrintOut(
        "signs",
        Moment.BEFORE,
        _("Table signs"),
        _("Fold each sheet along the dashes and stand it on its table."),
        print_contents.signs,
        batch=200,
    ),
    PrintOut(
        "referee-cards",
        Moment.BEFORE,
        _("Referees' QR cards"),
        _("Scanning a card is the whole login. Hand them out in person."),
        print_contents.referee_cards,
        _no_referees,
        batch=160,
    ),
    PrintOut(
        "team-cards",
        Moment.BEFORE,
        _("Teams' QR cards", pgettext("singles", "Players' QR cards")),
        _(
            "Each team's private code, for tables that report their own results.",
            pgettext("singles", "Each player's private code, for tables that report their own results."),
        ),
        print_contents.team_cards,
        _no_teams,
        batch=160,
    ),
    PrintOut(
        "standings",
        Moment.AFTER,
        _("Standings"),
        _("With every tie-break, and a line for the chief referee to sign."),
        print_contents.standings,
        _no_round,
    ),
    PrintOut(
        "charts",
        Moment.AFTER,
        _("Cross tables and brackets"),
        _("A sheet for each group of a round robin, and for each part of a knock-out."),
        print_contents.charts,
        lambda snapshot: _no_chart(snapshot) or (None if planned_stage(snapshot) else _no_round(snapshot)),
        batch=100,
    ),
    PrintOut(
        "units",
        Moment.AFTER,
        _("Unit standings"),
        _(
            "For the team prize, with the teams that count.",
            pgettext("singles", "For the unit prize, with the players who count."),
        ),
        print_contents.units,
        lambda snapshot: _no_round(snapshot) or _no_units(snapshot),
    ),
    PrintOut(
        "certificates",
        Moment.AFTER,
        _("Certificates"),
        _("For the prize places, in your own wording."),
        print_contents.certificates,
        lambda snapshot: _unfinished(snapshot) or (_no_units(snapshot) and _no_prizes(snapshot)),
        batch=200,
    ),
    PrintOut(
        "programme",
        Moment.FURTHER,
        _("Programme"),
        _("Cover, regulation, timetable, officials, entries by unit, and blank charts."),
        papers.programme,
    ),
    PrintOut(
        "wall-chart",
        Moment.FURTHER,
        _("Wall chart"),
        _("To post in the hall, and fill in by hand after each round."),
        papers.wall_chart,
    ),
    PrintOut(
        "score-sheets",
        Moment.FURTHER,
        _("Score sheets"),
        _("A sheet for each table, with a row for each hand."),
        papers.score_sheets,
        batch=100,
    ),
    PrintOut(
        "notice",
        Moment.FURTHER,
        _("Notice of a ruling"),
        _("For the chief referee to sign and post."),
        papers.notice,
    ),
]
