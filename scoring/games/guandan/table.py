"""From the sheet of a Guandan table to what each team earned."""

from collections.abc import Mapping, Sequence

from scoring.games.guandan.levels import Level, read_level
from scoring.games.guandan.rules import WIDEST_LEAD, Award, GuandanRules
from scoring.games.sheets import absentees, for_every_team, form_of
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Earned, Outcome, Sheet, Verdict

FORMS = {"levels": (), "absent": ()}


def judge(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> Verdict:
    if form_of(sheet, FORMS) == "absent":
        return _forfeit(absentees(sheet["absent"], teams), teams, rules)
    levels = for_every_team(sheet["levels"], teams, read_level)
    if set(levels.values()) == {Level.PAST_ACE}:
        raise BadInput(_("Both teams cannot have passed A: the table ends when one does."))
    return Verdict({"levels": _faces(levels)}, _earnings(levels, rules))


def outcome(own: Level, other: Level, rules: GuandanRules) -> Outcome:
    lead = own - other
    passed_ace = rules.passing_ace_wins and Level.PAST_ACE in (own, other)
    if abs(lead) <= rules.draw_margin and not passed_ace:
        return Outcome.DRAW
    return Outcome.WIN if lead > 0 else Outcome.LOSS


def bye(rules: GuandanRules) -> Earned:
    worth_a_win = rules.bye.points is None or rules.bye.points >= rules.points.win
    return _awarded(rules.bye, Outcome.WIN if worth_a_win else Outcome.DRAW, rules)


def _faces(levels: Mapping[int, Level]) -> dict[str, str]:
    return {str(team): level.face for team, level in levels.items()}


def _earnings(levels: Mapping[int, Level], rules: GuandanRules) -> dict[int, Earned]:
    first, second = levels
    return {
        team: _played(levels[team], levels[other], outcome(levels[team], levels[other], rules), rules)
        for team, other in ((first, second), (second, first))
    }


def _played(own: Level, other: Level, result: Outcome, rules: GuandanRules) -> Earned:
    figures = {
        "level_score": WIDEST_LEAD + own - other,
        "level_difference": own - other,
        "levels_climbed": own - Level.TWO,
        "aces_passed": int(own is Level.PAST_ACE),
    }
    return Earned(result, rules.points.of(result), own.face, figures)


def _forfeit(absent: list[int], teams: Sequence[int], rules: GuandanRules) -> Verdict:
    present = _awarded(rules.forfeit_win, Outcome.WIN, rules)
    missing = _awarded(rules.forfeit_loss, Outcome.LOSS, rules, absent=True)
    return Verdict({"absent": absent}, {team: missing if team in absent else present for team in teams})


def _awarded(award: Award, result: Outcome, rules: GuandanRules, *, absent: bool = False) -> Earned:
    figures = {
        "level_score": award.level_score,
        "level_difference": award.level_difference,
        "levels_climbed": max(award.level_difference, 0),
    }
    points = rules.points.of(result) if award.points is None else award.points
    return Earned(result, points, figures=figures, absent=absent)
