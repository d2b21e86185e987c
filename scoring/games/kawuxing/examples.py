"""Tables of one hand that show what the caps mean."""

from scoring.games.game import Example
from scoring.games.kawuxing.rules import KawuxingRules
from scoring.messages import Message
from scoring.messages import gettext_noop as _


def examples(rules: KawuxingRules) -> list[Example]:
    return [
        _won(_("A plain hand, on a discard"), discarder=2),
        _won(_("A plain hand, self-drawn")),
        _won(_("One suit and seven pairs (×16), on a discard"), "qingyise", "qidui", discarder=2),
        _won(_("Double dragon seven pairs (×16), on a discard"), "shuanglong_qidui", discarder=2),
        Example(Message(_("Bye")), None),
    ]


def _won(caption: str, *patterns: str, discarder: int | None = None) -> Example:
    hand = {"winners": [{"team": 1, "patterns": list(patterns)}], "discarder": discarder}
    return Example(Message(caption), {"hands": [hand]})
