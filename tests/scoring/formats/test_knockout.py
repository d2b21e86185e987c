from random import Random

import pytest

from scoring.formats import Group
from scoring.formats.bracket import Meeting
from scoring.formats.knockout import KNOCKOUT
from scoring.games import GAMES


def won(slot, winner, *others):
    return Meeting(slot, (winner, *others), True, winner)


def ranking(bracket):
    return sorted(bracket.seeds, key=bracket.merit)


def due(bracket):
    return [match.teams for match in bracket.next_matches]


def bracket_of(size, *rounds, third_place=True):
    rules = GAMES["guandan"].read_rules({"third_place": third_place})
    return KNOCKOUT.bracket(Group(rules, 2, range(1, size + 1), rounds_played=len(rounds), meetings=lambda: rounds))


def test_a_bracket_is_seeded_in_the_standard_way_with_byes_for_the_top_seeds():
    assert due(bracket_of(8)) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert due(bracket_of(5)) == [(1,), (4, 5), (2,), (3,)]
    assert [len(bracket_of(teams).rounds) for teams in (0, 1, 2, 3, 4, 5, 8, 9)] == [0, 0, 1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize("third_place", [True, False])
@pytest.mark.parametrize("size", range(2, 20))
def test_teams_rank_by_the_round_they_went_out_in_and_then_by_seed(size, third_place):
    random, rounds = Random(size), []
    while tables := due(bracket_of(size, *rounds, third_place=third_place)):
        rounds.append([won(slot, *random.sample(teams, len(teams))) for slot, teams in enumerate(tables)])
    wanted = [team for meeting in rounds[-1] for team in meeting.teams]
    for meetings in reversed(rounds):
        wanted += sorted(team for meeting in meetings for team in meeting.teams if team not in wanted)
    assert len(rounds[-1]) == 1 + (third_place and size >= 4)
    assert ranking(bracket_of(size, *rounds, third_place=third_place)) == wanted


def test_a_table_still_out_leaves_its_place_open_and_its_teams_above_the_losers():
    bracket = bracket_of(4, [won(0, 4, 1), Meeting(1, (2, 3), False, None)])
    assert (due(bracket), ranking(bracket)) == ([(4,), (1,)], [4, 2, 3, 1])


def test_two_teams_that_both_left_rank_by_seed_with_that_round_s_losers():
    assert ranking(bracket_of(4, [won(0, 4, 1)], third_place=False)) == [4, 1, 2, 3]


def test_a_later_round_stands_as_played_when_an_earlier_result_is_corrected():
    bracket = bracket_of(4, [won(0, 4, 1), won(1, 2, 3)], [won(0, 1, 2), won(1, 3, 4)])
    assert ranking(bracket) == [1, 2, 3, 4]
