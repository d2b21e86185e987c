from itertools import combinations

import pytest

from scoring.formats.round_robin import berger_round, round_robin_length


@pytest.mark.parametrize("size", range(2, 22))
def test_every_two_meet_once_and_in_an_odd_field_each_sits_out_once(size):
    teams = list(range(1, size + 1))
    rounds = [berger_round(teams, index) for index in range(round_robin_length(size))]
    assert all(sorted(team for table in tables for team in table) == teams for tables in rounds)
    byes = [(team,) for team in teams if size % 2]
    assert sorted(table for tables in rounds for table in tables) == sorted([*combinations(teams, 2), *byes])


def test_four_teams_follow_the_berger_table():
    assert [berger_round([1, 2, 3, 4], index) for index in range(3)] == [
        [(1, 4), (2, 3)],
        [(3, 4), (1, 2)],
        [(2, 4), (1, 3)],
    ]


def test_a_team_alone_plays_no_round():
    assert round_robin_length(0) == round_robin_length(1) == 0
