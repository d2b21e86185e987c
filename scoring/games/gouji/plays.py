"""What some cards are as a Gouji play."""

from collections import Counter
from collections.abc import Sequence

from scoring.desk.cards import ABOVE_ACE, BIG_JOKER, SMALL_JOKER, Card, top_of_run
from scoring.desk.plays import Reading, play_questions
from scoring.messages import Message
from scoring.messages import gettext_noop as _

DECKS = 6
SHORTEST_STRAIGHT = 3
SHORTEST_GOUJI = 5

_SETS = {
    1: ("single", _("a single %(rank)s")),
    2: ("pair", _("a pair of %(rank)s")),
    3: ("triple", _("a triple of %(rank)s")),
}
_CARRYING = {
    (3, 1): ("triple_with_one", _("three of %(rank)s carrying one")),
    (3, 2): ("triple_with_two", _("three of %(rank)s carrying two")),
    (4, 1): ("four_with_one", _("four of %(rank)s carrying one")),
    (4, 2): ("four_with_two", _("four of %(rank)s carrying two")),
}
_RANK_ORDER = _("Cards alike rank from 3 to A, then 2, the small joker and the big joker.")
# One for each part of a bomb's strength.
_BOMB_ORDER = (
    _("The longer bomb wins."),
    _("Of two bombs of one length, one with no jokers beats one with jokers."),
    _("Of two bombs of one length with jokers, the one with more big jokers wins."),
    _("Of two bombs of one length with as many big jokers, the one with more small jokers wins."),
    _RANK_ORDER,
)


def readings_of(cards: Sequence[Card]) -> list[Reading]:
    """Return the ways to read the cards: at most one, as jokers stand in only where all the cards make one set."""
    ranks = Counter(card.rank for card in cards)
    if len(ranks.keys() - {SMALL_JOKER, BIG_JOKER}) <= 1:
        return [_set(ranks)]
    [(rank, alike)] = ranks.most_common(1)
    if (shape := (alike, len(cards) - alike)) in _CARRYING:
        return [Reading(*_CARRYING[shape], rank, len(cards), (_strength(rank),))]
    if len(cards) >= SHORTEST_STRAIGHT and (top := top_of_run([card.rank for card in cards])):
        return [Reading("straight", _("a straight of %(size)s up to %(rank)s"), top, len(cards), (top,))]
    return []


def _strength(rank: int) -> int:
    return ABOVE_ACE if rank == 2 else rank


def _set(ranks: Counter[int]) -> Reading:
    """Jokers stand for the lowest rank present, so a big one may stand for a small one and never the reverse."""
    rank, size, big, small = min(ranks), ranks.total(), ranks[BIG_JOKER], ranks[SMALL_JOKER]
    notes, rival = [], None
    if size >= SHORTEST_GOUJI:
        rival = Message(
            _("Five or more alike are a Gouji play: only its player's rival may answer, unless it is burned.")
        )
        if not big + small:
            notes.append(Message(_("It has no jokers, so if it goes unbeaten the player has opened their point.")))
    if size in _SETS:
        return Reading(*_SETS[size], rank, size, (_strength(rank),))
    wording = _("a bomb of %(size)s × %(rank)s with jokers") if big + small else _("a bomb of %(size)s × %(rank)s")
    strength = (size, not big + small, big, small, _strength(rank))
    return Reading("bomb", wording, rank, size, strength, bomb=True, notes=tuple(notes), who_may_answer=rival)


def _ordering(play: Reading, over: Reading) -> str:
    if play.bomb:
        return next(
            rule for rule, own, other in zip(_BOMB_ORDER, play.strength, over.strength, strict=True) if own != other
        )
    return _("A straight ranks by its top card.") if play.type == "straight" else _RANK_ORDER


QUESTIONS = play_questions(
    lambda cards, _asked, _rules: readings_of(cards),
    _ordering,
    decks=DECKS,
    legal_plays=_(
        "A play is any number of cards alike, a straight of three or more, or three or four alike carrying one or "
        "two others. Jokers stand in only among cards alike, and straights do not wrap round the ace."
    ),
)
