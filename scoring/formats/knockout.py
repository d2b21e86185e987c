"""The knock-out: a seeded bracket (1 v 8, 4 v 5, 2 v 7, 3 v 6), one drawn each round, or one of larger tables."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scoring.formats import drawn_knockout, larger_knockout, names
from scoring.formats.bracket import Loser, Match, Position, Seed, Source, Winner
from scoring.formats.format import Elimination, Group, elimination_format, seeded_bracket
from scoring.formats.seeding import first_round
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.styles import Style

if TYPE_CHECKING:
    from scoring.rules import Rules


def lay_out(group: Group) -> list[list[Match]]:
    """Each round halves every pool of teams that play for a run of places: its winners play on for the upper half."""
    pools: dict[int, list[Source]] = {1: first_round(group)}
    rounds: list[list[Match]] = []
    fillable: set[Source] = {Seed(number) for number in range(1, len(group.seeds) + 1)}
    while len(pools[1]) > 1:
        matches: list[Match] = []
        following: dict[int, list[Source]] = {}
        for first, sources in pools.items():
            half, name, why = len(sources) // 2, *_words(first, len(sources))
            positions = [Position(len(rounds), len(matches) + index) for index in range(half)]
            matches += [Match(name, pair, first + half, why) for pair in zip(sources[::2], sources[1::2], strict=True)]
            following[first] = list(map(Winner, positions))
            sides = {one: len(fillable.intersection(matches[one.slot].sources)) for one in positions}
            losers = [Loser(one) for one in positions if sides[one] == 2]  # A bye has none.
            fillable.update(losers, (Winner(one) for one in positions if sides[one]))
            if first + half < group.rules.places_played_for and len(losers) > 1:
                following[first + half] = list(map(Loser, positions))
        rounds.append(matches)
        pools = following
    return rounds


def _words(first: int, teams: int) -> tuple[Message, Message]:
    """Return a match's name, and why its teams meet."""
    if first > 1:
        return names.match_for(first, teams), Message(_("Both lost in the same round, and play on for their places."))
    if teams > 2:
        return names.round_of(teams), Message(
            _(
                "Both teams came through neighbouring places of the bracket.",
                pgettext("singles", "Both players came through neighbouring places of the bracket."),
            )
        )
    return names.FINAL, Message(
        _(
            "This is the final: each team came through its half of the bracket.",
            pgettext("singles", "This is the final: each player came through their half of the bracket."),
        )
    )


def _describe(group: Group) -> list[Message]:
    places = group.rules.places_played_for
    sentences = [
        _("It is a knock-out: the loser of a table is out. The organizer has laid out the bracket.")
        if group.lines
        else _(
            "It is a knock-out: the loser of a table is out, and the best seeds meet last. "
            "If the bracket is not full, the top seeds have a bye, which scores nothing."
        ),
        _("Losers play on, until each of the top %(places)s places has been played for.")
        if places > 4
        else _(
            "The losing semi-finalists play for third place, beside the final.",
            pgettext("singles", "The losing semi-finalists play for third place, beside the final."),
        )
        if places == 4
        else _("There is no table for third place."),
    ]
    if len(set(group.came_from)) > 1 and not group.lines:
        sentences.append(
            _(
                "A group's top two are in opposite halves, and group mates are kept apart in round one.",
                pgettext(
                    "singles", "A group's top two are in opposite halves, and group mates are kept apart in round one."
                ),
            )
        )
    return [Message(sentence, places=places) for sentence in sentences]


def _kind(rules: "Rules", sides: int) -> Elimination:
    if sides > 2:
        return larger_knockout.ELIMINATION
    return drawn_knockout.ELIMINATION if rules.later_style.drawn else _SEEDED


def _flaws(rules: "Rules", sides: int) -> Iterator[BadInput]:
    if rules.advance >= sides:
        text = _("At tables of %(sides)s, at most %(most)s can go on from each (advance).")
        yield BadInput(text, sides=sides, most=sides - 1, field="advance")
    if rules.places_played_for > 4 and _kind(rules, sides) is not _SEEDED:
        text = _("Only a seeded bracket plays on for more places (places). A drawn one (pairing) plays for third.")
        yield BadInput(text, field="places")


_SEEDED = seeded_bracket(lay_out, _describe)

KNOCKOUT = elimination_format(
    "knockout",
    Message(_("Knock-out")),
    _kind,
    sides=(2, 3, 4),
    styles=(Style.ADJACENT, Style.DRAW),
    takes_lines=lambda rules, sides: _kind(rules, sides) is _SEEDED,
    own_rules=["pairing", "third_place", "places", "advance", "same_round"],
    flaws=_flaws,
)
