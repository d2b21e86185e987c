import random

import pytest

from scoring.games.kawuxing import KAWUXING
from scoring.games.kawuxing.payments import payments_for
from scoring.games.kawuxing.table import read_hand
from scoring.messages import BadInput
from tests.scoring.games.kawuxing.random_hands import random_hand
from tests.support.pad_rules import next_dealer

TEAMS = [1, 2, 3]


def rules(**changes):
    return KAWUXING.read_rules({**KAWUXING.presets[0].rules, **changes})


def won(*patterns, team=1, **more):
    return {"winners": [{"team": team, "patterns": list(patterns)}], **more}


def scores(hand, **changes):
    return [side.mark for side in KAWUXING.judge({"hands": [hand]}, TEAMS, rules(**changes)).sides.values()]


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        (won(), [2, -1, -1]),
        (won("pengpenghu", discarder=3), [2, 0, -2]),
        (won("haidilao", revealed=[2, 1]), [8, -4, -4]),
        (won("dasanyuan", discarder=2, revealed=[1]), [16, -16, 0]),
        (won("shuanglong_qidui", "qingyise", discarder=2), [16, -16, 0]),
        ({"winners": [{"team": 3}, {"team": 2, "patterns": ["qidui"]}], "discarder": 1}, [-5, 4, 1]),
        ({"revealed": [3, 1]}, [1, 1, -2]),
        ({"kongs": [{"team": 1, "kind": "concealed", "chain": 3}]}, [16, -8, -8]),
        ({"kongs": [{"team": 2, "kind": "added"}, {"team": 2, "kind": "direct", "from": 3}]}, [-1, 4, -3]),
    ],
)
def test_wins_reveals_and_kongs_are_paid(hand, expected):
    assert scores(hand) == expected


@pytest.mark.parametrize(
    ("patterns", "share"),
    [
        ("qidui kawuxing", 4),
        ("shuanglong_qidui long_qidui qidui an_siguiyi", 16),
        ("shouzhuayi pengpenghu", 4),
        ("ming_siguiyi an_siguiyi qingyise", 16),
    ],
)
def test_a_pattern_that_another_includes_is_not_counted(patterns, share):
    assert scores(won(*patterns.split(), discarder=2), cap=None)[0] == share


def test_the_double_dragon_cap_never_lowers_the_usual_one():
    assert scores(won("shuanglong_qidui", "qingyise", discarder=2), cap=32)[0] == 32


def test_a_payment_shows_its_working():
    [payment] = payments_for(read_hand(won("qidui", "qingyise", discarder=2), TEAMS), TEAMS, rules())
    assert str(payment.reason) == "On a discard. Seven pairs ×4, One suit ×4 comes to 16, so a share is the cap of 8."


def test_the_winner_deals_next_or_the_discarder_to_two_and_a_drawn_hand_changes_nothing():
    both = {"winners": [{"team": 1}, {"team": 2}], "discarder": 3}
    hands = [read_hand(hand, TEAMS) for hand in ({}, won(team=2), {}, both)]
    assert [next_dealer(hands[:played]) for played in range(1, 5)] == [None, 2, 2, 3]


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (won("long_qidui", "shouzhuayi"), "No hand is both"),
        (won("qingyise", "dasanyuan"), "No hand is both"),
        (won("pengpenghu", "kawuxing"), "No hand is both"),
        (won("shouzhuayi", "kawuxing"), "No hand is both"),
        (won("gangshangpao", "qiangganghu", discarder=2), "No hand is both"),
        (won("qiangganghu"), "cannot be self-drawn"),
        (won("haidilao", discarder=2), "cannot be won on a discard"),
        (won("tianhu"), "not one of"),
        (won(["qidui"]), "list of names"),
        (won(discarder=1), "own discard"),
        (won(team=4), "not at this table"),
        ({"discarder": 1}, "nobody won"),
        ({"winners": [{"team": 1}, {"team": 2}]}, "Say who discarded"),
        ({"revealed": [1, 1]}, "only once"),
        ({"winners": 1}, "as a list"),
        ({"kongs": [{"team": 1, "kind": "direct"}]}, "direct kong"),
        ({"kongs": [{"team": 1, "kind": "added", "from": 2}]}, "direct kong"),
        ({"kongs": [{"team": 1, "kind": "added", "chain": 10**9}]}, "from 1 to 12"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_cause(hand, cause):
    with pytest.raises(BadInput, match=f"Hand 1: .*{cause}"):
        scores(hand)


def test_any_table_sums_to_zero_and_its_stored_sheet_is_judged_alike():
    rng, judged = random.Random(5), 0
    for _ in range(600):
        sheet, chosen = {"hands": [random_hand(rng, TEAMS) for _ in range(2)]}, rules(cap=rng.choice([None, 8]))
        try:
            verdict = KAWUXING.judge(sheet, TEAMS, chosen)
        except BadInput as refusal:
            problem = str(refusal)
        else:
            problem, judged = None, judged + 1
            assert sum(side.points for side in verdict.sides.values()) == 0
            assert KAWUXING.judge(verdict.sheet, TEAMS, chosen) == verdict
        assert not problem or "cannot be" in problem or "No hand is both" in problem
    assert judged > 150
