"""The rules in which one region's Kawuxing differs from another's, and the presets for them."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.fields import Whole, rule
from scoring.games.game import Preset
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.rules import LargerTableRules

HIGHEST_CAP = 1024


@dataclass(frozen=True, kw_only=True)
class KawuxingRules(LargerTableRules):
    cap: int | None = rule(
        Whole(1, HIGHEST_CAP),
        _("Cap on a share"),
        _("However many patterns a hand has, a share is at most this. Kongs are apart. Leave it empty for no cap."),
        default=8,
        optional=True,
        scores_hands=True,
    )
    cap_double_dragon: int = rule(
        Whole(1, HIGHEST_CAP),
        _("Cap with double dragon seven pairs"),
        _("Takes the place of the usual cap for such a hand, if it is higher."),
        default=16,
        scores_hands=True,
    )

    def idle(self) -> Iterator[str]:
        yield from super().idle()
        if self.cap is None:
            yield "cap_double_dragon"


PRESETS = [
    Preset(
        "kawuxing",
        Message(_("Kawuxing, as in Xiangyang")),
        Message(_("Tables of three, ranked by net score. A share is at most 8, or 16 with double dragon seven pairs.")),
        {"cap": 8, "cap_double_dragon": 16},
    ),
    Preset(
        "kawuxing-shiyan",
        Message(_("Kawuxing, as in Shiyan")),
        Message(_("Tables of three, ranked by net score. A share is at most 8, whatever the hand.")),
        {"cap": 8, "cap_double_dragon": 8},
    ),
]
