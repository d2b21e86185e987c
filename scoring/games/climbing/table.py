"""From the levels at which a table ended to what each team earned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from sys import intern

from scoring.games import score_tables
from scoring.games.climbing.levels import PASSED_NAMES, Level, face_of, read_level, read_start
from scoring.games.climbing.rules import WIDEST_LEAD, Award, ClimbingRules
from scoring.games.deciding import Step, decide, forfeit, still_playing
from scoring.games.game import Slip
from scoring.games.sheets import for_every_team, form_of, is_finished
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths
from scoring.verdicts import Earned, Outcome, Sheet, Verdict

FORMS = {"levels": ("decider", "offender"), "absent": ()}
SLIP = Slip(key="levels", mark="level", label=Message(_("Level")), forfeits=True, names=PASSED_NAMES)


def score(sheet: Sheet, teams: Sequence[int], rules: ClimbingRules) -> Verdict:
    if form_of(sheet, FORMS) == "absent":
        missing = replace(_awarded(rules.forfeit_loss, Outcome.LOSS, rules.points.loss), absent=True)
        return forfeit(sheet, teams, rules, _awarded(rules.forfeit_win, Outcome.WIN, rules.least_win), missing)
    levels = _levels_on(sheet, teams, rules)
    return verdict_on(sheet, teams, rules, [Step(levels)], {"levels": faces_of(levels, rules)})


def verdict_on(
    sheet: Sheet, teams: Sequence[int], rules: ClimbingRules, course: Sequence[Step], proper: Sheet
) -> Verdict:
    """Judge a sheet whose levels or hands have been read: `course` is where they led, and `proper` their spelling."""
    levels = dict(course[-1].marks)
    if not is_finished(sheet):
        return still_playing(sheet, proper, {team: face_of(level, rules.top) for team, level in levels.items()})
    decision = decide(sheet, course, rules, too_close=too_close(levels[teams[0]], levels[teams[1]], rules))
    if decision.ruled and decision.winner:
        offender = decision.named["offender"]
        levels[offender], levels[decision.winner] = ruled(levels[offender], levels[decision.winner], rules)

    def earned(team: int, other: int, outcome: Outcome) -> Earned:
        lead = (levels[team] - levels[other]) * (-1 if outcome is Outcome.LOSS else 1)
        # Below a low target the levels have no room for the whole of a ruled lead, but the points do.
        points = rules.points_for(outcome, max(lead, rules.least_ruled_lead) if decision.ruled else lead)
        return _earned(levels[team], levels[other], rules.top, outcome, points)

    return decision.verdict(proper, teams, earned)


def flaws(sheet: Sheet, teams: Sequence[int], rules: ClimbingRules) -> Iterator[BadInput]:
    if "levels" in sheet and min(_levels_on(sheet, teams, rules).values()) > rules.top:
        text = _("Both teams cannot have passed %(target)s: the table ends when one does.")
        yield BadInput(text, target=rules.target)


def too_close(own: int, other: int, rules: ClimbingRules) -> bool:
    """Whether these levels would be a draw."""
    return abs(own - other) <= rules.draw_margin and not (rules.passing_ace_wins and max(own, other) > rules.top)


def ruled(offender: int, other: int, rules: ClimbingRules) -> tuple[int, int]:
    """The two levels once the table is ruled against the offender (判负)."""
    lead = min(rules.least_ruled_lead, rules.widest_lead)
    lowered = min(offender, rules.top + 1 - max(lead, 1))
    return lowered, max(other, lowered + lead)


def bye(rules: ClimbingRules) -> Earned:
    if rules.bye.points is None or rules.bye.points >= rules.least_win:
        return _awarded(rules.bye, Outcome.WIN, rules.least_win)
    return _awarded(rules.bye, Outcome.DRAW, rules.points.draw)


def still_out(rules: ClimbingRules) -> Earned:
    return _earned(Level.TWO, Level.TWO, rules.top, Outcome.DRAW, rules.points_of_a_table_still_out)


def head_start(given: object, rules: ClimbingRules) -> str:
    return read_start(given, rules.top).face


def pad_tables(rules: ClimbingRules) -> dict[str, object]:
    """Give the pad the levels in order, and for any two whether they would be drawn and what a ruling makes of them."""
    levels = range(Level.TWO, rules.top + 2)
    return {
        **score_tables.pad_tables(rules),
        "level_score_when_level": WIDEST_LEAD,
        "faces": [face_of(level, rules.top) for level in levels],
        "too_close": [[int(too_close(own, other, rules)) for other in levels] for own in levels],
        "ruled": [[list(map(levels.index, ruled(own, other, rules))) for other in levels] for own in levels],
    }


def faces_of(levels: Mapping[int, int], rules: ClimbingRules) -> dict[str, str]:
    """Every sheet of a large event stays in memory, so they share their keys."""
    return {intern(str(team)): face_of(level, rules.top) for team, level in levels.items()}


def _levels_on(sheet: Sheet, teams: Sequence[int], rules: ClimbingRules) -> dict[int, Level]:
    return for_every_team(sheet["levels"], teams, partial(read_level, target=rules.top))


@lru_cache(maxsize=1024)  # The tens of thousands of tables of a large event end in a few hundred ways.
def _earned(own: int, other: int, target: Level, result: Outcome, points: Thousandths) -> Earned:
    figures = {
        "level_score": WIDEST_LEAD + own - other,
        "level_difference": own - other,
        "levels_climbed": own - Level.TWO,
        "aces_passed": int(own > target),
    }
    return Earned(result, points, face_of(own, target), figures)


def _awarded(award: Award, result: Outcome, usual_points: Thousandths) -> Earned:
    figures = {
        "level_score": award.level_score,
        "level_difference": award.level_difference,
        "levels_climbed": max(award.level_difference, 0),
    }
    return Earned(result, usual_points if award.points is None else award.points, figures=figures)
