import pytest

from scoring.fields import write_fields
from scoring.games import GAMES, find_preset
from scoring.messages import BadInput

PRESETS = [preset.key for game in GAMES.values() for preset in game.presets]


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_is_stored_as_it_is_written(key):
    game, preset = find_preset(key)
    assert write_fields(game.read_rules(preset.rules)) == preset.rules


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
        {"points": {"win": 3.3, "draw": 1, "loss": 0}},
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
