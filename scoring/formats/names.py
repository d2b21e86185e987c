"""What the rounds and matches of a bracket are called."""

from scoring.messages import Message
from scoring.messages import gettext_noop as _

FINAL = Message(_("The final"))
_LAST_ROUNDS = {4: _("Semi-final"), 8: _("Quarter-final")}


def round_of(teams: int) -> Message:
    """Name the round that so many teams begin, of which one will be champion."""
    if teams <= 2:
        return FINAL
    if teams in _LAST_ROUNDS:
        return Message(_LAST_ROUNDS[teams])
    if teams & (teams - 1):
        return Message(_("Last %(teams)s"), teams=teams)
    return Message(_("1/%(tables)s final"), tables=teams // 2)


def match_for(first: int, teams: int = 2) -> Message:
    """Name a match among so many teams for the places from `first` on."""
    if teams > 2:
        return Message(_("Places %(first)s to %(last)s"), first=first, last=first + teams - 1)
    if first == 3:
        return Message(_("Third-place match"))
    return Message(_("Match for places %(first)s and %(last)s"), first=first, last=first + 1)
