"""What some cards are as a Dushi play."""

from collections import Counter
from collections.abc import Sequence

from scoring.desk.cards import Card, top_of_run
from scoring.desk.plays import Reading, play_questions
from scoring.messages import gettext_noop as _

SHORTEST_RUN = 5

_ALIKE: dict[tuple[int, ...], tuple[str, str]] = {
    (1,): ("single", _("a single %(rank)s")),
    (2,): ("pair", _("a pair of %(rank)s")),
    (3, 2): ("full_house", _("a full house on three of %(rank)s")),
    (4,): ("bomb", _("a bomb of %(size)s × %(rank)s")),
}


def readings_of(cards: Sequence[Card]) -> list[Reading]:
    """Return the ways to read the cards: at most one, as the game has no wilds."""
    ranks, size = sorted((card.rank for card in cards), reverse=True), len(cards)
    counts = Counter(ranks).most_common()
    if (shape := tuple(count for _rank, count in counts)) in _ALIKE:
        return [Reading(*_ALIKE[shape], counts[0][0], size, (size, counts[0][0]), bomb=shape == (4,))]
    if size < SHORTEST_RUN:
        return []
    top, one_suit = top_of_run(ranks), len({card.suit for card in cards}) == 1
    if top and one_suit:
        wording = _("a straight flush of %(size)s up to %(rank)s")
        return [Reading("straight_flush", wording, top, size, (size, top), bomb=True)]
    if top:
        return [Reading("straight", _("a straight of %(size)s up to %(rank)s"), top, size, (top,))]
    return [Reading("flush", _("a flush of %(size)s up to %(rank)s"), ranks[0], size, tuple(ranks))] if one_suit else []


def _ordering(play: Reading, over: Reading) -> str:
    if play.type != over.type:
        return _("A straight flush beats four alike.")
    if play.size != over.size:
        return _("The longer straight flush wins.")
    if play.type in ("straight", "straight_flush"):
        return _("A straight ranks by its top card.")
    if play.type == "flush":
        return _("Flushes compare card by card, from the highest.")
    return _("Cards alike rank from 2 to A.") if play.type != "full_house" else _("A full house ranks by its triple.")


QUESTIONS = play_questions(
    lambda cards, _asked, _rules: readings_of(cards),
    _ordering,
    decks=1,
    jokers=False,
    legal_plays=_(
        "A play is a single, a pair, a full house, four alike, or five or more that make a straight or a flush. "
        "Straights do not wrap round the ace."
    ),
)
