import random
from collections import Counter
from itertools import combinations

import pytest

from scoring.games.kawuxing import KAWUXING
from scoring.games.kawuxing.reading import answer_hand
from scoring.games.kawuxing.tiles import TILES
from scoring.messages import BadInput

RULES = KAWUXING.read_rules(KAWUXING.presets[0].rules)
SETS = {(tile,) * 3 for tile in TILES} | {
    (f"{low}{suit}", f"{low + 1}{suit}", f"{low + 2}{suit}") for suit in "ps" for low in range(1, 8)
}


def ask(hand, winning=None, **melds):
    """`hand` is short, as in "123p 55s RD"; `melds` gives the tiles of each kind."""
    tiles = [tile for word in hand.split() for tile in ([word] if "D" in word else [n + word[-1] for n in word[:-1]])]
    melded = [{"kind": kind, "tile": tile} for kind, some in melds.items() for tile in some.split()]
    return answer_hand({"hand": tiles, "melds": melded, "winning_tile": winning}, RULES)


@pytest.mark.parametrize(
    ("hand", "winning", "melds", "patterns"),
    [
        ("46p 234s 678s 999s GD GD", "5p", {}, "kawuxing"),
        ("34p 234s 678s 999s GD GD", "5p", {}, ""),
        ("456p 5p 234s 678s 999s", "5p", {}, "kawuxing"),
        ("4466p 5p 2299s WD WD GD GD", "5p", {}, "qidui"),
        ("2222p 7777p 333s WD WD", "3s", {}, "shuanglong_qidui"),
        ("WD", "WD", {"pung": "2p RD GD", "concealed_kong": "9s"}, "xiaosanyuan shouzhuayi"),
        ("78s 234p 567p WD WD", "9s", {"pung": "9s"}, "ming_siguiyi"),
        ("789s 234p 56p WD WD", "7p", {"pung": "9s"}, ""),
        ("789s 123p 46p WD WD", "5p", {"pung": "9s"}, "ming_siguiyi kawuxing"),
        ("111123s 789s 5s", "5s", {"pung": "9s"}, "an_siguiyi qingyise"),
        ("123s 567s 789s 2s", "2s", {"exposed_kong": "4s"}, "qingyise"),
    ],
)
def test_the_best_reading_names_the_patterns(hand, winning, melds, patterns):
    answer = ask(hand, winning, **melds)
    assert (answer["win"], answer["patterns"]) == (True, patterns.split())


def test_a_tile_held_four_times_is_no_wait():
    assert ask("23s 234p 567p WD WD", exposed_kong="1s")["waits"] == ["4s"]


def test_a_hand_that_does_not_win_is_told_what_would():
    answer = ask("46p 234s 678s 999s GD GD", "RD")
    assert (answer["win"], answer["multiplier"]) == (False, 0)
    assert str(answer["reason"]).endswith("waits on 5 of dots.")


@pytest.mark.parametrize(
    ("hand", "melds", "cause"),
    [
        ("11p 234s 567s 88s", {"pung": "1p"}, "1 of dots is here 5 times"),
        ("123p", {}, "13 tiles"),
        ("1m", {"pung": "1p 2p 3p 4p"}, "not a tile"),
        ("123p 234s 567s 8s", {"chow": "1p"}, "not one of"),
    ],
)
def test_an_impossible_holding_is_refused(hand, melds, cause):
    with pytest.raises(BadInput, match=cause):
        ask(hand, **melds)


def wins_by_brute_force(tiles):
    """Takes out every three tiles that make a set, in every order, until a pair is left."""
    left = {tuple(sorted(tiles))}
    for _ in range(len(tiles) // 3):
        left = {
            tuple((Counter(some) - Counter(three)).elements())
            for some in left
            for three in SETS.intersection(combinations(some, 3))
        }
    seven_pairs = len(tiles) == 14 and all(count % 2 == 0 for count in Counter(tiles).values())
    return seven_pairs or any(one == other for one, other in left)


def test_wins_and_waits_agree_with_brute_force():
    rng, waiting = random.Random(84), 0
    for _ in range(120):
        kinds = rng.choice([TILES[:9], TILES[6:13], TILES[14:]])
        pungs = rng.sample(kinds, rng.choice([0, 0, 1, 2]))
        wall = Counter(kinds * 4) - Counter(pungs * 3)
        hand = rng.sample(list(wall.elements()), 13 - 3 * len(pungs))
        question = {"hand": hand, "melds": [{"kind": "pung", "tile": tile} for tile in pungs]}
        free = [tile for tile in TILES if (hand + pungs * 3).count(tile) < 4]
        waits = [tile for tile in free if wins_by_brute_force([*hand, tile])]
        assert answer_hand(question, RULES)["waits"] == waits
        for tile in [*waits, rng.choice(free)]:
            assert answer_hand({**question, "winning_tile": tile}, RULES)["win"] == (tile in waits)
        waiting += bool(waits)
    assert waiting > 20
