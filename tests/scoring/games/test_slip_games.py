"""Shengji, Doudizhu, the organizer's own game, and points by place."""

from itertools import product

import pytest

from scoring.fields import write_fields
from scoring.games import find_preset
from scoring.messages import BadInput
from scoring.points import from_thousandths


def played(preset, **given):
    game, chosen = find_preset(preset)
    rules = game.read_rules(given, game.read_rules(chosen.rules))
    return game.under(rules), rules


def points(game, rules, *scores):
    sheet = {"scores": {str(team): score for team, score in enumerate(scores, start=1)}}
    verdict = game.judge(sheet, range(1, len(scores) + 1), rules)
    return [from_thousandths(earned.points) for earned in verdict.sides.values()]


def test_shengji_judges_every_slip_as_the_jiangsu_rules_do():
    (shengji, own), (guandan, jiangsu) = played("shengji"), played("jiangsu")
    assert write_fields(own).items() <= write_fields(jiangsu).items()
    slips = [{"levels": {"1": one, "2": other}} for one, other in product(range(2, 16), range(2, 15))]
    for sheet in [*slips, *({**slip, "offender": 1} for slip in slips), {"absent": [1]}, {"absent": [1, 2]}]:
        assert shengji.judge(sheet, (1, 2), own) == guandan.judge(sheet, (1, 2), jiangsu)


@pytest.mark.parametrize("preset", ["shengji", "doudizhu", "scores"])
def test_a_game_scored_from_the_slip_takes_no_hands(preset):
    game, rules = played(preset)
    with pytest.raises(BadInput, match="“hands” is not known"):
        game.judge({"hands": [{"winner": 1, "partner": 2}]}, range(1, game.sides + 1), rules)


@pytest.mark.parametrize(
    ("preset", "table_points", "scores", "expected"),
    [
        ("doudizhu", None, (6, -2, -4), [6, -2, -4]),
        ("doudizhu", [3, 1, 0], (-20, 8, 12), [0, 1, 3]),
        ("doudizhu", [3, 1, 0], (6, -3, -3), [3, 0.5, 0.5]),
        ("kawuxing", [3, 1, 0], (0, 0, 0), [1.33, 1.33, 1.33]),
        ("dushi", [4, 2, 0, -1], (2, 2, -6, 2), [2, 2, -1, 2]),
        ("dushi", [3, 1, 1, 0], (-2, 6, -2, -2), [0.67, 3, 0.67, 0.67]),
    ],
)
def test_equal_scores_share_the_points_of_their_places(preset, table_points, scores, expected):
    game, rules = played(preset, table_points=table_points)
    assert points(game, rules, *scores) == expected
    assert game.points_are_net(rules) == (table_points is None)


def test_a_table_still_out_counts_as_an_equal_share_of_the_places():
    game, rules = played("doudizhu", table_points=[4, 2, 0])
    assert from_thousandths(game.still_out(rules).points) == 2


def test_two_sides_earn_by_outcome_and_more_earn_their_score():
    game, rules = played("scores")
    assert (points(game, rules, 40, 55), points(game, rules, 7, 7)) == ([0, 2], [1, 1])
    assert rules.tiebreaks == ("score_difference", "lot")
    game, rules = played("scores", sides=4)
    assert points(game, rules, 40, 55, 0, -3) == [40, 55, 0, -3]
    assert (rules.tiebreaks, game.points_are_net(rules), game.slip.forfeits) == (("wins", "lot"), False, False)


@pytest.mark.parametrize("sides", [2, 3])
def test_scores_that_must_add_up_to_zero(sides):
    game, rules = played("scores", sides=sides, zero_sum=True)
    assert game.points_are_net(rules) == (sides > 2)
    with pytest.raises(BadInput, match=f"these add up to {sides}"):
        points(game, rules, *[1] * sides)


@pytest.mark.parametrize(
    ("preset", "given", "named"),
    [
        ("scores", {"table_points": [2, 0]}, "table_points sides"),
        ("scores", {"sides": 4, "table_points": [3, 1, 0]}, "table_points sides"),
        ("scores", {"sides": 3, "margin_points": [[2, 0]]}, "margin_points sides"),
        ("scores", {"sides": 3, "format": "round_robin"}, "format sides"),
        ("scores", {"sides": 3, "tiebreaks": ["score_difference"]}, "tiebreaks"),
        ("scores", {"sides": 5}, "sides"),
        ("scores", {"team_size": 7}, "team_size"),
        ("doudizhu", {"table_points": [3, 1]}, "table_points"),
        ("doudizhu", {"table_points": []}, "table_points"),
        ("doudizhu", {"table_points": [0, 1, 3]}, "table_points"),
        ("doudizhu", {"table_points": [1, 1, 1]}, "table_points"),
    ],
)
def test_nonsense_is_refused_by_name(preset, given, named):
    with pytest.raises(BadInput) as refused:
        played(preset, **given)
    assert all(f"({key})" in str(refused.value) for key in named.split())
