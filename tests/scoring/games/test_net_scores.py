import pytest

from scoring.games.kawuxing import KAWUXING
from scoring.messages import BadInput

RULES = KAWUXING.read_rules(KAWUXING.presets[0].rules)


def judged(*typed):
    return KAWUXING.judge({"scores": dict(zip("123", typed, strict=False))}, [1, 2, 3], RULES)


def test_scores_may_be_typed_in_either_width():
    assert judged("＋１２", " −4 ", "－８") == judged(12, -4.0, -8)


@pytest.mark.parametrize(("typed", "outcomes"), [((5, 1, -6), "win loss loss"), ((3, -6, 3), "draw loss draw")])
def test_the_top_score_wins_alone_and_draws_if_shared(typed, outcomes):
    sides = judged(*typed).sides.values()
    assert [(side.outcome, side.points / 1000) for side in sides] == list(zip(outcomes.split(), typed, strict=True))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [((5, 1, -5), "add up to 1"), ((1, -1), "team 3"), *(((bad, 0, 0), "whole") for bad in (0.5, True, None, "9" * 9))],
)
def test_a_slip_that_cannot_be_is_refused(typed, cause):
    with pytest.raises(BadInput, match=cause):
        judged(*typed)


def test_an_absent_player_is_to_be_withdrawn():
    with pytest.raises(BadInput, match="Withdraw"):
        KAWUXING.judge({"absent": [1]}, [1, 2, 3], RULES)
