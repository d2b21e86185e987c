"""The games of a series, in words."""

from collections.abc import Sequence

from scoring.messages import Message, pgettext
from scoring.verdicts import Verdict
from tournament.core.words import gettext, translate, translate_mark


def game_marks(game: Verdict, teams: Sequence[int]) -> str:
    """Return a game's marks in the order of `teams`, with whatever decided it that they do not show."""
    sides = [game.sides[team] for team in teams]
    marks = ":".join(gettext("Forfeit") if side.absent else translate_mark(side.mark) or "–" for side in sides)
    if game.ruled:
        ruled = gettext("ruled against team %(team)s", pgettext("singles", "ruled against player %(team)s"))
        how = ruled % {"team": game.sheet["offender"]}
    elif game.decided_by:
        won = translate(Message(game.decided_by.words.won))
        how = gettext("No. %(team)s: %(won)s") % {"team": game.winner, "won": won}
    elif not game.finished:
        how = gettext("in play")
    else:
        return marks
    return gettext("%(marks)s (%(how)s)") % {"marks": marks, "how": how}


def game_lines(series: Verdict | None, teams: Sequence[int]) -> list[str]:
    """Return a line for each game, such as “Game 1 9:5”. A table of one game has none."""
    return [
        f"{gettext('Game %(game)s') % {'game': number}} {game_marks(game, teams)}"
        for number, game in enumerate(series.games if series else (), start=1)
    ]
