from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

from scoring.pairing import ReasonCode, pair_swiss
from tests.scoring.pairing.fields import Field, random_field

BYE = 0


def meetings(pairing):
    return frozenset(map(frozenset, pairing.tables + ([(pairing.bye, BYE)] if pairing.bye else [])))


def leaves_a_way(field):
    """Tells of a pairing whether the rounds left can follow it, by trying every set of rounds."""
    clean = [meetings(p) for p in field.every_pairing() if not field.rematches(p.tables) and not field.byes.get(p.bye)]

    @cache
    def can_play(rounds, count):
        return not count or any(
            can_play(tuple(other for other in rounds[index + 1 :] if one.isdisjoint(other)), count - 1)
            for index, one in enumerate(rounds)
        )

    return lambda pairing: can_play(tuple(filter(meetings(pairing).isdisjoint, clean)), field.rounds_left)


def best_by_exhaustion(field):
    in_order = sorted(field.every_pairing(), key=field.badness)
    fewest = [pairing for pairing in in_order if field.rematches(pairing.tables) == field.rematches(in_order[0].tables)]
    return next(filter(leaves_a_way(field), fewest), in_order[0])


def swiss_event(random, size, rounds, units=None, *, look_ahead=True):
    """Yields the field before each round, with its pairing. Tables are won by chance."""
    field = Field(list(range(1, size + 1)), {team: {} for team in range(1, size + 1)}, {}, units)
    points = dict.fromkeys(field.ranking, 0)
    for number in range(1, rounds + 1):
        field.rounds_left = rounds - number if look_ahead else 0
        pairing = field.pair()
        yield field, pairing
        for team, other in pairing.tables:
            field.met_in[team][other] = field.met_in[other][team] = number
            points[random.choice([team, other])] += 1
        if pairing.bye:
            field.byes[pairing.bye] = field.byes.get(pairing.bye, 0) + 1
            points[pairing.bye] += 1
        field.ranking.sort(key=points.get, reverse=True)


def dead_ends(event):
    return any(field.rematches(pairing.tables) or field.byes.get(pairing.bye) for field, pairing in event)


def tight_fields(size, events):
    """Fields near the end of an all-play-all, as played with no look-ahead, and some with any history at all."""
    for seed in range(events):
        random = Random(seed)
        rounds = size - 1 + size % 2
        units = random.choice([None, {team: random.choice("ABC") for team in range(1, size + 1)}])
        for played, (field, _pairing) in enumerate(swiss_event(random, size, rounds - 1, units, look_ahead=False)):
            if rounds - played <= 4:
                yield replace(field, rounds_left=rounds - played - random.choice([1, 1, 1, 2]))
        if size <= 8:
            yield replace(random_field(random, size), avoid_rematches=True, rounds_left=random.randint(1, 3))


@pytest.mark.parametrize(("size", "events"), [(5, 150), (6, 150), (7, 50), (8, 50), (9, 8), (10, 8)])
def test_the_look_ahead_agrees_with_exhaustive_search(size, events):
    moved = 0
    for field in tight_fields(size, events):
        pairing = field.pair()
        assert pairing == best_by_exhaustion(field), field
        assert pairing.looked_ahead == (pairing != replace(field, rounds_left=0).pair())
        moved += pairing.looked_ahead
    assert moved


def test_what_the_look_ahead_moved_is_put_down_to_it_and_nothing_else_is():
    seen = set()
    for field in (field for size in (5, 6, 7, 8) for field in tight_fields(size, 150)):
        pairing, plain = field.pair(), replace(field, rounds_left=0).pair()
        reasons = [reason for found in field.explain(pairing).values() for reason in found]
        codes = {reason.code for reason in reasons}
        seen |= codes
        assert (ReasonCode.BYE_AVOIDS_DEAD_END in codes) == (pairing.bye != plain.bye)
        assert any("DEAD_END" in code.name for code in codes) == pairing.looked_ahead
        for reason in reasons:
            if reason.code is ReasonCode.DEAD_END_LATER or reason.code.name.endswith("_BELOW"):
                table = reason.values["team"], reason.values["other"]
                above = pairing.tables[: [team for team, _other in pairing.tables].index(table[0])]
                as_good = [
                    other
                    for other in field.every_pairing()
                    if {*above, table} <= set(other.tables)
                    and other.bye == pairing.bye
                    and field.badness(other)[:3] <= field.badness(pairing)[:3]
                ]
                assert bool(as_good) == (reason.code is ReasonCode.DEAD_END_LATER)
                assert not any(map(leaves_a_way(field), as_good))
    assert {code for code in ReasonCode if "DEAD_END" in code.name} <= seen


@pytest.mark.parametrize("size", [*range(3, 17), 23, 24])
def test_a_swiss_as_long_as_an_all_play_all_never_dead_ends(size):
    assert not any(dead_ends(swiss_event(Random(seed), size, size - 1 + size % 2)) for seed in range(5))


def test_where_rematches_are_allowed_the_rounds_left_change_nothing():
    for field in tight_fields(6, 20):
        free = replace(field, avoid_rematches=False)
        assert free.pair() == replace(free, rounds_left=0).pair()


def test_a_search_that_cannot_succeed_gives_up_and_pairs_this_round_well():
    # Two odd halves that have all met, but for three tables: a fourth round must hold a rematch.
    met = {team: set(range(22, 43)) - ({team + 21} if team <= 3 else set()) for team in range(1, 22)}
    assert pair_swiss(range(1, 43), met, rounds_left=10) == pair_swiss(range(1, 43), met)


def test_above_the_exact_size_scarce_tables_are_saved_for_the_rounds_that_need_them():
    # Two odd halves with three tables left between them. Each of three rounds needs one, and plain order takes all.
    open_tables = {(1, 2), (3, 4), (5, 6)}
    met = {}
    for team, other in set(combinations(range(1, 15), 2)) - open_tables:
        if (team + other) % 2:
            met.setdefault(team, set()).add(other)
    assert open_tables <= set(pair_swiss(range(1, 15), met).tables)
    assert len(open_tables.intersection(pair_swiss(range(1, 15), met, rounds_left=2).tables)) == 1
