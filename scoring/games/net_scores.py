"""Games in which each plays alone and gains what the others lose: a player's points are the net score."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring.games.game import Slip
from scoring.games.sheets import for_every_team, form_of, hands_of, is_finished
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.points import ONE_POINT
from scoring.rules import Rules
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
    sheet: Sheet, teams: Sequence[int], hand_keys: Collection[str], score_hand: Callable[[Sheet], ScoredHand]
) -> Verdict:
    """The verdict on a slip's totals, or on hands that have only `hand_keys` and that `score_hand` reads."""
    if "absent" in sheet:
        raise BadInput(
            _("There are no forfeits at a table of three or four. Withdraw the absent player and reseat the others."),
            field="absent",
        )
    proper: Sheet
    if form_of(sheet, FORMS) == "scores":
        scores = for_every_team(sheet["scores"], teams, read_score)
        proper = {"scores": {str(team): score for team, score in scores.items()}}
    else:
        hands = hands_of(sheet, hand_keys, score_hand)
        scores = {team: sum(hand.scores.get(team, 0) for hand in hands) for team in teams}
        proper = {"hands": [hand.proper for hand in hands]}
    if not is_finished(sheet):
        sides = {team: Earned(mark=score) for team, score in scores.items()}
        return Verdict({**proper, "finished": False}, sides, finished=False)
    return Verdict(proper, {team: _earned(score, list(scores.values())) for team, score in scores.items()})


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


def sit_out(rules: Rules) -> Earned:
    return Earned()


def still_out(rules: Rules) -> Earned:
    return Earned(Outcome.DRAW, mark=0)


def _earned(score: int, table: Sequence[int]) -> Earned:
    on_top = Outcome.WIN if table.count(score) == 1 else Outcome.DRAW
    outcome = on_top if score == max(table) else Outcome.LOSS
    return Earned(outcome, score * ONE_POINT, score, {own_score.key: score})
