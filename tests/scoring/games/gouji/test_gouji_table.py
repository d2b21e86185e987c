import pytest

from scoring.games.gouji import GOUJI
from scoring.games.gouji.presets import TEAMS_OF_FOUR, TEAMS_OF_THREE
from scoring.games.gouji.reading import read_deal
from scoring.messages import BadInput
from tests.support.pad_rules import tribute_after

TEAMS = (1, 2)
IN_TURN = {"order": [1, 2] * 4, "players": [1, 1, 2, 2, 3, 3, 4, 4]}


def judge(sheet, preset=TEAMS_OF_FOUR, **rules):
    return GOUJI.judge(sheet, TEAMS, GOUJI.read_rules({**preset.rules, **rules}))


def scores(*orders, **options):
    return [side.mark for side in judge({"hands": [{"order": order} for order in orders]}, **options).sides.values()]


def results(sheet, **rules):
    sides = judge(sheet, **rules).sides.values()
    return [(side.outcome, side.points / 1000, side.figures.get("score_difference", 0)) for side in sides]


def mark(kind, team, player, rival=None):
    return {"kind": kind, "team": team, "player": player, "rival": rival}


def test_places_score_for_their_teams_and_those_left_go_to_the_team_still_in():
    assert scores([1, 1, 1, 2, 2, 2, 2, 1]) == [6, -2]
    assert scores([1, 1, 1, 2, 2, 2, 2], [2, 2, 2, 2]) == [0, 8]


def test_first_out_counts_the_team_that_is_all_out_and_not_the_first_player():
    assert scores([1, 1, 1, 2, 2, 2, 2], first_out=True) == [0, 1]


def test_a_sweep_replaces_the_places_in_teams_of_three():
    assert scores([2, 2, 2], preset=TEAMS_OF_THREE) == [-12, 12]
    assert scores([2, 2, 1, 2], preset=TEAMS_OF_THREE) == [-6, 6]
    assert scores([2, 2, 2], preset=TEAMS_OF_THREE, sweep_score=None) == [-6, 6]


def test_a_deal_cut_short_is_the_same_result_as_one_written_out():
    assert judge({"hands": [{"order": ["2"] * 4}]}) == judge({"hands": [{"order": [2] * 4 + [1] * 4, "marks": []}]})


@pytest.mark.parametrize(
    ("sheet", "rules", "expected"),
    [
        ({"scores": {"1": "-3", "2": "７"}}, {}, [("loss", 0, -10), ("win", 2, 10)]),
        ({"scores": {"1": 2, "2": 2}}, {}, [("draw", 1, 0), ("draw", 1, 0)]),
        ({"scores": {"1": 2, "2": 2}, "decider": 2}, {"draws": False}, [("loss", 0, 0), ("win", 2, 0)]),
        ({"scores": {"1": 9, "2": 2}, "offender": 1}, {}, [("loss", 0, 0), ("win", 2, 0)]),
        ({"scores": {"1": 9, "2": 2}, "offender": 2}, {}, [("win", 2, 7), ("loss", 0, -7)]),
        ({"absent": [1]}, {}, [("loss", 0, 0), ("win", 2, 0)]),
        ({"absent": [1, 2]}, {}, [("loss", 0, 0), ("loss", 0, 0)]),
        ({"hands": [IN_TURN], "finished": False}, {}, [(None, 0, 0), (None, 0, 0)]),
    ],
)
def test_what_each_team_earns(sheet, rules, expected):
    assert results(sheet, **rules) == expected


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        ({}, "Give the order as a list"),
        ({"order": [1, 2]}, "until all 4 players of one team are out"),
        ({"order": [1] * 5 + [2] * 3}, "Team 1 has 4 players, but the order has 5"),
        ({"order": [3] * 4}, "Team 3 is not at this table"),
        ({"order": [1] * 4, "players": [1, 2]}, "as long as the order"),
        ({"order": [1] * 4, "players": [1, 2, 3, 5]}, "numbered 1 to 4"),
        ({"order": [1] * 4, "players": [1, 2, 3, 2]}, "Player 2 of team 1 goes out twice"),
        ({**IN_TURN, "marks": "none"}, "Give the marks as a list"),
        ({**IN_TURN, "marks": [mark([], 1, 1)]}, "is not one of unopened"),
        ({**IN_TURN, "marks": [mark("unopened", 1, 1)]}, "Name the rival"),
        ({**IN_TURN, "marks": [mark("unopened", 1, 1, 2)] * 2}, "the same mark twice"),
        ({**IN_TURN, "marks": [mark("unopened", 1, 1, 2), mark("stuck_three", 1, 1, 3)]}, "two rivals"),
        ({**IN_TURN, "marks": [mark("revolution", 2, 4, 1)]}, "names no rival"),
        ({**IN_TURN, "marks": [mark("revolution", 2, 3)]}, "must rank last"),
        ({"order": [1] * 4, "marks": [mark("revolution", 1, 3)]}, "must rank last"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_reason(deal, reason):
    with pytest.raises(BadInput, match=f"Hand 2: .*{reason}"):
        judge({"hands": [IN_TURN, deal]})


@pytest.mark.parametrize(
    ("sheet", "rules", "reason"),
    [
        ({"hands": [IN_TURN] * 3}, {"max_hands": 2}, "ends after 2 hands"),
        ({"scores": {"1": 2, "2": 2}}, {"draws": False}, "may not be drawn"),
        ({"hands": [], "finished": False, "offender": 1}, {}, "still being played"),
        ({"absent": [1]}, {"place_points": [3, 2, 1]}, "six or eight numbers"),
        ({"absent": [1]}, {"place_points": [1, 2, 3, 4, 5, 6]}, "none higher than the one before"),
    ],
)
def test_a_sheet_or_a_rule_that_cannot_be_is_refused(sheet, rules, reason):
    with pytest.raises(BadInput, match=reason):
        judge(sheet, **rules)


def tribute(deal):
    return tribute_after(read_deal(deal, TEAMS, 4))


def test_the_last_two_pay_the_first_two_unless_they_are_teammates():
    assert tribute(IN_TURN) == [("last", (2, 4), (1, 1)), ("second_last", (1, 4), (2, 1))]
    assert tribute({"order": [1, 1, 1, 2, 2, 2, 2, 1]}) == [("second_last", (2, None), (1, None))]


def test_a_mark_pays_the_rival_and_a_revolution_pays_nothing():
    marks = [mark("revolution", 2, 4), mark("unopened", 2, 4, 1), mark("stuck_three", 1, 3, 2)]
    assert tribute({**IN_TURN, "marks": marks}) == [("second_last", (1, 4), (2, 1)), ("stuck_three", (1, 3), (2, 2))]
