from dataclasses import replace

import pytest

from scoring.games.climbing.levels import read_level
from scoring.games.climbing.table import bye
from scoring.games.guandan import GUANDAN
from scoring.games.guandan.presets import HUAIAN
from scoring.games.guandan.presets import NJFU as PRESET
from scoring.games.guandan.tribute import who_pays
from scoring.messages import BadInput
from scoring.verdicts import Outcome

NJFU = GUANDAN.read_rules(PRESET.rules)


def outcome(own, other, rules):
    return GUANDAN.judge({"levels": {"1": own, "2": other}}, (1, 2), rules).sides[1].outcome


def test_a_lead_of_exactly_three_levels_is_a_draw():
    assert outcome("8", "5", NJFU) is Outcome.DRAW


def test_a_lead_of_four_levels_is_a_win_and_a_loss():
    assert outcome("9", "5", NJFU) is Outcome.WIN
    assert outcome("5", "9", NJFU) is Outcome.LOSS


def test_passing_ace_against_a_queen_wins_only_if_the_rules_say_so():
    always_wins = replace(NJFU, passing_ace_wins=True)
    assert outcome("A+", "Q", NJFU) is Outcome.DRAW
    assert outcome("A+", "Q", always_wins) is Outcome.WIN
    assert outcome("A", "A+", always_wins) is Outcome.LOSS


@pytest.mark.parametrize(
    ("typed", "face"),
    [("过A", "A+"), ("过 ａ", "A+"), ("a＋", "A+"), (15, "A+"), (" j ", "J"), ("１０", "10"), ("12", "Q")],
)
def test_levels_are_read_as_people_type_them(typed, face):
    assert read_level(typed).face == face


@pytest.mark.parametrize("typed", ["1", "16", "", None, True, "AA", 2.5, ["9"]])
def test_anything_else_is_no_level(typed):
    with pytest.raises(BadInput, match="is not a level"):
        read_level(typed)


def test_past_ace_against_two_is_26_to_0():
    sides = GUANDAN.judge({"levels": {"7": "2", "12": "过A"}}, (12, 7), NJFU).sides
    assert sides[12].figures == {"level_score": 26, "level_difference": 13, "levels_climbed": 13, "aces_passed": 1}
    assert sides[7].figures == {"level_score": 0, "level_difference": -13, "levels_climbed": 0, "aces_passed": 0}


def test_two_spellings_of_a_result_are_equal():
    assert GUANDAN.judge({"levels": {"1": "11", "2": "a"}}, (1, 2), NJFU) == GUANDAN.judge(
        {"levels": {2: 14, 1: "J"}}, (1, 2), NJFU
    )


def test_a_forfeit_and_a_bye_follow_the_points_for_a_win():
    rules = GUANDAN.read_rules({**PRESET.rules, "points": {"win": 2, "draw": 1, "loss": -0.5}})
    sides = GUANDAN.judge({"absent": [2]}, (1, 2), rules).sides
    assert (sides[1].points, sides[2].points, bye(rules).points) == (2000, -500, 2000)
    assert (sides[1].figures["levels_climbed"], sides[2].figures["levels_climbed"]) == (4, 0)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"levels": {"1": "A+", "2": "A+"}}, "Both teams"),
        ({"levels": {"1": "9"}}, "Nothing is entered for team 2"),
        ({"levels": {"1": "9", "3": "5"}}, "Team 3 is not at this table"),
        ({"levels": ["9", "5"]}, "keyed by its number"),
        ({"absent": []}, "names the absent team"),
        ({"absent": [1], "levels": {"1": "9", "2": "5"}}, "exactly one of"),
        ({"absent": [1], "decider": 2}, "does not go with"),
        ({}, "exactly one of"),
    ],
)
def test_an_impossible_sheet_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(BadInput, match=cause):
        GUANDAN.judge(sheet, (1, 2), NJFU)


@pytest.mark.parametrize(("order", "limited"), [([1, 2, 4, 3], True), ([1, 2, 3, 4], False), ([1, 3, 2, 4], False)])
def test_under_huaian_only_a_partners_tribute_limits_the_card_returned(order, limited):
    asked = {"level": "2", "order": order, "hands": {"2": ["KS"], "3": ["AS"], "4": ["AD"]}}
    assert ("no higher than 10" in str(who_pays(asked, GUANDAN.read_rules(HUAIAN.rules))["reason"])) == limited
    assert "no higher than 9" in str(who_pays(asked, NJFU)["reason"])
