from itertools import combinations
from random import Random

import pytest
import rustworkx

from scoring.limits import MAX_ROUNDS, MAX_TEAMS
from scoring.pairing import Pairing, exact, pair_swiss
from tests.scoring.pairing.fields import Field, played_field, random_field


def test_with_no_conflict_first_plays_second_and_third_plays_fourth():
    assert pair_swiss([7, 3, 9, 1], {}) == Pairing([(7, 3), (9, 1)], None)


def test_a_field_too_small_for_a_table_has_none():
    assert pair_swiss([], {}) == Pairing([], None)
    assert pair_swiss([4], {}) == Pairing([], 4)


def test_a_team_listed_twice_is_refused():
    with pytest.raises(ValueError, match="twice"):
        pair_swiss([1, 2, 1], {})


def test_a_meeting_counts_whichever_team_it_is_listed_under():
    assert pair_swiss([1, 2, 3, 4], {1: [2]}) == pair_swiss([1, 2, 3, 4], {2: {1}}) == Pairing([(1, 3), (2, 4)], None)


def test_the_top_table_gives_way_to_spare_the_bottom_one_a_rematch():
    assert pair_swiss([1, 2, 3, 4], {3: {4}}).tables == [(1, 3), (2, 4)]


def test_rules_that_allow_rematches_pair_in_plain_order():
    assert pair_swiss([1, 2, 3, 4], {1: {2}}, avoid_rematches=False).tables == [(1, 2), (3, 4)]


def test_the_bye_goes_to_the_lowest_team_that_has_had_fewest():
    assert pair_swiss([1, 2, 3, 4, 5], {}, byes={5: 1}).bye == 4


def test_a_second_bye_is_better_than_a_rematch():
    assert pair_swiss([1, 2, 3], {3: {1, 2}}, byes={3: 1}) == Pairing([(1, 2)], 3)


def test_a_same_unit_table_is_better_than_a_rematch():
    assert pair_swiss([1, 2, 3, 4], {1: {3, 4}}, units={1: "A", 2: "A", 3: "B", 4: "B"}).tables == [(1, 2), (3, 4)]


def test_teams_with_no_unit_clash_with_nobody():
    assert pair_swiss([1, 2, 3, 4], {}, units={1: "", 2: ""}).tables == [(1, 2), (3, 4)]


@pytest.mark.parametrize("size", range(2, 11))
def test_small_fields_are_paired_as_exhaustive_search_pairs_them(size):
    for seed in range(200 if size < 9 else 40):
        field = random_field(Random(seed), size)
        assert field.pair() == min(field.every_pairing(), key=field.badness), seed


def fewest_clashes(field, teams):
    """Rematches and same-unit tables of the cheapest pairing, by one plain matching of all the teams."""
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(teams)
    for low, high in combinations(range(len(teams)), 2):
        table = [(teams[low], teams[high])]
        graph.add_edge(low, high, 2000 - 1000 * field.rematches(table) - field.same_unit(table))
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    tables = [(teams[low], teams[high]) for low, high in matching]
    return field.rematches(tables), field.same_unit(tables)


def paired_by_trying_each_opponent(field):
    teams, tables = field.ranking, []
    while teams:
        best = fewest_clashes(field, teams)
        for other in teams[1:]:
            table, rest = [(teams[0], other)], [team for team in teams[1:] if team != other]
            rematches, same_unit = fewest_clashes(field, rest)
            if (rematches + field.rematches(table), same_unit + field.same_unit(table)) == best:
                break
        teams, tables = rest, tables + table
    return tables


@pytest.mark.parametrize("seed", range(24))
def test_middling_fields_with_any_history_are_paired_as_full_matchings_pair_them(seed):
    random = Random(seed)
    field = random_field(random, 2 * random.randint(10, 22))
    assert field.pair().tables == paired_by_trying_each_opponent(field)


@pytest.mark.parametrize(("rounds", "names"), [(3, ""), (8, "ABCDEFG"), (8, "AAB"), (20, "AB"), (38, ""), (41, "ABC")])
def test_played_out_events_are_paired_as_full_matchings_pair_them(rounds, names):
    random = Random(rounds)
    field = played_field(random, 40, rounds, {team: random.choice(names) for team in range(1, 41)} if names else None)
    assert field.pair().tables == paired_by_trying_each_opponent(field)


def test_an_unavoidable_rematch_in_a_large_field_goes_where_the_top_down_order_puts_it():
    # Odd teams have met all even ones, and there are 63 of each, so exactly one table must mix them.
    met = {team: range(2, 127, 2) for team in range(1, 127, 2)}
    later = [table for first in range(3, 127, 4) for table in [(first, first + 2), (first + 1, first + 3)]]
    assert pair_swiss(range(1, 127), met).tables == [(1, 2), *later]


EVERYONE = range(1, MAX_TEAMS + 1)


@pytest.mark.parametrize(
    ("units", "same_unit"),
    [
        pytest.param(None, 0, id="no units"),
        pytest.param(dict.fromkeys(EVERYONE, "A"), MAX_TEAMS // 2, id="one unit"),
        pytest.param(dict.fromkeys(EVERYONE[100:], "A"), MAX_TEAMS // 2 - 100, id="one giant unit"),
        pytest.param({team: "AB"[2 * team > MAX_TEAMS] for team in EVERYONE}, 0, id="two halves"),
    ],
)
def test_the_largest_field_in_its_last_round_needs_matchings_of_only_a_few_teams(units, same_unit, monkeypatch):
    sizes = []
    matching = exact._cheapest_matching
    monkeypatch.setattr(exact, "_cheapest_matching", lambda size, cost: sizes.append(size) or matching(size, cost))
    # Blocks of 64 neighbours have all met one another, and the last block is left for the end.
    blocks = [EVERYONE[start : start + MAX_ROUNDS] for start in range(0, MAX_TEAMS, MAX_ROUNDS)]
    blocks[-3:] = [blocks[-1]]
    met_in = {}
    for block in blocks:
        met_in |= dict.fromkeys(block, dict.fromkeys(block, 1))
    field = Field(list(EVERYONE), met_in, {}, units)

    tables = field.pair().tables

    assert sorted(team for table in tables for team in table) == field.ranking
    assert (field.rematches(tables), field.same_unit(tables)) == (0, same_unit)
    assert max(sizes, default=0) <= 6 * MAX_ROUNDS
