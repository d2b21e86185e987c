"""From the sheet of a Guandan table to what each team earned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache

from scoring.games.deciding import decider_of, with_decider, won_by
from scoring.games.guandan.ladder import CLIMBS, Hand, climb
from scoring.games.guandan.levels import Level, read_level, read_start
from scoring.games.guandan.rules import WIDEST_LEAD, Award, GuandanRules
from scoring.games.sheets import (
    absentees,
    by_team,
    flaws_in_length,
    for_every_team,
    form_of,
    hands_of,
    is_finished,
    seated_team,
)
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths
from scoring.verdicts import Earned, Outcome, Sheet, Verdict

FORMS = {
    "levels": ("decider", "offender"),
    "hands": ("start", "finished", "decider", "offender"),
    "absent": (),
}


def score(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> Verdict:
    form = form_of(sheet, FORMS)
    if form == "absent":
        return _forfeit(absentees(sheet["absent"], teams), teams, rules)
    levels, proper = _from_slip(sheet, teams) if form == "levels" else _from_hands(sheet, teams, rules)
    if not is_finished(sheet):
        if sheet.get("decider") is not None or sheet.get("offender") is not None:
            raise BadInput(_("A table that is still being played has no decider or offender."))
        sides = {team: Earned(mark=level.face) for team, level in levels.items()}
        return Verdict({**proper, "finished": False}, sides, finished=False)

    first, second = teams
    opponent = {first: second, second: first}
    outcomes = {team: outcome(levels[team], levels[opponent[team]], rules) for team in teams}
    if sheet.get("offender") is not None:
        offender = proper["offender"] = seated_team(sheet["offender"], teams)
        levels[offender], levels[opponent[offender]] = ruled(levels[offender], levels[opponent[offender]], rules)
        outcomes = won_by(opponent[offender], levels)
    decider, extra_hand = decider_of(sheet, outcomes, draws=rules.draws)
    if decider:
        outcomes = won_by(decider, levels)
    sides = {team: _played(levels[team], levels[opponent[team]], outcomes[team], rules) for team in teams}
    return Verdict({**proper, **extra_hand}, with_decider(sides, decider), ruled="offender" in proper)


def flaws(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> Iterator[BadInput]:
    if "levels" in sheet and set(for_every_team(sheet["levels"], teams, read_level).values()) == {Level.PAST_ACE}:
        yield BadInput(_("Both teams cannot have passed A: the table ends when one does."))
    yield from flaws_in_length(sheet, rules.max_hands)


def outcome(own: Level, other: Level, rules: GuandanRules) -> Outcome:
    lead = own - other
    passed_ace = rules.passing_ace_wins and Level.PAST_ACE in (own, other)
    if abs(lead) <= rules.draw_margin and not passed_ace:
        return Outcome.DRAW
    return Outcome.WIN if lead > 0 else Outcome.LOSS


def ruled(offender: Level, other: Level, rules: GuandanRules) -> tuple[Level, Level]:
    """The two levels once the table is ruled against the offender (判负)."""
    lead = min(max(rules.forfeit_win.level_difference, 1), WIDEST_LEAD)
    lowered = min(offender, Level.PAST_ACE - lead)
    return Level(lowered), Level(max(other, lowered + lead))


def bye(rules: GuandanRules) -> Earned:
    worth_a_win = rules.bye.points is None or rules.bye.points >= rules.points.win
    return _awarded(rules.bye, Outcome.WIN if worth_a_win else Outcome.DRAW, rules)


def still_out(rules: GuandanRules) -> Earned:
    return _played(Level.TWO, Level.TWO, Outcome.DRAW, rules)


def _faces(levels: Mapping[int, Level]) -> dict[str, str]:
    return {str(team): level.face for team, level in levels.items()}


def _from_slip(sheet: Sheet, teams: Sequence[int]) -> tuple[dict[int, Level], dict[str, object]]:
    levels = for_every_team(sheet["levels"], teams, read_level)
    return levels, {"levels": _faces(levels)}


def _from_hands(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> tuple[dict[int, Level], dict[str, object]]:
    def read_hand(hand: Sheet) -> Hand:
        partner = hand.get("partner")
        if not isinstance(partner, int) or partner not in CLIMBS:
            raise BadInput(_("The place of the winner's partner is 2, 3 or 4."))
        return Hand(seated_team(hand.get("winner"), teams), partner)

    hands = hands_of(sheet, ("winner", "partner"), read_hand)
    given = by_team({} if sheet.get("start") is None else sheet["start"], teams, read_start)
    proper: dict[str, object] = {"hands": list(map(asdict, hands))}
    if head_starts := {team: level for team, level in given.items() if level is not Level.TWO}:
        proper["start"] = _faces(head_starts)
    return dict(climb(dict.fromkeys(teams, Level.TWO) | given, hands, rules).levels), proper


def _played(own: Level, other: Level, result: Outcome, rules: GuandanRules) -> Earned:
    return _earned(own, other, result, rules.points.of(result))


@lru_cache(maxsize=1024)  # The tens of thousands of tables of a large event end in a few hundred ways.
def _earned(own: Level, other: Level, result: Outcome, points: Thousandths) -> Earned:
    figures = {
        "level_score": WIDEST_LEAD + own - other,
        "level_difference": own - other,
        "levels_climbed": own - Level.TWO,
        "aces_passed": int(own is Level.PAST_ACE),
    }
    return Earned(result, points, own.face, figures)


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
