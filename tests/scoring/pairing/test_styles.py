from collections import Counter
from hashlib import sha256
from itertools import combinations
from random import Random

import pytest

from scoring.pairing import Pairing
from scoring.pairing.plans import History, plan_by_rank, plan_larger_tables
from scoring.pairing.styles import Style, bands_of, order_of
from tests.scoring.pairing.fields import Field
from tests.scoring.pairing.test_lookahead import best_by_exhaustion

REORDERING = [style for style in Style if style is not Style.ADJACENT]


def ordered(style, ranking, records=None, *, seed="", sides=2, byes=None):
    bands = bands_of(style, ranking, records or {}, seed=seed, sides=sides, byes=byes or {})
    return order_of(style, bands, sides)


def order_as_regulated(style, ranking, points, seed, byes):
    """The order for tables of two, written out as a regulation puts it."""
    if style.drawn:
        drawn = sorted(ranking, key=lambda team: sha256(f"{seed}:{team}".encode()).hexdigest())
        return drawn if style is Style.DRAW else sorted(drawn, key=lambda team: -points[team])
    fewest = min(byes.get(team, 0) for team in ranking)
    last = [team for team in ranking if byes.get(team, 0) == fewest][-1:] if len(ranking) % 2 else []
    order, band = [], []
    for level in sorted(set(points.values()), reverse=True):
        band += [team for team in ranking if points[team] == level and team not in last]
        handed_down = [band.pop()] if len(band) % 2 else []
        half = len(band) // 2
        for place in range(half):
            order += [band[place], band[half + place] if style is Style.SLIDE else band[-1 - place]]
        band = handed_down
    return order + last


@pytest.mark.parametrize(
    ("style", "sides", "wanted"),
    [
        (Style.SLIDE, 2, [1, 5, 2, 6, 3, 7, 4, 8, 9]),
        (Style.FOLD, 2, [1, 8, 2, 7, 3, 6, 4, 5, 9]),
        (Style.SLIDE, 3, [1, 4, 7, 2, 5, 8, 3, 6, 9]),
        (Style.FOLD, 3, [1, 6, 7, 2, 5, 8, 3, 4, 9]),
        (Style.FOLD, 4, [1, 4, 5, 8, 2, 3, 6, 7, 9]),
    ],
)
def test_one_band_of_nine(style, sides, wanted):
    assert ordered(style, range(1, 10), sides=sides) == wanted


def test_a_band_hands_down_all_who_do_not_fill_a_table():
    records = {1: 9, 2: 8, 3: 7, 4: 7, 5: 7, 6: 0, 7: 0}
    bands = bands_of(Style.FOLD, range(1, 8), records, seed="", sides=3, byes={7: 1})
    assert bands == [[1, 2, 3], [4, 5, 7], [6]]


def test_a_band_of_wins_gathers_teams_that_points_have_parted():
    assert ordered(Style.SLIDE, [1, 2, 3, 4], {1: 1, 2: 2, 3: 1, 4: 2}) == [2, 4, 1, 3]


@pytest.mark.parametrize("style", REORDERING)
@pytest.mark.parametrize("size", range(3, 9))
def test_a_whole_event_agrees_with_exhaustive_search_and_never_dead_ends(style, size):
    for event in range(6):
        random, teams, rounds = Random(event), range(1, size + 1), size - 1 + size % 2
        units = random.choice([None, {team: random.choice("ABC") for team in teams}])
        points, met_in, byes = dict.fromkeys(teams, 0), {team: {} for team in teams}, Counter()
        for number in range(1, rounds + 1):
            ranking, seed = sorted(teams, key=lambda team: -points[team]), str(random.random())
            order = ordered(style, ranking, points, seed=seed, byes=byes)
            seating = plan_by_rank(order, History(met_in, byes, True, units), rounds - number).seating

            regulated = order_as_regulated(style, ranking, points, seed, byes)
            field = Field(regulated, met_in, byes, units, rounds_left=rounds - number)
            assert Pairing(seating.tables, next(iter(seating.byes), None)) == best_by_exhaustion(field)
            assert not field.rematches(seating.tables)
            assert not any(byes[team] for team in seating.byes)

            byes.update(seating.byes)
            for team, other in seating.tables:
                met_in[team][other] = met_in[other][team] = number
                points[team] += (earned := random.choice([0, 1, 2, 2]))
                points[other] += 2 - earned


@pytest.mark.parametrize("style", REORDERING)
@pytest.mark.parametrize("sides", [3, 4])
def test_larger_tables_have_no_repeat_and_sit_out_in_turn(style, sides):
    random, players = Random(sides), range(1, 51)
    points, met_in, byes = dict.fromkeys(players, 0), {player: {} for player in players}, Counter()
    for number in range(1, 7):
        ranking = sorted(players, key=lambda player: -points[player])
        order = ordered(style, ranking, points, seed=str(number), sides=sides, byes=byes)
        seating = plan_larger_tables(order, sides, History(met_in, byes, True, None)).seating
        assert sorted(seating.teams) == list(players)
        byes.update(seating.byes)
        for table in seating.tables:
            points[random.choice(table)] += 1
            for player, other in combinations(table, 2):
                assert other not in met_in[player]
                met_in[player][other] = met_in[other][player] = number
    assert set(byes.values()) == {1}
