"""The patterns (番型): what each is worth, which cannot go together, and the share that they come to."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from math import prod

from scoring.games.kawuxing.rules import KawuxingRules
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _

REVEALED_FACTOR = 2


class Pattern(StrEnum):
    PENGPENGHU = auto()
    MING_SIGUIYI = auto()
    KAWUXING = auto()
    GANGSHANGKAIHUA = auto()
    GANGSHANGPAO = auto()
    QIANGGANGHU = auto()
    HAIDILAO = auto()
    AN_SIGUIYI = auto()
    QIDUI = auto()
    XIAOSANYUAN = auto()
    QINGYISE = auto()
    SHOUZHUAYI = auto()
    LONG_QIDUI = auto()
    DASANYUAN = auto()
    SHUANGLONG_QIDUI = auto()

    @property
    def factor(self) -> int:
        return _WORTH[self][0]

    @property
    def label(self) -> Message:
        return Message(_WORTH[self][1])


_WORTH = {
    Pattern.PENGPENGHU: (2, _("All pungs")),
    Pattern.MING_SIGUIYI: (2, _("Open four-in-one")),
    Pattern.KAWUXING: (2, _("Five in the gap")),
    Pattern.GANGSHANGKAIHUA: (2, _("Win on a kong's draw")),
    Pattern.GANGSHANGPAO: (2, _("Discard after a kong")),
    Pattern.QIANGGANGHU: (2, _("Robbing a kong")),
    Pattern.HAIDILAO: (2, _("Last tile")),
    Pattern.AN_SIGUIYI: (4, _("Hidden four-in-one")),
    Pattern.QIDUI: (4, _("Seven pairs")),
    Pattern.XIAOSANYUAN: (4, _("Small three dragons")),
    Pattern.QINGYISE: (4, _("One suit")),
    Pattern.SHOUZHUAYI: (4, _("One tile in hand")),
    Pattern.LONG_QIDUI: (8, _("Dragon seven pairs")),
    Pattern.DASANYUAN: (8, _("Big three dragons")),
    Pattern.SHUANGLONG_QIDUI: (16, _("Double dragon seven pairs")),
}

SEVEN_PAIRS = (Pattern.QIDUI, Pattern.LONG_QIDUI, Pattern.SHUANGLONG_QIDUI)
THREE_DRAGONS = (Pattern.XIAOSANYUAN, Pattern.DASANYUAN)
_NEED_SETS = (Pattern.PENGPENGHU, Pattern.SHOUZHUAYI, Pattern.MING_SIGUIYI, Pattern.GANGSHANGKAIHUA, *THREE_DRAGONS)
_SELF_DRAWN_ONLY = (Pattern.GANGSHANGKAIHUA, Pattern.HAIDILAO)
_DISCARD_ONLY = (Pattern.GANGSHANGPAO, Pattern.QIANGGANGHU)

_NEVER_TOGETHER = [
    *((pairs, other) for pairs in SEVEN_PAIRS for other in _NEED_SETS),
    *((Pattern.QINGYISE, dragons) for dragons in THREE_DRAGONS),
    THREE_DRAGONS,
    (Pattern.KAWUXING, Pattern.PENGPENGHU),
    (Pattern.KAWUXING, Pattern.SHOUZHUAYI),
    (Pattern.GANGSHANGPAO, Pattern.QIANGGANGHU),
]
_DROPS = {
    Pattern.QIDUI: {Pattern.KAWUXING},
    Pattern.LONG_QIDUI: {Pattern.KAWUXING, Pattern.AN_SIGUIYI, Pattern.QIDUI},
    Pattern.SHUANGLONG_QIDUI: {Pattern.KAWUXING, Pattern.AN_SIGUIYI, Pattern.QIDUI, Pattern.LONG_QIDUI},
    Pattern.SHOUZHUAYI: {Pattern.PENGPENGHU},
    Pattern.AN_SIGUIYI: {Pattern.MING_SIGUIYI},
}


@dataclass(frozen=True)
class Share:
    """What one loser pays a winner."""

    patterns: tuple[Pattern, ...]
    """Those that count."""
    revealed: bool
    cap: int | None

    @property
    def multiplier(self) -> int:
        return prod(pattern.factor for pattern in self.patterns) * (REVEALED_FACTOR if self.revealed else 1)

    @property
    def amount(self) -> int:
        return min(self.multiplier, self.cap or self.multiplier)

    @property
    def reason(self) -> Message:
        factors = [(pattern.label, pattern.factor) for pattern in self.patterns]
        if self.revealed:
            factors.append((Message(_("Revealed")), REVEALED_FACTOR))
        if not factors:
            return Message(_("A plain win, so a share is 1."))
        terms = [Message(_("%(pattern)s ×%(factor)s"), pattern=label, factor=factor) for label, factor in factors]
        if self.amount == self.multiplier:
            return Message(_("%(patterns)s, so a share is %(share)s."), patterns=terms, share=self.amount)
        return Message(
            _("%(patterns)s comes to %(product)s, so a share is the cap of %(share)s."),
            patterns=terms,
            product=self.multiplier,
            share=self.amount,
        )


def share_for(patterns: Collection[Pattern], rules: KawuxingRules, *, revealed: bool = False) -> Share:
    dropped = {lesser for pattern in patterns for lesser in _DROPS.get(pattern, ())}
    cap = rules.cap
    if cap and Pattern.SHUANGLONG_QIDUI in patterns:
        cap = max(cap, rules.cap_double_dragon)
    return Share(tuple(one for one in Pattern if one in patterns and one not in dropped), revealed, cap)


def flaws_in_mix(patterns: Collection[Pattern], *, self_drawn: bool) -> Iterator[BadInput]:
    for one, other in _NEVER_TOGETHER:
        if one in patterns and other in patterns:
            yield BadInput(_("No hand is both “%(one)s” and “%(other)s”."), one=one.label, other=other.label)
    for pattern in patterns:
        if self_drawn and pattern in _DISCARD_ONLY:
            yield BadInput(_("“%(pattern)s” cannot be self-drawn."), pattern=pattern.label)
        if not self_drawn and pattern in _SELF_DRAWN_ONLY:
            yield BadInput(_("“%(pattern)s” cannot be won on a discard."), pattern=pattern.label)
