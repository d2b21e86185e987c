"""The games, each of which turns a sheet into what every side earned."""

from typing import Any

from scoring.games.doudizhu import DOUDIZHU
from scoring.games.dushi import DUSHI
from scoring.games.game import Game, Preset
from scoring.games.gouji import GOUJI
from scoring.games.guandan import GUANDAN
from scoring.games.kawuxing import KAWUXING
from scoring.games.scores import SCORES
from scoring.games.shengji import SHENGJI
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _

__all__ = ["GAMES", "MARK_NAMES", "Game", "Preset", "find_preset"]

_PLAYED: list[Game[Any]] = [GUANDAN, SHENGJI, DOUDIZHU, GOUJI, KAWUXING, DUSHI, SCORES]
GAMES = {game.key: game for game in _PLAYED}
MARK_NAMES = {mark: name for game in _PLAYED for mark, name in game.slip.names.items()}


def find_preset(key: str) -> tuple[Game[Any], Preset]:
    presets = {preset.key: (game, preset) for game in GAMES.values() for preset in game.presets}
    if key not in presets:
        raise BadInput(
            _("There is no preset called “%(key)s”. Choose from %(presets)s."),
            key=excerpt(key),
            presets=list(presets),
            field="preset",
        )
    return presets[key]
