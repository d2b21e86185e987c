"""Tables of one deal that show how Dushi is scored."""

from scoring.games.game import Example
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.rules import Rules

_DEALS = {
    _("First out, with no solo"): {"order": [1, 2, 3, 4]},
    _("Last out, with no solo"): {"order": [2, 3, 4, 1]},
    _("A solo with a big win"): {"solo": 1, "outcome": "big"},
    _("A solo with a small win"): {"solo": 1, "outcome": "small", "second": 2},
    _("A solo that fails"): {"solo": 1, "outcome": "failed"},
}


def examples(rules: Rules) -> list[Example]:
    played = [Example(Message(caption), {"hands": [deal]}) for caption, deal in _DEALS.items()]
    return [*played, Example(Message(_("Bye")), None)]
