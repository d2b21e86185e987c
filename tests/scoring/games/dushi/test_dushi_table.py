import random

import pytest

from scoring.games.dushi import DUSHI, PRESET
from scoring.messages import BadInput
from tests.scoring.games.random_deals import dushi_deal

TEAMS = (1, 2, 3, 4)


def judge(sheet):
    return DUSHI.judge(sheet, TEAMS, DUSHI.read_rules(PRESET.rules))


@pytest.mark.parametrize(
    ("deal", "scores"),
    [
        ({"order": [3, 1, 4, 2]}, [2, -6, 4, 0]),
        ({"solo": 1, "outcome": "big", "forced": True}, [24, -8, -8, -8]),
        ({"solo": 1, "outcome": "small", "second": 3}, [12, -6, 0, -6]),
        ({"solo": 2, "outcome": "failed", "forced": False}, [8, -24, 8, 8]),
        ({"solo": 4, "outcome": "failed", "forced": True}, [4, 4, 4, -12]),
    ],
)
def test_what_each_kind_of_deal_scores(deal, scores):
    assert [side.mark for side in judge({"hands": [deal]}).sides.values()] == scores


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        ({}, "either the finishing order"),
        ({"order": [1, 2, 3, 4], "solo": 1}, "either the finishing order"),
        ({"order": [1, 2, 3, 4], "forced": True}, "only the finishing order"),
        ({"order": [1, 2, 3]}, "each of players 1, 2, 3, 4 once"),
        ({"order": [1, 2, 3, 3]}, "each of players 1, 2, 3, 4 once"),
        ({"order": "1234"}, "each of players 1, 2, 3, 4 once"),
        ({"solo": 5, "outcome": "big"}, "not at this table"),
        ({"solo": 1, "outcome": {}}, "one of big, small, failed"),
        ({"solo": 1, "outcome": "small"}, "which of the three defenders"),
        ({"solo": 1, "outcome": "small", "second": 1}, "which of the three defenders"),
        ({"solo": 1, "outcome": "big", "second": 2}, "Only a small win"),
        ({"solo": 1, "outcome": "failed", "forced": "yes"}, "neither true nor false"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_reason(deal, reason):
    with pytest.raises(BadInput, match=f"Hand 1: .*{reason}"):
        judge({"hands": [deal]})


def test_any_table_sums_to_zero_and_is_judged_the_same_from_its_stored_sheet():
    rng = random.Random(52)
    for _ in range(300):
        verdict = judge({"hands": [dushi_deal(rng, TEAMS) for _ in range(rng.randint(1, 12))]})
        assert sum(side.points for side in verdict.sides.values()) == 0
        assert judge(verdict.sheet) == verdict
