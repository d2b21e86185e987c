"""A table of two sides that is played for scores, given as totals or hand by hand."""

from collections.abc import Callable, Mapping, Sequence

from scoring.games.climbing.levels import PASSED_NAMES
from scoring.games.deciding import Step, decide, forfeit, leader, still_playing
from scoring.games.game import Example, Slip
from scoring.games.net_scores import ScoredHand, read_score
from scoring.games.sheets import for_every_team, form_of, forms_taken, is_finished
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.rules import TwoSidedRules
from scoring.standings.tiebreaks import FOR_TWO_SIDES, own_score, total
from scoring.verdicts import Earned, Outcome, Sheet, Verdict

FORMS = {"scores": ("decider", "offender"), "hands": ("finished", "decider", "offender"), "absent": ()}

score_difference = total(
    "score_difference",
    _("Score difference"),
    _(
        "The team's score minus its opponent's, over all its tables. A bye or a forfeit counts 0.",
        pgettext(
            "singles", "The player's score minus the opponent's, over all their tables. A bye or a forfeit counts 0."
        ),
    ),
)
TIEBREAKS = [score_difference, own_score, *FOR_TWO_SIDES]
SLIP = Slip(key="scores", mark="score", label=Message(_("Total score")), forfeits=True)
NOT_PLAYED = [
    Example(Message(_("The opponent is absent")), {"absent": [2]}),
    Example(Message(_("The team is absent", pgettext("singles", "The player is absent"))), {"absent": [1]}),
    Example(Message(_("Bye")), None),
]


def score(
    sheet: Sheet,
    teams: Sequence[int],
    rules: TwoSidedRules,
    read_hands: Callable[[], Sequence[ScoredHand]] | None = None,
) -> Verdict:
    """Judge a slip or a forfeit, and in a game that can `read_hands` those too."""
    if form_of(sheet, forms_taken(FORMS, by_hand=read_hands is not None)) == "absent":
        return forfeit(sheet, teams, rules, bye(rules), Earned(Outcome.LOSS, rules.points.loss, absent=True))
    return score_table(sheet, teams, rules, read_hands)


def score_table(
    sheet: Sheet,
    teams: Sequence[int],
    rules: TwoSidedRules,
    read_hands: Callable[[], Sequence[ScoredHand]] | None,
    draw_margin: int = 0,
) -> Verdict:
    """Judge a sheet of `scores`, or one of `hands` that `read_hands` reads."""
    proper: Sheet
    if read_hands is None or "scores" in sheet:
        course = [Step(for_every_team(sheet["scores"], teams, read_score))]
        proper = {"scores": {str(team): score for team, score in course[0].marks.items()}}
    else:
        hands = read_hands()
        course, proper = _course(hands, teams), {"hands": [hand.proper for hand in hands]}
    scores = course[-1].marks
    if not is_finished(sheet):
        return still_playing(sheet, proper, scores)
    decision = decide(sheet, course, rules, too_close=max(scores.values()) - min(scores.values()) <= draw_margin)

    def earned(team: int, other: int, outcome: Outcome) -> Earned:
        sign = -1 if outcome is Outcome.LOSS else 1
        lead = sign * (scores[team] - scores[other])
        # The scores stand as played, but a lead must not help the offender in a tie-break, nor hurt the winner.
        if decision.ruled:
            lead = max(lead, rules.least_ruled_lead)
        figures = {own_score.key: scores[team], score_difference.key: sign * lead}
        return Earned(outcome, rules.points_for(outcome, lead), scores[team], figures)

    return decision.verdict(proper, teams, earned)


def between(key: str, own: str | int, other: str | int, rules: TwoSidedRules) -> Example:
    """Make an example of a slip that has these marks under `key`."""
    own_name, other_name = (PASSED_NAMES.get(str(mark), mark) for mark in (own, other))
    caption = Message(_("%(own)s against %(other)s"), own=own_name, other=other_name)
    sheet = {key: {"1": own, "2": other}}
    if own == other and not rules.draws:
        caption = Message(_("%(marks)s, %(how)s"), marks=caption, how=Message(rules.decider.words.short))
        return Example(caption, {**sheet, "decider": 1})
    return Example(caption, sheet)


def bye(rules: TwoSidedRules) -> Earned:
    return Earned(Outcome.WIN, rules.least_win)


def still_out(rules: TwoSidedRules) -> Earned:
    return Earned(Outcome.DRAW, rules.points_of_a_table_still_out, 0)


def pad_tables(rules: TwoSidedRules) -> dict[str, object]:
    return {"least_ruled_lead": rules.least_ruled_lead}


def _course(hands: Sequence[ScoredHand], teams: Sequence[int]) -> list[Step]:
    marks: Mapping[int, int] = dict.fromkeys(teams, 0)
    course = [Step(marks)]
    for hand in hands:
        gains = {team: hand.scores.get(team, 0) for team in teams}
        marks = {team: marks[team] + gains[team] for team in teams}
        course.append(Step(marks, leader(gains)))
    return course
