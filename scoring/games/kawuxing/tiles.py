"""The 84 tiles, and the ways in which a hand of them falls into sets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _

Tile: TypeAlias = str
Group: TypeAlias = tuple[Tile, ...]

COPIES = 4
_DRAGON_NAMES = {"RD": _("Red dragon"), "GD": _("Green dragon"), "WD": _("White dragon")}
_SUIT_NAMES = {"p": _("%(rank)s of dots"), "s": _("%(rank)s of bamboo")}
DRAGONS = tuple(_DRAGON_NAMES)
TILES = (*(f"{rank}{suit}" for suit in _SUIT_NAMES for rank in range(1, 10)), *DRAGONS)

_SPELLINGS = {tile.lower(): tile for tile in TILES}
_RUN_FROM = {f"{low}{suit}": tuple(f"{low + step}{suit}" for step in range(3)) for suit in "ps" for low in range(1, 8)}


@dataclass(frozen=True)
class Arrangement:
    """Concealed tiles as a pair and sets, each set a run or three alike."""

    pair: Tile
    sets: tuple[Group, ...]


def read_tile(given: object) -> Tile:
    if not isinstance(given, str) or given.lower() not in _SPELLINGS:
        raise BadInput(
            _("“%(given)s” is not a tile. Tiles are 1p to 9p, 1s to 9s, RD, GD and WD."), given=excerpt(given)
        )
    return _SPELLINGS[given.lower()]


def name_of(tile: Tile) -> Message:
    return Message(_DRAGON_NAMES[tile]) if tile in DRAGONS else Message(_SUIT_NAMES[tile[1]], rank=tile[0])


def arrangements(tiles: Counter[Tile]) -> Iterator[Arrangement]:
    for pair in TILES:
        if tiles[pair] >= 2:
            yield from (Arrangement(pair, sets) for sets in _as_sets(tiles - Counter({pair: 2})))


def _as_sets(tiles: Counter[Tile]) -> Iterator[tuple[Group, ...]]:
    if not tiles:
        yield ()
        return
    lowest = min(tiles)
    for group in (lowest,) * 3, _RUN_FROM.get(lowest):
        if group and Counter(group) <= tiles:
            yield from ((group, *rest) for rest in _as_sets(tiles - Counter(group)))
