"""The pairing styles. Each only changes the order that the pairing is handed, and so keeps its promises."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing.draw import draw_order
from scoring.pairing.plans import Plan
from scoring.pairing.reasons import Reason, ReasonCode
from scoring.pairing.swiss import bye_order


class Style(StrEnum):
    ADJACENT = auto()
    SLIDE = auto()
    FOLD = auto()
    BAND_DRAW = auto()
    DRAW = auto()

    @property
    def label(self) -> Message:
        return Message(_LABELS[self])

    @property
    def drawn(self) -> bool:
        return self in (Style.BAND_DRAW, Style.DRAW)

    @property
    def banded(self) -> bool:
        return self in (Style.SLIDE, Style.FOLD, Style.BAND_DRAW)

    @property
    def follows_results(self) -> bool:
        return self is not Style.DRAW

    def how(self, sides: int) -> Message:
        """Say who meets whom in this style, as a sentence."""
        for_two, for_more = _HOW[self]
        return Message(for_two if sides == 2 else for_more)


_LABELS = {
    Style.ADJACENT: _("Neighbours in order"),
    Style.SLIDE: _("Top half against bottom half"),
    Style.FOLD: _("First against last"),
    Style.BAND_DRAW: _("Drawn among equal records"),
    Style.DRAW: _("Drawn afresh each round"),
}
_NEIGHBOURS = _("Neighbours in that order play each other.")
_AS_DRAWN = _("Neighbours in the order drawn play each other.")
_HOW = {
    Style.ADJACENT: (_NEIGHBOURS, _NEIGHBOURS),
    Style.SLIDE: (
        _("The top half plays the bottom half: of eight, 1 v 5, 2 v 6, 3 v 7 and 4 v 8."),
        _("Places are dealt round the tables: with three tables, places 1, 4, 7… sit together, and so do 2, 5, 8…"),
    ),
    Style.FOLD: (
        _("The first plays the last: of eight, 1 v 8, 2 v 7, 3 v 6 and 4 v 5."),
        _("Places are dealt in a snake: with three tables, places 1, 6, 7… sit together, and so do 2, 5, 8…"),
    ),
    Style.BAND_DRAW: (_AS_DRAWN, _AS_DRAWN),
    Style.DRAW: (_AS_DRAWN, _AS_DRAWN),
}


@dataclass(frozen=True)
class Arrangement:
    """How a round's teams were put in order. It is stored with the round, as rules and results may change later."""

    style: Style = Style.ADJACENT
    seed: str = ""
    """Of the round's own draw. The event's first round has none, as it uses the lots."""
    bands: Sequence[Sequence[int]] = ()
    """From `bands_of`, running on from group to group."""

    @cached_property
    def place_of(self) -> dict[int, tuple[int, int]]:
        """The index of each team's band, and its place in that band from 1."""
        return {team: (index, place) for index, band in enumerate(self.bands) for place, team in enumerate(band, 1)}


def bands_of(
    style: Style, ranking: Sequence[int], records: Mapping[int, int], *, seed: str, sides: int, byes: Mapping[int, int]
) -> list[list[int]]:
    """Split teams into bands of equal `records`, best first. A drawn style gives each band in the order drawn.

    Other styles get bands that fill whole tables: each hands down those left over, and those due a bye come last.
    """
    if style.drawn:
        return _split(draw_order(seed, ranking) if seed else ranking, records if style.banded else {})
    resting = bye_order(ranking, byes)[: len(ranking) % sides]
    bands: list[list[int]] = []
    handed_down: list[int] = []
    for level in _split([team for team in ranking if team not in resting], records):
        band = [*handed_down, *level]
        seats = len(band) - len(band) % sides
        bands.append(band[:seats])
        handed_down = band[seats:]
    return [band for band in (*bands, [team for team in ranking if team in resting]) if band]


def order_of(style: Style, bands: Sequence[Sequence[int]], sides: int) -> list[int]:
    """Return the order in which neighbours make the tables that this style wants."""
    return [team for band in bands for team in (band if style.drawn else _dealt(band, sides, style))]


def in_style(plan: Plan, style: Style, ranking: Sequence[int], bands: Sequence[Sequence[int]]) -> Plan:
    """Give a plan the ranking and bands that its order was made from, and its byes the reasons of that style."""

    def reworded(team: int, reason: Reason) -> Reason:
        if style.drawn and reason.code in _BY_ORDER:
            return replace(reason, code=ReasonCode.BYE_DRAWN_LAST)
        if reason.code is ReasonCode.BYE_LOWEST and team != ranking[-1]:
            return replace(reason, code=ReasonCode.BYE_LOWEST_WITHOUT)
        return reason

    byes = {team: [reworded(team, reason) for reason in plan.reasons.get(team, ())] for team in plan.seating.byes}
    return replace(plan, ranking=ranking, bands=bands, reasons={**plan.reasons, **byes})


_BY_ORDER = {ReasonCode.BYE_LOWEST, ReasonCode.BYE_LOWEST_WITHOUT, ReasonCode.BYE_FEWEST, ReasonCode.SITS_OUT}


def _split(order: Sequence[int], records: Mapping[int, int]) -> list[list[int]]:
    bands: defaultdict[int, list[int]] = defaultdict(list)
    for team in order:
        bands[records.get(team, 0)].append(team)
    return [bands[record] for record in sorted(bands, reverse=True)]


def _dealt(band: Sequence[int], sides: int, style: Style) -> Sequence[int]:
    """Cut a band into one part for each side, and take one team from each part for every table."""
    tables = len(band) // sides
    if not tables:
        return band
    parts = [band[side * tables : (side + 1) * tables] for side in range(sides)]
    if style is Style.FOLD:
        parts[1::2] = [part[::-1] for part in parts[1::2]]
    return [team for table in zip(*parts, strict=True) for team in table]
