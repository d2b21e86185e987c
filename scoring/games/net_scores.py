"""Tables of three or four. A side's points are its score, most often a net one, or else those of its place."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring.games.game import Example, Slip
from scoring.games.sheets import for_every_team, form_of, forms_taken, is_finished
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import LargerTableRules, Rules
from scoring.standings.tiebreaks import FOR_ANY_TABLE, own_score, wins
from scoring.verdicts import Earned, Outcome, Sheet, Verdict

FORMS = {"scores": (), "hands": ("finished",)}
MOST_SCORE = 999_999

SLIP = Slip(key="scores", mark="score", label=Message(_("Net score")), forfeits=False, zero_sum=True)
_TOP_SCORES = replace(wins, explanation=Message(_("Tables with the top score alone. Sitting out is no win.")))
TIEBREAKS = [_TOP_SCORES if tiebreak is wins else tiebreak for tiebreak in (*FOR_ANY_TABLE, own_score)]


class ScoredHand(NamedTuple):
    proper: Sheet
    """The hand in its one proper spelling."""
    scores: Mapping[int, int]
    """What each player gained or lost by it."""


def score_net(
    sheet: Sheet,
    teams: Sequence[int],
    rules: LargerTableRules,
    read_hands: Callable[[], Sequence[ScoredHand]] | None = None,
) -> Verdict:
    """Judge a slip's totals, and in a game that can `read_hands` those too."""
    if "absent" in sheet:
        raise BadInput(
            _("There are no forfeits at a table of three or four. Withdraw whoever is absent and reseat the others."),
            field="absent",
        )
    proper: Sheet
    if form_of(sheet, forms_taken(FORMS, by_hand=read_hands is not None)) == "scores" or read_hands is None:
        scores = for_every_team(sheet["scores"], teams, read_score)
        proper = {"scores": {str(team): score for team, score in scores.items()}}
    else:
        hands = read_hands()
        scores = {team: sum(hand.scores.get(team, 0) for hand in hands) for team in teams}
        proper = {"hands": [hand.proper for hand in hands]}
    if not is_finished(sheet):
        sides = {team: Earned(mark=score) for team, score in scores.items()}
        return Verdict({**proper, "finished": False}, sides, finished=False)
    return Verdict(proper, {team: _earned(score, list(scores.values()), rules) for team, score in scores.items()})


def net_flaws(sheet: Sheet, teams: Sequence[int], rules: Rules) -> Iterator[BadInput]:
    if "scores" in sheet and (total := sum(for_every_team(sheet["scores"], teams, read_score).values())):
        yield BadInput(_("The scores at a table must add up to 0, but these add up to %(total)s."), total=total)


def read_score(given: object) -> int:
    # Full-width digits come from Chinese keyboards, and the longer dashes from spreadsheets.
    spelling = re.sub("[\u2212\u2013\u2014负]", "-", unicodedata.normalize("NFKC", str(given)).strip())
    if not re.fullmatch(r"[+-]? ?[0-9]{1,6}(\.0)?", spelling):
        raise BadInput(
            _("“%(given)s” is not a whole number from %(least)s to %(most)s."),
            given="" if given is None else excerpt(given),
            least=-MOST_SCORE,
            most=MOST_SCORE,
        )
    return int(spelling.replace(" ", "").removesuffix(".0"))


def sit_out(rules: LargerTableRules) -> Earned:
    return Earned(points=rules.points_of_a_bye or 0)


def still_out(rules: LargerTableRules) -> Earned:
    everybody_level = [0] * len(rules.table_points or [0])
    return Earned(Outcome.DRAW, rules.points_for(0, everybody_level), 0)


def points_are_net(rules: LargerTableRules) -> bool:
    return rules.table_points is None


def slip_examples(rules: LargerTableRules, sides: int, *, zero_sum: bool) -> list[Example]:
    """The top score alone and shared, the second place shared, and the last."""
    three = [(6, 2, -8), (3, 3, -6), (-3, 6, -3), (-8, 6, 2)]
    four = [(6, 2, -3, -5), (4, 4, -2, -6), (1, 6, 1, -8), (-5, 6, 2, -3)]
    tables = [[score + (0 if zero_sum else 10) for score in table] for table in (three if sides == 3 else four)]
    played = [
        Example(
            Message(_("%(own)s against %(other)s"), own=table[0], other=table[1:]),
            {"scores": {str(team): score for team, score in enumerate(table, start=1)}},
        )
        for table in tables
    ]
    return played if rules.points_of_a_bye is None else [*played, Example(Message(_("Bye")), None)]


def _earned(score: int, table: Sequence[int], rules: LargerTableRules) -> Earned:
    on_top = Outcome.WIN if table.count(score) == 1 else Outcome.DRAW
    outcome = on_top if score == max(table) else Outcome.LOSS
    return Earned(outcome, rules.points_for(score, table), score, {own_score.key: score})
