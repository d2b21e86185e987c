"""The seeded knock-out: 1 v 8, 4 v 5, 2 v 7, 3 v 6, with byes for the top seeds."""

from scoring.formats.bracket import Loser, Match, Position, Winner
from scoring.formats.format import Group, bracket_format
from scoring.formats.seeding import first_round
from scoring.messages import Message
from scoring.messages import gettext_noop as _

_LAST_ROUNDS = (_("The final"), _("Semi-final"), _("Quarter-final"))


def lay_out(group: Group) -> list[list[Match]]:
    sources = first_round(group)
    length = (len(sources) - 1).bit_length()
    rounds = []
    for number in range(length):
        to_follow = length - number - 1
        match_name, why = _name(to_follow), _why(to_follow)
        pairs = zip(sources[::2], sources[1::2], strict=True)
        rounds.append([Match(match_name, pair, loser_place=2**to_follow + 1, why=why) for pair in pairs])
        sources = [Winner(Position(number, slot)) for slot in range(len(rounds[-1]))]
    if _plays_for_third(group) and len(group.seeds) >= 4:
        losers = Loser(Position(length - 2, 0)), Loser(Position(length - 2, 1))
        why = Message(_("The losers of the two semi-finals play for third place."))
        rounds[-1].append(Match(Message(_("Third-place match")), losers, loser_place=4, why=why))
    return rounds


def _describe(group: Group) -> list[Message]:
    sentences = [
        _(
            "It is a knock-out: the loser of a table is out, and the best seeds meet last. "
            "A table that would be drawn is decided by an extra hand."
        ),
        _("If the bracket is not full, the top seeds have a bye, which scores nothing."),
        _("The losing semi-finalists play for third place, beside the final.")
        if _plays_for_third(group)
        else _("There is no table for third place."),
    ]
    if len(set(group.came_from)) > 1 and not group.lines:
        sentences.append(_("A group's top two are in opposite halves, and group mates are kept apart in round one."))
    return list(map(Message, sentences))


def _plays_for_third(group: Group) -> bool:
    return getattr(group.rules, "third_place", False)


def _name(rounds_to_follow: int) -> Message:
    if rounds_to_follow < len(_LAST_ROUNDS):
        return Message(_LAST_ROUNDS[rounds_to_follow])
    return Message(_("1/%(tables)s final"), tables=2**rounds_to_follow)


def _why(rounds_to_follow: int) -> Message:
    if rounds_to_follow:
        return Message(_("Both teams came through neighbouring places of the bracket."))
    return Message(_("This is the final: each team came through its half of the bracket."))


KNOCKOUT = bracket_format(
    "knockout",
    Message(_("Knock-out")),
    lay_out,
    _describe,
    takes_lines=lambda _rules, sides: sides == 2,
    own_rules=["third_place", "same_round"],
)
