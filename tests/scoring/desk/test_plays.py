from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from scoring.desk.cards import DECK, FACES, SUITS, Card
from scoring.games import find_preset
from scoring.games.climbing.levels import Level
from scoring.games.guandan.plays import readings_of
from scoring.messages import BadInput


def ask(preset, key, **asked):
    game, chosen = find_preset(preset)
    [question] = [question for question in game.desk if question.key == key]
    return question.answer(asked, game.read_rules(chosen.rules))


def read(preset, cards, level="9"):
    answer = ask(preset, "play", level=level, cards=cards.split())
    return [f"{reading['type']} {reading['rank']}" for reading in answer["readings"]]


def beats(preset, play, over, level="9", **named):
    return ask(preset, "compare", level=level, play={"cards": play}, over={"cards": over, **named})["beats"]


@pytest.mark.parametrize(
    ("preset", "cards", "readings"),
    [
        ("njfu", "9H", ["single 9"]),
        ("casual", "9H", []),
        ("casual", "9H 9H", ["pair 9"]),
        ("njfu", "9H BJ", []),
        ("njfu", "KS KD 5S 5C 9H", ["full_house K", "full_house 5"]),
        ("njfu", "3S 4S 5S 6S 9H", ["straight_flush 7", "straight_flush 6", "straight 7", "straight 6"]),
        ("njfu", "AS 2S 3S 4S 5S", ["straight_flush 5"]),
        ("njfu", "QS KD AS 2S 3S", []),
        ("njfu", "3S 3D 4S 4D 9H 9H", ["plate 4", "tube 5", "tube 4"]),
        ("njfu", "3S 3D 3C SJ SJ", ["full_house 3"]),
        ("gouji", "SJ BJ", ["pair SJ"]),
        ("gouji", "AS 2S 3D", ["straight 3"]),
        ("gouji", "KS AS 2D", []),
        ("gouji", "5S 6S BJ", []),
        ("gouji", "5S 5S 5D 8C KC", ["triple_with_two 5"]),
        ("dushi", "5S 5H 5D", []),
        ("dushi", "2S 5S 7S 9S JS KS", ["flush K"]),
    ],
)
def test_what_a_play_is(preset, cards, readings):
    assert read(preset, cards) == readings


@pytest.mark.parametrize(
    ("preset", "ladder"),
    [
        ("njfu", ["2S", "AS", "9S", "SJ", "BJ"]),
        ("njfu", ["AS 2D 3S 4S 5S", "5S 6D 7S 8S 9S", "10S JD QS KS AS"]),
        (
            "njfu",
            ["AD", "9S 9S 9D 9D", "6S 6S 6D 6D 6C", "AS 2S 3S 4S 5S", "2H 2H 2D 2D 2C 2C", "SJ SJ BJ BJ"],
        ),
        ("gouji", ["3S 3S", "AS SJ", "2S 2H", "SJ BJ", "BJ BJ"]),
        ("gouji", ["2S 2S 2S", "2S 2S 2S SJ", "3S 3S SJ SJ", "3H 3H 3H BJ", "3D 3D 3D 3D", "3C 3C 3C 3C SJ"]),
        ("dushi", ["2S 4S 7S 9S AS", "3H 4H 7H 9H AH", "8S 8H 8D 8C", "10C JC QC KC AC", "AD 2D 3D 4D 5D 6D"]),
    ],
)
def test_each_play_beats_those_before_it_and_no_others(preset, ladder):
    for (high, play), (low, over) in permutations(enumerate(ladder), 2):
        assert beats(preset, play.split(), over.split()) is (high > low), (play, over)


@pytest.mark.parametrize(("preset", "cards"), [("njfu", "9S 9S"), ("gouji", "BJ BJ BJ BJ"), ("dushi", "AS")])
def test_copies_are_counted_across_both_plays(preset, cards):
    with pytest.raises(BadInput, match="There cannot be"):
        beats(preset, cards.split(), cards.split())


