"""What some cards are as a Guandan play, with every reading of their wilds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

from scoring.desk import Asked, DeskQuestion
from scoring.desk.cards import ABOVE_ACE, BIG_JOKER, FACES, SMALL_JOKER, Card, top_of_run
from scoring.desk.plays import Reading, play_questions
from scoring.games.climbing.levels import Level, read_level
from scoring.games.guandan.rules import GuandanRules
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _

DECKS = 2
LONGEST_PLAY = 10

_SETS = {
    1: ("single", _("a single %(rank)s")),
    2: ("pair", _("a pair of %(rank)s")),
    3: ("triple", _("a triple of %(rank)s")),
}
_RUNS: dict[tuple[int, ...], tuple[str, str]] = {
    (1, 1, 1, 1, 1): ("straight", _("a straight up to %(rank)s")),
    (2, 2, 2): ("tube", _("three running pairs up to %(rank)s")),
    (3, 3): ("plate", _("two running triples up to %(rank)s")),
}
# A bomb's strength starts with twice its length, which leaves room for a straight flush between five and six.
_STRAIGHT_FLUSH, _FOUR_JOKERS = 11, 2 * LONGEST_PLAY + 1


def level_played(asked: Asked) -> Level:
    if (level := read_level(asked.get("level"))) is Level.PAST_ACE:
        raise BadInput(_("A hand is played at a level from 2 to A."), field="level")
    return level


def is_wild(card: Card, level: Level) -> bool:
    return card == Card(level, "H")


def strength(rank: int, level: Level) -> int:
    return ABOVE_ACE if rank == level else rank


def readings_of(cards: Sequence[Card], level: Level, rules: GuandanRules) -> list[Reading]:
    """The strongest first, and a plate before a tube."""
    natural = [card for card in cards if not is_wild(card, level)]
    wilds = len(cards) - len(natural)
    if len(cards) > LONGEST_PLAY or (not natural and wilds == 1 and not rules.lone_wild):
        return []
    one_suit = len({card.suit for card in natural}) == 1
    found: dict[tuple[str, int], Reading] = {}
    for stand_ins in combinations_with_replacement(FACES if natural else [level.value], wilds):
        ranks = Counter([*(card.rank for card in natural), *stand_ins])
        for reading in _shapes(ranks, level, may_be_flush=one_suit, may_be_plain=not one_suit or wilds > 0):
            as_what = Message(_("The wild stands for %(ranks)s."), ranks=[FACES[rank] for rank in stand_ins])
            found.setdefault((reading.type, reading.rank), replace(reading, notes=(as_what,) if wilds else ()))
    return sorted(found.values(), key=lambda one: (one.bomb, one.type == "plate", one.strength), reverse=True)


def _shapes(ranks: Counter[int], level: Level, *, may_be_flush: bool, may_be_plain: bool) -> Iterator[Reading]:
    size, shape = ranks.total(), tuple(count for _rank, count in ranks.most_common())
    commonest = ranks.most_common(1)[0][0]
    power = strength(commonest, level)
    if ranks == Counter({SMALL_JOKER: 2, BIG_JOKER: 2}):
        yield Reading("four_jokers", _("the four jokers"), BIG_JOKER, size, (_FOUR_JOKERS,), bomb=True)
    elif len(ranks) == 1 and size in _SETS:
        yield Reading(*_SETS[size], commonest, size, (power,))
    elif len(ranks) == 1:
        yield Reading("bomb", _("a bomb of %(size)s × %(rank)s"), commonest, size, (2 * size, power), bomb=True)
    elif shape == (3, 2):
        yield Reading("full_house", _("a full house on three of %(rank)s"), commonest, size, (power,))
    elif shape in _RUNS and (top := top_of_run(ranks)):
        is_straight = len(shape) == size
        if is_straight and may_be_flush:
            wording = _("a straight flush up to %(rank)s")
            yield Reading("straight_flush", wording, top, size, (_STRAIGHT_FLUSH, top), bomb=True)
        if may_be_plain or not is_straight:
            yield Reading(*_RUNS[shape], top, size, (top,))


def _ordering(play: Reading, over: Reading) -> str:
    types = {play.type, over.type}
    if "four_jokers" in types:
        return _("The four jokers beat everything.")
    if len(types) > 1:
        return _("A straight flush beats a bomb of four or five, and loses to a longer one.")
    if play.size != over.size:
        return _("The longer bomb wins.")
    if play.type in ("straight", "straight_flush", "tube", "plate"):
        return _("The run with the higher top card wins. In a run the level card keeps its natural place.")
    if play.type == "full_house":
        return _("A full house ranks by its triple: from 2 to A, then the level card.")
    if play.bomb:
        return _("Of two bombs of one length the higher wins: from 2 to A, then the level card.")
    return _("Ranks run from 2 to A, then the level card, the small joker and the big joker.")


def naming_its_level(question: DeskQuestion) -> DeskQuestion:
    """Make each answer say which level it took, as the same cards mean something else at another."""
    return replace(
        question, answer=lambda asked, rules: {**question.answer(asked, rules), "level": level_played(asked).face}
    )


QUESTIONS = play_questions(
    lambda cards, asked, rules: readings_of(cards, level_played(asked), rules),
    _ordering,
    decks=DECKS,
    legal_plays=_(
        "A play is a single, a pair, a triple, a full house, a straight of five, three running pairs, two running "
        "triples, four or more alike, or the four jokers. A wild never stands for a joker, runs do not wrap round "
        "the ace, and some rules forbid a wild on its own."
    ),
    own_keys=["level"],
)
