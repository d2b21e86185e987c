"""From the sheet of a Guandan table to what each team earned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import lru_cache, partial

from scoring.games import score_tables
from scoring.games.deciding import Step, decide, forfeit, still_playing
from scoring.games.guandan.ladder import CLIMBS, HAND_KEYS, climb, read_hand
from scoring.games.guandan.levels import Level, face_of, read_level, read_start
from scoring.games.guandan.rules import WIDEST_LEAD, Award, GuandanRules
from scoring.games.net_scores import ScoredHand, read_score
from scoring.games.sheets import by_team, flaws_in_length, for_every_team, form_of, hands_of, is_finished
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
    form = form_of(sheet, FORMS if rules.ladder else score_tables.FORMS)
    if form == "absent":
        missing = replace(_awarded(rules.forfeit_loss, Outcome.LOSS, rules.points.loss), absent=True)
        return forfeit(sheet, teams, rules, _awarded(rules.forfeit_win, Outcome.WIN, rules.least_win), missing)
    if not rules.ladder:
        return score_tables.score_table(sheet, teams, rules, lambda: _scored_hands(sheet, teams), rules.draw_margin)

    course, proper = _from_slip(sheet, teams, rules) if form == "levels" else _from_hands(sheet, teams, rules)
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


def flaws(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> Iterator[BadInput]:
    if rules.ladder and "levels" in sheet and min(_levels_on(sheet, teams, rules).values()) > rules.top:
        yield BadInput(
            _("Both teams cannot have passed %(target)s: the table ends when one does."), target=rules.target
        )
    if not rules.ladder and "scores" in sheet and min(for_every_team(sheet["scores"], teams, read_score).values()) < 0:
        yield BadInput(_("Each hand scores 3, 2 or 1 for its winner, so no total is below 0."))
    yield from flaws_in_length(sheet, rules.max_hands)


def too_close(own: int, other: int, rules: GuandanRules) -> bool:
    """Whether these levels would be a draw."""
    return abs(own - other) <= rules.draw_margin and not (rules.passing_ace_wins and max(own, other) > rules.top)


def ruled(offender: int, other: int, rules: GuandanRules) -> tuple[int, int]:
    """The two levels once the table is ruled against the offender (判负)."""
    lead = min(rules.least_ruled_lead, rules.widest_lead)
    lowered = min(offender, rules.top + 1 - max(lead, 1))
    return lowered, max(other, lowered + lead)


def bye(rules: GuandanRules) -> Earned:
    if rules.bye.points is None or rules.bye.points >= rules.least_win:
        return _awarded(rules.bye, Outcome.WIN, rules.least_win)
    return _awarded(rules.bye, Outcome.DRAW, rules.points.draw)


def still_out(rules: GuandanRules) -> Earned:
    if not rules.ladder:
        return score_tables.still_out(rules)
    return _earned(Level.TWO, Level.TWO, rules.top, Outcome.DRAW, rules.points_of_a_table_still_out)


def pad_tables(rules: GuandanRules) -> dict[str, object]:
    """Give the pad the levels in order, and for any two whether they would be drawn and what a ruling makes of them."""
    levels = range(Level.TWO, rules.top + 2)
    return {
        **score_tables.pad_tables(rules),
        "climbs": CLIMBS,
        "faces": [face_of(level, rules.top) for level in levels],
        "too_close": [[int(too_close(own, other, rules)) for other in levels] for own in levels],
        "ruled": [[list(map(levels.index, ruled(own, other, rules))) for other in levels] for own in levels],
    }


def _faces(levels: Mapping[int, int], rules: GuandanRules) -> dict[str, str]:
    return {str(team): face_of(level, rules.top) for team, level in levels.items()}


def _levels_on(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> dict[int, Level]:
    return for_every_team(sheet["levels"], teams, partial(read_level, target=rules.top))


def _from_slip(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> tuple[list[Step], Sheet]:
    levels = _levels_on(sheet, teams, rules)
    return [Step(levels)], {"levels": _faces(levels, rules)}


def _from_hands(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> tuple[list[Step], Sheet]:
    hands = hands_of(sheet, HAND_KEYS, partial(read_hand, teams=teams))
    given = by_team({} if sheet.get("start") is None else sheet["start"], teams, partial(read_start, target=rules.top))
    proper: dict[str, object] = {"hands": list(map(asdict, hands))}
    if head_starts := {team: level for team, level in given.items() if level is not Level.TWO}:
        proper["start"] = _faces(head_starts, rules)
    ladders = climb(dict.fromkeys(teams, Level.TWO) | given, hands, rules)
    return [Step(ladder.levels, ladder.owner) for ladder in ladders], proper


def _scored_hands(sheet: Sheet, teams: Sequence[int]) -> list[ScoredHand]:
    hands = hands_of(sheet, HAND_KEYS, partial(read_hand, teams=teams))
    return [ScoredHand(asdict(hand), {hand.winner: CLIMBS[hand.partner]}) for hand in hands]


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
