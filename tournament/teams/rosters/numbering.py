"""The numbers that a roster's new teams get."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from scoring.messages import Message, excerpt
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.cells import number_in
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.roster import ListedTeam


def numbered_sheets(teams: Iterable[ListedTeam]) -> set[int]:
    return {team.sheet for team in teams if number_in(team.number)}


def numbers_for(
    teams: Sequence[ListedTeam], taken: Collection[int], freed: Collection[int], inquiry: Inquiry
) -> list[int]:
    """Keep the list's own numbers, and give the other teams the next ones. One that cannot be kept is a question.

    `freed` are taken by teams that this import removes. Only a list that names such a number gets it.
    """
    own: dict[int, int] = {}  # The index of the team that has each number.
    clashes, numbered = [], numbered_sheets(teams)
    for index, team in enumerate(teams):
        number = number_in(team.number)
        if number and number not in own and (number not in taken or number in freed):
            own[number] = index
        elif team.number and team.sheet in numbered:
            clashes.append(team)
    if clashes:
        options = {
            "clashing": Message(_("New numbers for these only")),
            "all": Message(_("Number the whole list afresh")),
        }
        if len(clashes) >= len(own):
            options = dict(reversed(options.items()))
        text = _(
            "Some of the list's numbers are taken, given twice or unusable: %(numbers)s. How should they be numbered?"
        )
        message = Message(text, numbers=list(dict.fromkeys(excerpt(team.number) for team in clashes)))
        rows = [team.row for team in clashes if team.sheet == clashes[0].sheet]
        if inquiry.about(clashes[0].sheet).ask_under("ask.numbers", rows, message, options) == "all":
            own = {}
    numbers, following = {index: number for number, index in own.items()}, count(max([0, *taken, *own]) + 1)
    return [numbers.get(index) or next(following) for index in range(len(teams))]
