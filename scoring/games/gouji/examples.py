"""Tables of one hand that show what a Gouji regulation means."""

from scoring.games.game import Example
from scoring.games.gouji.deals import scores_of
from scoring.games.gouji.reading import read_deal
from scoring.games.gouji.rules import GoujiRules
from scoring.messages import Message
from scoring.messages import gettext_noop as _


def examples(rules: GoujiRules) -> list[Example]:
    size = rules.team_size
    return [
        *(_one_hand(order, rules) for order in ([1] * size, [1, 2] * size, [1, *[2] * size])),
        Example(Message(_("Equal totals")), {"scores": {"1": 0, "2": 0}}),
        Example(Message(_("The opponent is absent")), {"absent": [2]}),
        Example(Message(_("Bye")), None),
    ]


def _one_hand(order: list[int], rules: GoujiRules) -> Example:
    deal = read_deal({"order": order}, (1, 2), rules.team_size)
    scores = scores_of(deal, rules)
    places = [place for place, team in enumerate(deal.order, start=1) if team == 1]
    caption = Message(
        _("Out in places %(places)s, %(own)s to %(other)s"), places=places, own=scores[1], other=scores[2]
    )
    return Example(caption, {"hands": [{"order": order}]})
