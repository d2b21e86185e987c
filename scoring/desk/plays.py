"""The two questions that every shedding game has: what is this play, and does it beat that one?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from scoring.desk import Answer, Asked, DeskQuestion
from scoring.desk.cards import code_of, name_of
from scoring.fields import check_known
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _

PLAY_KEYS = ["cards", "type"]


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

    @property
    def name(self) -> Message:
        return Message(self.wording, rank=name_of(self.rank), size=self.size)

    def beats(self, other: "Reading") -> bool:
        if not (self.bomb or other.bomb) and (self.type, self.size) != (other.type, other.size):
            return False
        return (self.bomb, self.strength) > (other.bomb, other.strength)


Reader: TypeAlias = Callable[[object, Asked, Any], Sequence[Reading]]
"""From the cards as given, the whole question and the rules to every reading, the strongest first."""


def play_questions(
    read: Reader, *, legal_plays: str, order_of_ranks: str, order_of_bombs: str, own_keys: Sequence[str] = ()
) -> list[DeskQuestion]:
    """The three sentences are the game's own rules, given as the reason where they decide.

    `own_keys` are those of a question that only the game's reader needs.
    """

    def what_is_it(asked: Asked, rules: Any) -> Answer:
        readings = read(asked.get("cards"), asked, rules)
        listed = [_reading_json(reading) for reading in readings]
        if not readings:
            return {"readings": [], "ruling": Message(_("Not a legal play")), "reason": Message(legal_plays)}
        text = (
            _("These cards are %(names)s.") if len(readings) == 1 else _("The player may call them any of: %(names)s.")
        )
        reason = Message(text, names=[reading.name for reading in readings])
        return {"readings": listed, "ruling": readings[0].name, "reason": reason}

    def does_it_beat(asked: Asked, rules: Any) -> Answer:
        over = _legal(read, asked, "over", rules)[0]
        answers = _legal(read, asked, "play", rules)
        winning = [reading for reading in answers if reading.beats(over)]
        # The plainest reading that wins, or else the one that comes closest.
        shown = min(winning or answers, key=lambda reading: (reading.type, reading.size) != (over.type, over.size))
        text = _("%(play)s beats %(over)s. %(rule)s") if winning else _("%(play)s does not beat %(over)s. %(rule)s")
        rule = Message(_deciding_rule(shown, over, order_of_ranks, order_of_bombs))
        return {
            "beats": bool(winning),
            "ruling": Message(_("It beats it") if winning else _("It does not beat it")),
            "reason": Message(text, play=shown.name, over=over.name, rule=rule),
        }

    return [
        DeskQuestion("play", Message(_("What is this play?")), what_is_it, ["cards", *own_keys]),
        DeskQuestion("compare", Message(_("Does it beat that?")), does_it_beat, ["play", "over", *own_keys]),
    ]


def _reading_json(reading: Reading) -> dict[str, object]:
    shape = {"type": reading.type, "rank": code_of(reading.rank), "size": reading.size}
    return {**shape, "name": reading.name, "notes": reading.notes}


def _legal(read: Reader, asked: Asked, key: str, rules: Any) -> list[Reading]:
    play = asked.get(key)
    if not isinstance(play, Mapping):
        raise BadInput(_("Give an object with the keys %(keys)s."), keys=PLAY_KEYS, field=key)
    check_known(play, PLAY_KEYS)
    readings, named = read(play.get("cards"), asked, rules), play.get("type")
    if not readings:
        text = (
            _("The cards on the table are not a legal play.") if key == "over" else _("The answer is not a legal play.")
        )
        raise BadInput(text, field=key)
    if as_named := [reading for reading in readings if named is None or reading.type == named]:
        return as_named
    raise BadInput(_("Those cards cannot be read as “%(type)s”."), type=excerpt(named), field=key)


def _deciding_rule(play: Reading, over: Reading, order_of_ranks: str, order_of_bombs: str) -> str:
    if play.bomb != over.bomb:
        return _("A bomb beats any play that is not one.")
    if not play.bomb and (play.type, play.size) != (over.type, over.size):
        return _("Apart from bombs, a play beats only one of the same type and length.")
    if play.strength == over.strength:
        return _("They are equal, and an answer must be higher.")
    return order_of_bombs if play.bomb else order_of_ranks
