import pytest

from scoring.games import find_preset
from scoring.messages import BadInput
from scoring.points import ONE_POINT
from scoring.series import LevelSeries, Series
from tests.support.contest import levels

WON, LOST, DRAWN = levels({1: 5, 2: 4}), levels({1: 2, 2: "A"}), levels({1: 7, 2: 7})
LIVE = {"hands": [{"winner": 1, "partner": 2}], "finished": False}


def judged(sheet, length=3, preset="jiangsu", **given):
    game, chosen = find_preset(preset)
    rules = game.read_rules({**chosen.rules, "best_of": length, **given})
    return Series(game.under(rules), length).judge(sheet, (1, 2), rules)


def score_of(verdict):
    return verdict.finished, verdict.winner, [side.mark for side in verdict.sides.values()]


def figure(verdict, key):
    return [side.figures[key] for side in verdict.sides.values()]


@pytest.mark.parametrize(
    ("games", "score"),
    [
        ([], (False, None, [0, 0])),
        ([WON, LIVE], (False, None, [1, 0])),
        ([WON, LOST], (False, None, [1, 1])),
        ([WON, WON], (True, 1, [2, 0])),
        ([WON, DRAWN], (False, None, [1, 0])),
        ([WON, DRAWN, DRAWN], (True, 1, [1, 0])),
        ([WON, DRAWN, LOST], (True, None, [1, 1])),
        ([WON, {"absent": [1]}, {**WON, "offender": 1}], (True, 2, [1, 2])),
    ],
)
def test_a_best_of_three_ends_at_two_wins_or_after_three_games(games, score):
    assert score_of(judged({"games": games})) == score


def test_a_series_earns_its_points_once_and_adds_up_its_figures():
    verdict = judged({"games": [WON, LOST, WON]})
    assert [side.points for side in verdict.sides.values()] == [2 * ONE_POINT, 0]
    assert (figure(verdict, "level_score"), figure(verdict, "tables_won")) == ([29, 49], [4, 2])


def test_by_level_score_every_game_is_played():
    assert not judged({"games": [WON, WON]}, match_by="level_score").finished
    assert score_of(judged({"games": [WON, WON, LOST]}, match_by="level_score")) == (True, 2, [29, 49])


@pytest.mark.parametrize("preset", ["shengji", "gouji", "scores", "fixed-hands"])
def test_any_game_of_two_sides_can_be_a_series(preset):
    won = levels({1: 9, 2: 2}) if preset == "shengji" else {"scores": {"1": 4, "2": 0}}
    assert score_of(judged({"games": [won, won]}, preset=preset)) == (True, 1, [2, 0])


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"games": [WON] * 3}, "The series is over after game 2"),
        ({"games": [DRAWN] * 4}, "The series is over after game 3"),
        ({"games": [LIVE, WON]}, "Game 1 has no result yet"),
        ({"games": [WON, levels({1: "Z", 2: 2})]}, "Game 2: “Z” is not a level"),
        ({"games": [levels({1: 15, 2: 15})]}, "Game 1: Both teams cannot have passed"),
        ({"games": [{**WON, "decider": 2}]}, "Game 1: Only a table that would be drawn"),
        ({"games": [WON, WON], "decider": 2}, "Only a table that would be drawn"),
        ({"games": [{"games": []}]}, "Game 1: "),
        ({"games": [None]}, "Give the games as a list"),
        (WON, "game by game"),
    ],
)
def test_a_sheet_that_play_cannot_produce_is_refused(sheet, cause):
    with pytest.raises(BadInput, match=cause):
        judged(sheet)


def test_a_level_series_that_may_not_be_drawn_needs_a_decider_of_its_own():
    games = [{**DRAWN, "decider": 1}, LOST]
    with pytest.raises(LevelSeries):
        judged({"games": games}, 2, draws=False)
    assert score_of(judged({"games": games, "decider": 2}, 2, draws=False)) == (True, 2, [1, 1])


def test_a_forfeit_is_worth_the_games_that_win_a_series():
    verdict = judged({"absent": [2]})
    assert (figure(verdict, "level_score"), figure(verdict, "tables_won")) == ([34, 0], [4, 0])
    assert verdict.sides == judged({"games": [{"absent": [2]}] * 2}).sides


@pytest.mark.parametrize("games", [[], [LIVE], [WON], [WON, LOST, WON]])
def test_a_series_ruled_against_a_team_is_lost_outright_and_keeps_its_games(games):
    verdict = judged({"games": games, "offender": 1})
    assert score_of(verdict) == (True, 2, [0, 2])
    assert verdict.sheet["games"] == games
    assert figure(verdict, "level_difference")[1] >= 8
    assert not verdict.forfeited


def test_points_by_lead_do_not_go_with_a_series():
    with pytest.raises(BadInput, match=r"margin_points.*best_of"):
        judged({"games": []}, preset="hundred")