@pytest.mark.parametrize(
    ("preset", "play", "over", "rule"),
    [
        ("njfu", "KS KH KD KC", "QS QH QD QC", "bombs of one length the higher"),
        ("njfu", "3S 3H 3D 3C 3C", "QS QH QD QC", "The longer bomb"),
        ("njfu", "3S 4S 5S 6S 7S", "QS QH QD QC", "A straight flush beats"),
        ("njfu", "3S 4S 5S 6S 7S", "3D 4D 5D 6D 2D", "higher top card"),
        ("njfu", "SJ SJ BJ BJ", "QS QH QD QC", "four jokers beat"),
        ("njfu", "KS", "KD", "They are equal"),
        ("gouji", "5S 5S 5S 5S", "KS KS KS BJ", "no jokers beats"),
        ("gouji", "5S 5S 5S BJ", "KS KS KS SJ", "more big jokers"),
        ("gouji", "KS KS KS KS", "QS QS QS QS", "rank from 3 to A"),
        ("dushi", "KS KH KD KC", "QS QH QD QC", "rank from 2 to A"),
    ],
)
def test_the_reason_is_the_one_rule_that_decided(preset, play, over, rule):
    answer = ask(preset, "compare", level="9", play={"cards": play.split()}, over={"cards": over.split()})
    assert rule in str(answer["reason"])


def test_only_the_rival_may_answer_a_gouji_play():
    def notes(size):
        return ask("gouji", "compare", play={"cards": ["KS"] * 6}, over={"cards": ["QS"] * size})["notes"]

    assert (notes(4), "rival may answer" in str(*notes(5))) == ([], True)


def test_a_wild_play_has_the_rank_that_was_declared():
    either, tens = ["8H", "9S", "9D", "KS", "KD"], ["10S", "10D", "10C", "3S", "3D"]
    assert not beats("njfu", tens, either, level="8")
    assert beats("njfu", tens, either, level="8", rank="9")
    assert not ask("njfu", "compare", level="8", play={"cards": either, "rank": 9}, over={"cards": tens})["beats"]


def test_the_play_on_the_table_is_read_at_its_strongest_unless_it_is_named():
    either, tube = ["3S", "3D", "4S", "4D", "9H", "9H"], ["6S", "6D", "7S", "7D", "8S", "8D"]
    assert not beats("njfu", tube, either)
    assert beats("njfu", tube, either, type="tube")
    with pytest.raises(BadInput, match="only as: two running triples up to 4, three running pairs"):
        beats("njfu", tube, either, type="bomb")


@pytest.mark.parametrize(
    ("preset", "cards", "cause"),
    [
        ("njfu", "9S 9S 9S", "cannot be 3 of ♠9"),
        ("njfu", "1S", "not a card"),
        ("njfu", "", "list of 1 to"),
        ("gouji", "BJ " * 7, "cannot be 7 of big joker"),
        ("dushi", "SJ", "without jokers"),
    ],
)
def test_impossible_cards_are_refused(preset, cards, cause):
    with pytest.raises(BadInput, match=cause):
        read(preset, cards)


def likely_cards(chance, decks, jokers=True):
    """From a few neighbouring ranks, so that many draws are legal plays."""
    start = chance.randrange(13)
    faces = [FACES[2 + (start + step) % 13] for step in range(chance.choice([1, 2, 3, 5]))]
    suits = chance.choice(["S", "SHCD"])
    pool = [*(face + suit for face in faces for suit in suits), *(["9H", "SJ", "BJ"] if jokers else [])] * decks
    return chance.sample(pool, min(len(pool), chance.randint(1, 7)))


@pytest.mark.parametrize(("preset", "decks"), [("njfu", 2), ("gouji", 6), ("dushi", 1)])
def test_beats_is_never_true_both_ways(preset, decks):
    chance = Random(preset)
    drawn = (likely_cards(chance, decks, preset != "dushi") for _draw in range(150))
    plays = [cards for cards in drawn if max(Counter(cards).values()) <= decks and read(preset, " ".join(cards))]
    drawn_pairs = (chance.sample(plays, 2) for _pair in range(400))
    pairs = [(one, other) for one, other in drawn_pairs if max(Counter(one + other).values()) <= decks]
    verdicts = Counter((beats(preset, one, other), beats(preset, other, one)) for one, other in pairs)
    assert set(verdicts) == {(True, False), (False, True), (False, False)}


