"""Every kind of elimination, played through at every small size."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from scoring.formats import FORMATS, Group
from scoring.formats.bracket import Meeting
from scoring.games import GAMES
from scoring.pairing.plans import History


def played(size, game="guandan", decide=None, **rules):
    """Return the bracket at the end, and each round's tables with their teams in finishing order."""
    game, random, rounds = GAMES[game], Random(size), []
    rules = game.read_rules(rules)
    chosen, group = FORMATS[rules.format], Group(rules, game.sides, range(1, size + 1), meetings=lambda: rounds)
    length = chosen.length(group)
    while due := chosen.schedule.due(group):
        plan = chosen.pair(group, due, History({}, {}, True, None))
        assert sorted(plan.seating.teams) == sorted(due)
        orders = [decide(teams) if decide else random.sample(list(teams), len(teams)) for teams in plan.seating.parties]
        rounds.append(
            [
                Meeting(
                    plan.slots[order[0]],
                    tuple(order),
                    True,
                    order[0],
                    len(order) > 1 or None,
                    {t: -at for at, t in enumerate(order)},
                )
                for order in orders
            ]
        )
        group = replace(group, rounds_played=len(rounds))
    assert len(rounds) == length
    bracket = chosen.bracket(group)
    assert all(map(bracket.is_out, group.seeds))
    return bracket, [[list(meeting.teams) for meeting in meetings if meeting.table] for meetings in rounds]


def places(bracket):
    return sorted(bracket.progress[team].stakes.best for team in bracket.seeds)


@pytest.mark.parametrize("size", range(2, 34))
def test_in_a_double_elimination_everybody_but_the_finalists_loses_twice(size):
    bracket, rounds = played(size, format="double_elimination")
    *tables, final = (table for tables in rounds for table in tables)
    losses = Counter(loser for _winner, loser in tables)
    assert (len(tables), sorted(losses[team] for team in final)) == (2 * size - 3, [0, 1])
    assert all(losses[team] == 2 for team in bracket.seeds if team not in final)
    assert sorted(bracket.seeds, key=bracket.merit)[:2] == final
    assert all(rounds)
    assert places(bracket) == [
        1 + sum(bracket.merit(one) < bracket.merit(team) for one in bracket.seeds)
        for team in sorted(bracket.seeds, key=bracket.merit)
    ]


@pytest.mark.parametrize("size", range(2, 20))
def test_every_place_that_is_played_for_goes_to_one_team(size):
    bracket, _rounds = played(size, format="knockout", places=16)
    assert places(bracket) == [min(place, 17) for place in range(1, size + 1)]


def test_tables_for_higher_places_come_first():
    _bracket, rounds = played(8, decide=sorted, format="knockout", places=8)
    assert rounds[1:] == [[[1, 4], [2, 3], [5, 8], [6, 7]], [[1, 2], [3, 4], [5, 6], [7, 8]]]


def test_a_page_play_off_gives_the_top_two_a_second_chance():
    bracket, rounds = played(4, decide=lambda teams: sorted(teams, reverse=True), format="page")
    assert (rounds, sorted(bracket.seeds, key=bracket.merit)) == ([[[2, 1], [4, 3]], [[4, 1]], [[4, 2]]], [4, 2, 1, 3])


@pytest.mark.parametrize(
    ("size", "tables", "top"), [(14, [7, 3, 2, 2], [1, 2, 3, 4, 5]), (5, [2, 1, 1], [1, 2, 3, 4, 4]), (2, [1], [1, 2])]
)
def test_in_a_drawn_knock_out_all_play_and_third_place_follows_two_tables(size, tables, top):
    bracket, rounds = played(size, format="knockout", pairing="draw")
    assert (list(map(len, rounds)), places(bracket)[:5]) == (tables, top)


@pytest.mark.parametrize(
    ("game", "advance"), [("kawuxing", 1), ("kawuxing", 2), ("dushi", 1), ("dushi", 2), ("dushi", 3)]
)
def test_larger_tables_shrink_to_one_whose_scores_give_the_top_places(game, advance):
    for size in range(GAMES[game].sides, 41):
        bracket, rounds = played(size, game, format="knockout", advance=advance)
        [final] = rounds[-1]
        assert sorted(bracket.seeds, key=bracket.merit)[: len(final)] == final


def test_larger_tables_are_dealt_in_a_snake_and_the_best_of_the_next_placed_fill_up():
    _bracket, rounds = played(13, "kawuxing", decide=sorted, format="knockout")
    assert rounds[0] == [[2, 9, 10], [3, 8, 11], [4, 7, 12], [5, 6, 13]]
    assert rounds[1:] == [[[1, 4, 5], [2, 3, 6]], [[1, 2, 3]]]
