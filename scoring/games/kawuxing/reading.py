"""What a referee is asked about a hand: whether it wins and with which patterns, or what it waits on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scoring.fields import Choice
from scoring.games.kawuxing.patterns import SEVEN_PAIRS, THREE_DRAGONS, Pattern, share_for
from scoring.games.kawuxing.rules import KawuxingRules
from scoring.games.kawuxing.table import listed
from scoring.games.kawuxing.tiles import COPIES, DRAGONS, TILES, Arrangement, Tile, arrangements, name_of, read_tile
from scoring.games.sheets import with_keys
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _

HAND_SIZE = 13
SETS = 4

_MELD_KIND = Choice({kind: kind for kind in ("pung", "exposed_kong", "concealed_kong")})
_FREE_ANY_FOUR = {Pattern.PENGPENGHU, Pattern.QINGYISE, Pattern.SHOUZHUAYI, Pattern.KAWUXING, *THREE_DRAGONS}


@dataclass(frozen=True)
class Holding:
    """A player's tiles, without the winning one."""

    concealed: Sequence[Tile]
    pungs: Sequence[Tile] = ()
    kongs: Sequence[Tile] = ()

    @property
    def melds(self) -> list[Tile]:
        return [*self.pungs, *self.kongs]

    def counted(self, *more: Tile) -> Counter[Tile]:
        return Counter([*self.concealed, *list(self.pungs) * 3, *list(self.kongs) * COPIES, *more])


def answer_hand(question: Mapping[str, Any], rules: KawuxingRules) -> dict[str, Any]:
    """`{win, patterns, multiplier}`, or with no winning tile `{waits}`, and with either a `reason` to be translated."""
    holding, winning = _read_question(question)
    if winning is None:
        waits = waits_of(holding)
        return {"waits": waits, "reason": _waiting_on(waits)}
    shares = [share_for(patterns, rules) for patterns in readings(holding, winning)]
    if not shares:
        reason = Message(
            _("No win: with %(tile)s the hand is neither four sets and a pair nor seven pairs. %(waits)s"),
            tile=name_of(winning),
            waits=_waiting_on(waits_of(holding)),
        )
        return {"win": False, "patterns": [], "multiplier": 0, "reason": reason}
    best = max(shares, key=lambda share: (share.multiplier, share.amount))
    pairs = any(pattern in SEVEN_PAIRS for pattern in best.patterns)
    shape = _("A win with seven pairs. %(share)s") if pairs else _("A win with four sets and a pair. %(share)s")
    return {
        "win": True,
        "patterns": [pattern.value for pattern in best.patterns],
        "multiplier": best.multiplier,
        "reason": Message(shape, share=best.reason),
    }


def waits_of(holding: Holding) -> list[Tile]:
    held = holding.counted()
    return [tile for tile in TILES if held[tile] < COPIES and list(readings(holding, tile))]


def readings(holding: Holding, winning: Tile) -> Iterator[set[Pattern]]:
    """The patterns of each way in which the hand wins with this tile."""
    concealed, everything = Counter([*holding.concealed, winning]), holding.counted(winning)
    one_suit = {tile[1] for tile in everything} in ({"p"}, {"s"})
    always = {Pattern.QINGYISE} if one_suit else set()
    fours = [tile for tile, count in everything.items() if count == COPIES and tile not in holding.kongs]
    if not holding.melds and all(count % 2 == 0 for count in concealed.values()):
        yield always | {SEVEN_PAIRS[min(len(fours), 2)]}
    for arrangement in arrangements(concealed):
        patterns = always | set(_from_sets(arrangement, holding.melds, winning))
        counting = fours if patterns & _FREE_ANY_FOUR else [tile for tile in fours if tile == winning]
        yield patterns | {Pattern.MING_SIGUIYI if tile in holding.pungs else Pattern.AN_SIGUIYI for tile in counting}


def _from_sets(arrangement: Arrangement, melds: Sequence[Tile], winning: Tile) -> Iterator[Pattern]:
    alike = [*melds, *(low for low, middle, _high in arrangement.sets if low == middle)]
    dragons = sum(tile in DRAGONS for tile in alike)
    if len(alike) == SETS:
        yield Pattern.SHOUZHUAYI if len(melds) == SETS else Pattern.PENGPENGHU
    if dragons == len(DRAGONS):
        yield Pattern.DASANYUAN
    elif dragons == 2 and arrangement.pair in DRAGONS:
        yield Pattern.XIAOSANYUAN
    if winning[0] == "5" and any(low != middle == winning for low, middle, _high in arrangement.sets):
        yield Pattern.KAWUXING


def _waiting_on(waits: Sequence[Tile]) -> Message:
    if not waits:
        return Message(_("The hand is not waiting: no tile that is left completes it."))
    return Message(_("The hand waits on %(tiles)s."), tiles=list(map(name_of, waits)))


def _read_question(question: Mapping[str, Any]) -> tuple[Holding, Tile | None]:
    pungs: list[Tile] = []
    kongs: list[Tile] = []
    for given in listed(question, "melds", SETS):
        meld = with_keys(given, ("kind", "tile"))
        (pungs if _MELD_KIND.read(meld.get("kind")) == "pung" else kongs).append(read_tile(meld.get("tile")))
    hand, due = question.get("hand"), HAND_SIZE - 3 * len(pungs + kongs)
    if not isinstance(hand, list) or len(hand) != due:
        raise BadInput(
            _("Apart from its melds and the winning tile, this hand must be a list of %(due)s tiles."),
            due=due,
            field="hand",
        )
    holding = Holding(list(map(read_tile, hand)), pungs, kongs)
    winning = None if question.get("winning_tile") is None else read_tile(question["winning_tile"])
    [(tile, count)] = holding.counted(*filter(None, [winning])).most_common(1)
    if count > COPIES:
        raise BadInput(
            _("There are only four of each tile, but %(tile)s is here %(count)s times."),
            tile=name_of(tile),
            count=count,
        )
    return holding, winning
