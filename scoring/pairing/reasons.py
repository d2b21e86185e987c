"""Why a table or a bye is as it is. A reason is stored as a code and values, and put into words when it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, Self

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _


class ReasonCode(StrEnum):
    """Stored with every round, so a name may be added but never changed."""

    # Why a team did not get a nearer opponent.
    ALREADY_MET = auto()
    SAME_UNIT = auto()
    REMATCH_BELOW = auto()
    SAME_UNIT_BELOW = auto()
    CLASH_BELOW = auto()
    DEAD_END_LATER = auto()
    MORE_PASSED_OVER = auto()
    SEATED_ABOVE = auto()
    SEVERAL_SEATED_ABOVE = auto()
    NEIGHBOUR_HAS_BYE = auto()
    NEIGHBOUR_BY_HAND = auto()
    # What is wrong with the table itself.
    REMATCH = auto()
    REMATCH_ALLOWED = auto()
    REMATCH_UNAVOIDABLE = auto()
    SAME_UNIT_UNAVOIDABLE = auto()
    SAME_UNIT_AVOIDS_DEAD_END = auto()
    # Why this team has the bye.
    BYE_LOWEST = auto()
    BYE_LOWEST_WITHOUT = auto()
    BYE_FEWEST = auto()
    BYE_DRAWN_LAST = auto()
    BYE_AVOIDS_REMATCH = auto()
    BYE_AVOIDS_DEAD_END = auto()
    BYE_IN_TURN = auto()
    BYE_IN_BRACKET = auto()
    BYE_OPPONENT_LEFT = auto()
    BYE_BEST_LEFT_OVER = auto()

    BY_HAND = auto()
    # At tables of three and four.
    PARTED_AS_MET = auto()
    PARTED_AS_UNIT = auto()
    MAKES_ROOM = auto()
    NEIGHBOUR_SITS_OUT = auto()
    REPEAT_REMAINS = auto()
    REPEAT_ALLOWED = auto()
    UNIT_REMAINS = auto()
    SITS_OUT = auto()


_WORDING = {
    ReasonCode.ALREADY_MET: _(
        "Team %(team)s passes over team %(other)s: they met in round %(round)s.",
        pgettext("singles", "Player %(team)s passes over player %(other)s: they met in round %(round)s."),
    ),
    ReasonCode.SAME_UNIT: _(
        "Team %(team)s passes over team %(other)s: they are from the same unit.",
        pgettext("singles", "Player %(team)s passes over player %(other)s: they are from the same unit."),
    ),
    ReasonCode.REMATCH_BELOW: _(
        "Team %(team)s passes over team %(other)s: pairing them would force an extra rematch further down.",
        pgettext(
            "singles",
            "Player %(team)s passes over player %(other)s: pairing them would force an extra rematch further down.",
        ),
    ),
    ReasonCode.SAME_UNIT_BELOW: _(
        "Team %(team)s passes over team %(other)s: pairing them would force an extra same-unit table further down.",
        pgettext(
            "singles",
            "Player %(team)s passes over player %(other)s: pairing them would force an extra same-unit table "
            "further down.",
        ),
    ),
    ReasonCode.CLASH_BELOW: _(
        "Team %(team)s passes over team %(other)s: pairing them would force an extra rematch or same-unit table "
        "further down.",
        pgettext(
            "singles",
            "Player %(team)s passes over player %(other)s: pairing them would force an extra rematch or same-unit "
            "table further down.",
        ),
    ),
    ReasonCode.DEAD_END_LATER: _(
        "Team %(team)s passes over team %(other)s: with them paired, no equally good way was found to keep later "
        "rounds free of rematches and second byes.",
        pgettext(
            "singles",
            "Player %(team)s passes over player %(other)s: with them paired, no equally good way was found to keep "
            "later rounds free of rematches and second byes.",
        ),
    ),
    ReasonCode.MORE_PASSED_OVER: _(
        "Team %(team)s passes over %(count)s more teams for reasons like these.",
        pgettext("singles", "Player %(team)s passes over %(count)s more players for reasons like these."),
    ),
    ReasonCode.SEATED_ABOVE: _(
        "Team %(other)s, near team %(team)s in the order, is already at a table above.",
        pgettext("singles", "Player %(other)s, near player %(team)s in the order, is already at a table above."),
    ),
    ReasonCode.SEVERAL_SEATED_ABOVE: _(
        "Teams %(others)s, near team %(team)s in the order, are already at tables above.",
        pgettext("singles", "Players %(others)s, near player %(team)s in the order, are already at tables above."),
    ),
    ReasonCode.NEIGHBOUR_HAS_BYE: _(
        "Team %(other)s, near team %(team)s in the order, has the bye.",
        pgettext("singles", "Player %(other)s, near player %(team)s in the order, has the bye."),
    ),
    ReasonCode.NEIGHBOUR_BY_HAND: _(
        "Team %(other)s, near team %(team)s in the order, was seated by hand.",
        pgettext("singles", "Player %(other)s, near player %(team)s in the order, was seated by hand."),
    ),
    ReasonCode.REMATCH: _(
        "Rematch: teams %(team)s and %(other)s met in round %(round)s.",
        pgettext("singles", "Rematch: players %(team)s and %(other)s met in round %(round)s."),
    ),
    ReasonCode.REMATCH_ALLOWED: _(
        "Rematch: teams %(team)s and %(other)s met in round %(round)s. This event's rules allow rematches.",
        pgettext(
            "singles",
            "Rematch: players %(team)s and %(other)s met in round %(round)s. This event's rules allow rematches.",
        ),
    ),
    ReasonCode.REMATCH_UNAVOIDABLE: _(
        "Rematch: teams %(team)s and %(other)s met in round %(round)s. This round cannot be paired without a rematch.",
        pgettext(
            "singles",
            "Rematch: players %(team)s and %(other)s met in round %(round)s. This round cannot be paired without a "
            "rematch.",
        ),
    ),
    ReasonCode.SAME_UNIT_UNAVOIDABLE: _(
        "Teams %(team)s and %(other)s are from the same unit: not every unit could be kept apart in this round.",
        pgettext(
            "singles",
            "Players %(team)s and %(other)s are from the same unit: not every unit could be kept apart in this round.",
        ),
    ),
    ReasonCode.SAME_UNIT_AVOIDS_DEAD_END: _(
        "Teams %(team)s and %(other)s are from the same unit: with fewer such tables, no way was found to keep "
        "later rounds free of rematches and second byes.",
        pgettext(
            "singles",
            "Players %(team)s and %(other)s are from the same unit: with fewer such tables, no way was found to "
            "keep later rounds free of rematches and second byes.",
        ),
    ),
    ReasonCode.BYE_LOWEST: _(
        "The number of teams is odd, and team %(team)s is last in the order.",
        pgettext("singles", "The number of players is odd, and player %(team)s is last in the order."),
    ),
    ReasonCode.BYE_LOWEST_WITHOUT: _(
        "The number of teams is odd, and team %(team)s is the lowest that has not had a bye.",
        pgettext("singles", "The number of players is odd, and player %(team)s is the lowest who has not had a bye."),
    ),
    ReasonCode.BYE_FEWEST: _(
        "Every team has had a bye, and team %(team)s is the lowest of those with the fewest.",
        pgettext("singles", "Every player has had a bye, and player %(team)s is the lowest of those with the fewest."),
    ),
    ReasonCode.BYE_DRAWN_LAST: _(
        "The last table cannot be filled. Of those with the fewest byes, the last in the order drawn sit out: "
        "this round, team %(team)s.",
        pgettext(
            "singles",
            "The last table cannot be filled. Of those who have sat out least, the last in the order drawn sit out: "
            "this round, player %(team)s.",
        ),
    ),
    ReasonCode.BYE_AVOIDS_REMATCH: _(
        "Team %(other)s was due the bye, but that would force an extra rematch, so it goes to team %(team)s.",
        pgettext(
            "singles",
            "Player %(other)s was due the bye, but that would force an extra rematch, so it goes to player %(team)s.",
        ),
    ),
    ReasonCode.BYE_AVOIDS_DEAD_END: _(
        "Team %(other)s was due the bye, but then no way was found to keep later rounds free of rematches and "
        "second byes, so it goes to team %(team)s.",
        pgettext(
            "singles",
            "Player %(other)s was due the bye, but then no way was found to keep later rounds free of rematches "
            "and second byes, so it goes to player %(team)s.",
        ),
    ),
    ReasonCode.BYE_IN_TURN: _(
        "The number of teams is odd, and it is the turn of team %(team)s to sit out.",
        pgettext("singles", "The number of players is odd, and it is the turn of player %(team)s to sit out."),
    ),
    ReasonCode.BYE_IN_BRACKET: _(
        "The bracket holds no opponent for team %(team)s in this round.",
        pgettext("singles", "The bracket holds no opponent for player %(team)s in this round."),
    ),
    ReasonCode.BYE_OPPONENT_LEFT: _(
        "The team that team %(team)s was due to meet is no longer playing.",
        pgettext("singles", "The opponent that player %(team)s was due to meet is no longer playing."),
    ),
    ReasonCode.BYE_BEST_LEFT_OVER: _("The last table cannot be filled, so no. %(team)s, among the best, goes through."),
    ReasonCode.BY_HAND: _("Seated by hand by the organizer."),
    ReasonCode.PARTED_AS_MET: _(
        "In plain order, team %(team)s would sit with team %(other)s, but they met in round %(round)s.",
        pgettext(
            "singles",
            "In plain order, player %(team)s would sit with player %(other)s, but they met in round %(round)s.",
        ),
    ),
    ReasonCode.PARTED_AS_UNIT: _(
        "In plain order, team %(team)s would sit with team %(other)s, but they are from the same unit.",
        pgettext(
            "singles",
            "In plain order, player %(team)s would sit with player %(other)s, but they are from the same unit.",
        ),
    ),
    ReasonCode.MAKES_ROOM: _(
        "Team %(team)s changes table so that other teams can be kept apart.",
        pgettext("singles", "Player %(team)s changes table so that other players can be kept apart."),
    ),
    ReasonCode.NEIGHBOUR_SITS_OUT: _(
        "Team %(other)s, which is among these in the order, sits out this round.",
        pgettext("singles", "Player %(other)s, who is among these in the order, sits out this round."),
    ),
    ReasonCode.REPEAT_REMAINS: _(
        "Teams %(team)s and %(other)s met in round %(round)s. No seating with fewer repeat meetings was found.",
        pgettext(
            "singles",
            "Players %(team)s and %(other)s met in round %(round)s. No seating with fewer repeat meetings was found.",
        ),
    ),
    ReasonCode.REPEAT_ALLOWED: _(
        "Teams %(team)s and %(other)s met in round %(round)s. This event's rules allow repeat meetings.",
        pgettext(
            "singles",
            "Players %(team)s and %(other)s met in round %(round)s. This event's rules allow repeat meetings.",
        ),
    ),
    ReasonCode.UNIT_REMAINS: _(
        "Teams %(team)s and %(other)s are from the same unit. No nearby swap was found to part them.",
        pgettext(
            "singles", "Players %(team)s and %(other)s are from the same unit. No nearby swap was found to part them."
        ),
    ),
    ReasonCode.SITS_OUT: _(
        "The teams do not fill the last table. Those who have sat out least take their turn, lowest first: this round, "
        "team %(team)s.",
        pgettext(
            "singles",
            "The players do not fill the last table. Those who have sat out least take their turn, lowest first: this "
            "round, player %(team)s.",
        ),
    ),
}

_REMATCHES = frozenset(
    {
        ReasonCode.REMATCH,
        ReasonCode.REMATCH_ALLOWED,
        ReasonCode.REMATCH_UNAVOIDABLE,
        ReasonCode.REPEAT_REMAINS,
        ReasonCode.REPEAT_ALLOWED,
    }
)


@dataclass(frozen=True)
class Reason:
    code: ReasonCode
    values: Mapping[str, int | list[int]] = field(default_factory=dict)

    @property
    def warns(self) -> bool:
        """Whether it says that its table is a rematch."""
        return self.code in _REMATCHES

    def message(self) -> Message:
        return Message(_WORDING[self.code], **self.values)

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code.value, "values": dict(self.values)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(ReasonCode(data["code"]), dict(data["values"]))
