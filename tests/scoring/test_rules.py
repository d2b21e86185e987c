import pytest

from scoring.fields import write_fields
from scoring.games import GAMES, find_preset
from scoring.messages import BadInput

PRESETS = [preset.key for game in GAMES.values() for preset in game.presets]


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_is_stored_as_it_is_written(key):
    game, preset = find_preset(key)
    stored = write_fields(game.read_rules(preset.rules))
    assert {key: stored[key] for key in preset.rules} == preset.rules
    assert game.load_rules(stored) == game.read_rules(preset.rules)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_stored_rules_load_without_any_one_key_and_the_defaults_can_be_chosen(game):
    defaults = write_fields(game.read_rules(write_fields(game.load_rules({}))))
    for preset in game.presets:
        stored = write_fields(game.read_rules(preset.rules))
        for key, value in stored.items():
            rest = {other: stored[other] for other in stored if other != key}
            assert write_fields(game.load_rules(rest)) == {**stored, key: defaults[key]}
            for part in value if isinstance(value, dict) else ():
                lacking = {**stored, key: {other: value[other] for other in value if other != part}}
                assert write_fields(game.load_rules(lacking)) == {**stored, key: {**value, part: defaults[key][part]}}


def test_a_stored_part_takes_the_default_of_its_own_rule_and_a_stored_null_stays():
    guandan = GAMES["guandan"].load_rules({"bye": {}, "forfeit_loss": {}, "prize_tiers": [{"name": "冠军"}]})
    assert (guandan.bye.level_score, guandan.forfeit_loss.level_score, guandan.prize_places) == (17, 0, 1)
    assert [GAMES["kawuxing"].load_rules(stored).cap for stored in ({}, {"cap": None})] == [8, None]


@pytest.mark.parametrize(
    "stored", [{"round": 4}, {"rounds": None}, {"points": {"win": None}}, {"bye": {"x": 1}}], ids=str
)
def test_an_unknown_key_or_a_needless_null_is_refused_even_when_stored(stored):
    [key] = stored
    with pytest.raises(BadInput, match=key):
        GAMES["guandan"].load_rules(stored)


@pytest.mark.parametrize(
    "nonsense",
    [
        {"round": 4},
        {"rounds": 0},
        {"rounds": 65},
        {"rounds": True},
        {"rounds": None},
        {"draw_margin": -1},
        {"draws": "yes"},
        {"format": ["swiss"]},
        {"tiebreaks": ["luck"]},
        {"tiebreaks": ["wins", "wins"]},
        {"points": 3},
        {"points": {"win": 3, "draw": 1}},
        {"points": {"win": 0, "draw": 1, "loss": 3}},
        {"points": {"win": 3.333, "draw": 1, "loss": 0}},
        {"points": {"win": float("nan"), "draw": 1, "loss": 0}},
        {"bye": {"points": None, "level_score": 17, "level_difference": 4, "extra": 1}},
    ],
    ids=str,
)
def test_nonsense_is_refused_naming_the_field(nonsense):
    game, preset = find_preset("njfu")
    [key] = nonsense
    with pytest.raises(BadInput, match=key) as refusal:
        game.read_rules({**preset.rules, **nonsense})
    assert refusal.value.field == key
