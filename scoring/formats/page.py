"""The Page play-off (佩奇制), for four: the top two seeds get a second chance."""

from scoring.formats import names
from scoring.formats.bracket import Loser, Match, Position, Seed, Winner
from scoring.formats.format import Group, bracket_format
from scoring.messages import Message
from scoring.messages import gettext_noop as _


def lay_out(group: Group) -> list[list[Match]]:
    top_two, next_two, second_chance = Position(0, 0), Position(0, 1), Position(1, 0)
    opening = Message(_("Page play-off"))
    why = Message(_("The loser of the top seeds' match meets the winner of the other, for a place in the final."))
    why_final = Message(_("This is the final."))
    return [
        [Match(opening, (Seed(1), Seed(2)), loser_place=3), Match(opening, (Seed(3), Seed(4)), loser_place=4)],
        [Match(names.round_of(4), (Loser(top_two), Winner(next_two)), loser_place=3, why=why)],
        [Match(names.FINAL, (Winner(top_two), Winner(second_chance)), loser_place=2, why=why_final)],
    ]


def _describe(group: Group) -> list[Message]:
    return [
        Message(_("It is a Page play-off: seed 1 meets seed 2, and seed 3 meets seed 4.")),
        Message(
            _("The first match's winner goes to the final. Its loser meets the second's winner for the other place.")
        ),
    ]


PAGE = bracket_format("page", Message(_("Page play-off")), lay_out, _describe, size=4)
