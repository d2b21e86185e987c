import pytest

from scoring.games.guandan import GUANDAN
from scoring.games.guandan.presets import NJFU
from scoring.messages import BadInput
from scoring.verdicts import Outcome

TO_ACE = "1:2 1:2 1:2 1:2 "


def judged(sheet, **rules):
    return GUANDAN.judge(sheet, (1, 2), GUANDAN.read_rules({**NJFU.rules, **rules}))


def hands(text, **more):
    """'1:2 2:4' is team 1 winning with its partner second, then team 2 with its partner last."""
    return {"hands": [{"winner": int(hand[0]), "partner": int(hand[2])} for hand in text.split()], **more}


def reached(sheet, **rules):
    return " ".join(side.mark for side in judged(sheet, **rules).sides.values())


def test_the_winners_climb_three_two_or_one_and_stop_at_ace():
    assert reached(hands("1:2 2:3 2:4")) == "5 5"
    assert reached(hands("1:4 1:2 1:2 1:2 1:2")) == "A 2"


def test_a_team_passes_ace_only_at_its_own_ace_with_the_partner_not_last():
    assert reached(hands(TO_ACE + "1:3")) == "A+ 2"
    assert reached(hands(TO_ACE + "1:4")) == "A 2"
    assert reached(hands(TO_ACE + "2:4 1:2")) == "A 3"
    assert reached(hands("1:2", start={"1": "A"})) == "A 2"


def test_the_third_failure_sends_a_team_back_to_two_and_its_count_restarts():
    fallen = TO_ACE + "1:4 1:4 1:4 "
    assert reached(hands(fallen)) == "2 2"
    assert reached(hands(fallen + TO_ACE + "1:4 1:4")) == "A 2"
    assert reached(hands(fallen), ace_attempts=None) == "A 2"


def test_losing_at_ones_own_ace_is_a_failure_only_if_the_rules_say_so():
    assert reached(hands(TO_ACE + "2:3"), ace_attempts=1) == "2 4"
    assert reached(hands(TO_ACE + "2:3"), ace_attempts=1, lost_ace_hand_counts=False) == "A 4"


def test_an_unfinished_sheet_has_levels_but_no_outcome():
    verdict = judged(hands("1:2 1:2", finished=False))
    assert (verdict.finished, verdict.sides[1].mark, verdict.sides[1].outcome) == (False, "8", None)


@pytest.mark.parametrize(
    ("before", "after"), [("K 5", "J A+"), ("6 7", "6 10"), ("3 Q", "3 Q"), ("A+ 2", "J A+"), ("A A+", "J A+")]
)
def test_a_table_ruled_against_team_one(before, after):
    sheet = {"levels": dict(zip("12", before.split(), strict=True)), "offender": 1}
    assert reached(sheet) == after
    assert (judged(sheet).winner, judged(sheet).ruled) == (2, True)


def test_an_extra_hand_decides_only_a_table_that_may_not_be_drawn():
    close = {"levels": {"1": "8", "2": "7"}}
    assert judged({**close, "decider": 2}, draws=False).sides[1].outcome is Outcome.LOSS
    with pytest.raises(BadInput, match="may not be drawn"):
        judged(close, draws=False)
    with pytest.raises(BadInput, match="Only a table"):
        judged({**close, "decider": 2})


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (hands(TO_ACE + "1:2 2:2"), "passed A in hand 5"),
        (hands("1:2 " + "2:4 1:4 " * 4), "ends after 8 hands"),
        (hands("1:4 " * 201), "at most 200"),
        (hands("1:2 1:1"), "Hand 2: The place"),
        (hands("3:2"), "Hand 1: Team 3 is not at this table"),
        (hands(""), "at least one hand"),
        (hands("1:2", start={"1": "A+"}), "start past A"),
        (hands("1:2", finished="no"), "neither true nor false"),
        (hands("1:2", finished=False, offender=1), "still being played"),
    ],
)
def test_an_impossible_sheet_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(BadInput, match=cause):
        judged(sheet, max_hands=8)
