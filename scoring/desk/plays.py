"""The two questions that every shedding game has: what is this play, and does it beat that one?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from scoring.desk import Answer, Asked, DeskQuestion
from scoring.desk.cards import Card, check_copies, code_of, name_of, read_cards
from scoring.fields import check_known
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _

PLAY_KEYS = ["cards", "type", "rank"]


@dataclass(frozen=True)
class Reading:
    """One way to understand some cards."""

    type: str
    wording: str
    """Names it, with blanks for its `rank` and `size`."""
    rank: int
    size: int
    strength: tuple[int, ...]
    """Orders it among bombs if it is one, and otherwise among plays of its type and size."""
    bomb: bool = False
    notes: tuple[Message, ...] = ()
    who_may_answer: Message | None = None
    """Given only if not everybody may."""

    @property
    def name(self) -> Message:
        return Message(self.wording, rank=name_of(self.rank), size=self.size)

    def beats(self, other: "Reading") -> bool:
        if not (self.bomb or other.bomb) and (self.type, self.size) != (other.type, other.size):
            return False
        return (self.bomb, self.strength) > (other.bomb, other.strength)


Reader: TypeAlias = Callable[[Sequence[Card], Asked, Any], Sequence[Reading]]
"""From the cards, the whole question and the rules to every reading, the strongest first."""

Ordering: TypeAlias = Callable[[Reading, Reading], str]
"""The one rule that parts two unequal plays, which are both bombs or else of one type and length."""


def play_questions(
    read: Reader, ordering: Ordering, *, decks: int, jokers: bool = True, legal_plays: str, own_keys: Sequence[str] = ()
) -> list[DeskQuestion]:
    """`legal_plays` is the game's own rule, given as the reason why some cards are no play.

    `own_keys` are those of a question that only the game's reader needs.
    """

    def cards_in(play: Asked) -> list[Card]:
        return read_cards(play.get("cards"), decks=decks, jokers=jokers)

    def what_is_it(asked: Asked, rules: Any) -> Answer:
        readings = read(cards_in(asked), asked, rules)
        listed = [_reading_json(reading) for reading in readings]
        if not readings:
            return {"readings": [], "ruling": Message(_("Not a legal play")), "reason": Message(legal_plays)}
        text = (
            _("These cards are %(names)s.") if len(readings) == 1 else _("The player may call them any of: %(names)s.")
        )
        reason = Message(text, names=[reading.name for reading in readings])
        return {"readings": listed, "ruling": readings[0].name, "reason": reason}

    def does_it_beat(asked: Asked, rules: Any) -> Answer:
        cards = {key: cards_in(_play(asked, key)) for key in ("over", "play")}
        check_copies([*cards["over"], *cards["play"]], decks)
        readings = {key: read(played, asked, rules) for key, played in cards.items()}
        over = _as_declared(readings["over"], asked, "over")[0]
        answers = _as_declared(readings["play"], asked, "play")
        winning = [reading for reading in answers if reading.beats(over)]
        # The plainest reading that wins, or else the one that comes closest.
        shown = min(winning or answers, key=lambda reading: (reading.type, reading.size) != (over.type, over.size))
        text = _("%(play)s beats %(over)s. %(rule)s") if winning else _("%(play)s does not beat %(over)s. %(rule)s")
        rule = Message(_deciding_rule(shown, over, ordering))
        return {
            "beats": bool(winning),
            "ruling": Message(_("It beats it") if winning else _("It does not beat it")),
            "reason": Message(text, play=shown.name, over=over.name, rule=rule),
            "notes": [over.who_may_answer] if over.who_may_answer else [],
            "may_be": {key: list(map(_reading_json, found)) for key, found in readings.items()},
        }

    return [
        DeskQuestion("play", Message(_("What is this play?")), what_is_it, ["cards", *own_keys]),
        DeskQuestion("compare", Message(_("Does it beat that?")), does_it_beat, ["play", "over", *own_keys]),
    ]


def _reading_json(reading: Reading) -> dict[str, object]:
    shape = {"type": reading.type, "rank": code_of(reading.rank), "size": reading.size}
    return {**shape, "name": reading.name, "notes": list(filter(None, [reading.who_may_answer, *reading.notes]))}


def _play(asked: Asked, key: str) -> Asked:
    play = asked.get(key)
    if not isinstance(play, Mapping):
        raise BadInput(_("Give an object with the keys %(keys)s."), keys=PLAY_KEYS, field=key)
    check_known(play, PLAY_KEYS)
    return play


def _as_declared(readings: Sequence[Reading], asked: Asked, key: str) -> list[Reading]:
    """Return the readings that have the type and the rank that the player declared, if they declared any."""
    if not readings:
        text = (
            _("The cards on the table are not a legal play.") if key == "over" else _("The answer is not a legal play.")
        )
        raise BadInput(text, field=key)
    kind, rank = asked[key].get("type"), asked[key].get("rank")
    if declared := [
        reading
        for reading in readings
        if kind in (None, reading.type) and (rank is None or str(rank).strip().upper() == code_of(reading.rank))
    ]:
        return declared
    text = _("Those cards cannot be read as declared, only as: %(names)s.")
    raise BadInput(text, names=[reading.name for reading in readings], field=key)


def _deciding_rule(play: Reading, over: Reading, ordering: Ordering) -> str:
    if play.bomb != over.bomb:
        return _("A bomb beats any play that is not one.")
    if not play.bomb and (play.type, play.size) != (over.type, over.size):
        return _("Apart from bombs, a play beats only one of the same type and length.")
    if play.strength == over.strength:
        return _("They are equal, and an answer must be higher.")
    return ordering(play, over)
