import random
from collections import Counter, defaultdict
from itertools import permutations

import pytest

from benchmarks.seating import simulate
from scoring.pairing import ReasonCode
from scoring.pairing.larger_reasons import explain_larger
from scoring.pairing.larger_tables import LargerTables, plain_tables, seat_by_rank


def test_players_sit_by_rank_and_the_lowest_who_have_not_yet_sit_out():
    assert seat_by_rank(range(1, 9), 3, {}, byes={8: 1}) == LargerTables([[1, 2, 3], [4, 5, 8]], [6, 7])


def test_a_repeat_is_removed_by_the_nearest_swap_unless_repeats_are_allowed():
    assert seat_by_rank(range(1, 10), 3, {2: {3}}).tables == [[1, 2, 4], [3, 5, 6], [7, 8, 9]]
    assert seat_by_rank(range(1, 7), 3, {2: {3}}, avoid_rematches=False).tables == [[1, 2, 3], [4, 5, 6]]


def test_a_unit_is_parted_but_never_at_the_price_of_a_repeat():
    units = {2: "a", 3: "a"}
    assert seat_by_rank(range(1, 7), 3, {}, units=units).tables == [[1, 2, 4], [3, 5, 6]]
    assert seat_by_rank(range(1, 7), 3, {4: {1, 2, 3}}, units=units).tables == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("size", [3, 4])
def test_48_players_never_meet_twice_in_eight_rounds(size):
    assert [simulate(48, size, 8, seed).repeats for seed in range(3)] == [0, 0, 0]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("players", [2, 4, 7, 9, 14])
def test_a_field_too_small_to_avoid_repeats_is_seated_alike_each_time_with_true_reasons(players, size):
    rng, met_in, byes = random.Random(players), defaultdict(dict), Counter()
    units = {team: rng.choice("abcde") for team in range(players)}
    for number in range(1, 6):
        ranking = rng.sample(range(players), players)
        seated = seat_by_rank(ranking, size, met_in, byes=byes, units=units)
        assert seated == seat_by_rank(ranking, size, met_in, byes=byes, units=units)
        assert sorted(sum(seated.tables, seated.byes)) == sorted(ranking)
        plain = plain_tables([team for team in ranking if team not in seated.byes], size)
        reasons = explain_larger(ranking, seated, met_in=met_in, units=units)
        for table in seated.tables:
            given = reasons.get(table[0], [])
            assert given or table in plain
            repeats = sum(other in met_in[team] for team, other in permutations(table, 2)) / 2
            assert sum(reason.warns for reason in given) == repeats
            for reason in given:
                if reason.code is ReasonCode.PARTED_AS_MET:
                    team, other, met = reason.values.values()
                    assert (met_in[team][other], team in table, other in table) == (met, True, False)
                    assert any({team, other} <= set(by_rank) for by_rank in plain)
        for table in seated.tables:
            for team, other in permutations(table, 2):
                met_in[team][other] = number
        byes.update(seated.byes)
        assert max(byes[team] for team in ranking) - min(byes[team] for team in ranking) <= 1