def plain_type(cards):
    """With no wilds, straight from the rule book."""
    ranks = sorted(card.rank for card in cards)
    if ranks == [16, 16, 17, 17]:
        return "four_jokers", 17
    if len(set(ranks)) == 1:
        return {1: "single", 2: "pair", 3: "triple"}.get(len(ranks), "bomb"), ranks[0]
    if len(ranks) == 5 and len(set(ranks)) == 2 and ranks.count(ranks[2]) == 3:
        return "full_house", ranks[2]
    for name, length, width in ("straight", 5, 1), ("tube", 3, 2), ("plate", 2, 3):
        for top in range(length, 15):
            if ranks == sorted(14 if rank == 1 else rank for rank in list(range(top - length + 1, top + 1)) * width):
                return name + "_flush" * (width == 1 and len({card.suit for card in cards}) == 1), top
    return None


def test_readings_agree_with_trying_every_card_for_every_wild():
    game, preset = find_preset("njfu")
    rules, chance, seen = game.read_rules(preset.rules), Random(7), set()
    anything = [Card(rank, suit) for rank in FACES for suit in SUITS]
    for _draw in range(400):
        natural = [DECK[code] for code in likely_cards(chance, 2) if code != "9H"]
        wilds = chance.choice([0, 0, 1, 1, 1, 1, 1, 2])
        if natural:
            wanted = {plain_type([*natural, *stand_ins]) for stand_ins in product(anything, repeat=wilds)} - {None}
            found = readings_of([*natural, *[DECK["9H"]] * wilds], Level.NINE, rules)
            assert {(reading.type, reading.rank) for reading in found} == wanted, (natural, wilds)
            seen |= {name for name, _rank in wanted}
    assert len(seen) >= 9


def tribute(order, hands, preset="njfu"):
    answer = ask(
        preset, "tribute", level="7", order=order, hands={seat: cards.split() for seat, cards in hands.items()}
    )
    return sorted(tuple(paid.values()) for paid in answer["tributes"]), answer["leader"]


def test_the_last_pays_the_first_their_highest_card_but_no_wild_and_leads():
    assert tribute([2, 1, 3, 4], {"4": "7H KS 7D"}) == ([(4, 2, "7D")], 4)
    assert tribute([2, 1, 3, 4], {"4": "BJ BJ"}) == ([], 2)


def test_of_two_tributes_the_higher_goes_to_the_first_out():
    assert tribute([4, 2, 1, 3], {"1": "AS", "3": "SJ"}) == ([(1, 2, "AS"), (3, 4, "SJ")], 3)


def test_equal_tributes_and_a_big_joker_each_follow_the_rule_book():
    kings, jokers = {"1": "KS", "3": "KD"}, {"1": "BJ", "3": "BJ"}
    assert tribute([4, 2, 1, 3], kings) == ([(1, 2, "KS"), (3, 4, "KD")], 3)
    assert tribute([4, 2, 1, 3], kings, "huaian") == ([(1, 4, "KS"), (3, 2, "KD")], 1)
    assert tribute([4, 2, 1, 3], jokers) == ([], 4)
    assert tribute([4, 2, 1, 3], jokers, "casual") == ([(1, 4, "BJ"), (3, 2, "BJ")], None)


@pytest.mark.parametrize(
    ("order", "hands", "cause"),
    [
        ([1, 2, 3, 3], {"3": "AS"}, "each once"),
        ([1, 3, 2, 4], {"2": "AS"}, "cards of seat 4"),
        ([1, 2, 3, 4], {"4": "7H"}, "never paid"),
        ([1, 3, 2, 4], {"2": "BJ BJ", "4": "BJ"}, "cannot be 3"),
    ],
)
def test_an_impossible_tribute_is_refused(order, hands, cause):
    with pytest.raises(BadInput, match=cause):
        tribute(order, hands)
