"""Why one team ranks above another, in a sentence with the figures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.points import from_thousandths
from scoring.standings.ranking import Row
from scoring.standings.records import Demotion
from scoring.standings.tiebreaks import TieBreak


@dataclass(frozen=True)
class Circumstances:
    """What two rows do not show of how they were put in order."""

    orders: Sequence[Sequence[int]] = ()
    """The rulings on teams that are level on points with these two."""
    not_all_met: Collection[str] = ()
    """The keys of tie-breaks that were skipped, because some of the tied teams have not played each other."""


NOTHING_UNUSUAL = Circumstances()


def compare(
    one: Row,
    other: Row,
    tiebreaks: Sequence[TieBreak],
    known: Circumstances = NOTHING_UNUSUAL,
) -> Message:
    """Takes two rows of the same standings in either order, and names the first thing that sets them apart."""
    ahead, behind = sorted((one, other), key=lambda row: row.rank)
    if ahead.rank == behind.rank:
        return Message(
            _(
                "Teams %(team)s and %(other)s share rank %(rank)s: they are level on %(level)s.",
                pgettext("singles", "Players %(team)s and %(other)s share rank %(rank)s: they are level on %(level)s."),
            ),
            team=one.team,
            other=other.team,
            rank=one.rank,
            level=_level_on(ahead, tiebreaks, known),
        )
    return ahead_because(ahead, behind, _cause(ahead, behind, tiebreaks, known))


def ahead_because(ahead: Row, behind: Row, cause: Message) -> Message:
    return Message(
        _(
            "Team %(ahead)s (rank %(higher)s) is ahead of team %(behind)s (rank %(lower)s): %(cause)s",
            pgettext(
                "singles",
                "Player %(ahead)s (rank %(higher)s) is ahead of player %(behind)s (rank %(lower)s): %(cause)s",
            ),
        ),
        ahead=ahead.team,
        higher=ahead.rank,
        behind=behind.team,
        lower=behind.rank,
        cause=cause,
    )


def demoted_because(team: int, demotion: Demotion) -> Message:
    causes = {
        Demotion.LEFT: _(
            "team %(team)s left early, and ranks after those who stayed.",
            pgettext("singles", "player %(team)s left early, and ranks after those who stayed."),
        ),
        Demotion.NEVER_CAME: _(
            "team %(team)s has not come to any table, and ranks after those who have.",
            pgettext("singles", "player %(team)s has not come to any table, and ranks after those who have."),
        ),
        Demotion.DISQUALIFIED: _(
            "team %(team)s was disqualified, and ranks last whatever its points.",
            pgettext("singles", "player %(team)s was disqualified, and ranks last whatever their points."),
        ),
    }
    return Message(causes[demotion], team=team)


def _cause(ahead: Row, behind: Row, tiebreaks: Sequence[TieBreak], known: Circumstances) -> Message:
    if ahead.points > behind.points:
        points = {"more": from_thousandths(ahead.points), "fewer": from_thousandths(behind.points)}
        return Message(_("it has more points, %(more)s against %(fewer)s."), **points)
    if ahead.points == behind.points:
        both = {ahead.team, behind.team}
        orders = [order for order in reversed(known.orders) if both.intersection(order)]
        if direct := next((order for order in orders if both.issubset(order)), None):
            orders = [direct]
        elif by_figures := _by_tiebreaks(ahead, behind, tiebreaks, known):
            return by_figures
        # With no figure to set them apart, two teams can still be split by the ruled ones that lie between them.
        if orders := orders or list(reversed(known.orders)):
            text = _(
                "they are level on points (%(value)s), and the chief referee ruled on the order of teams %(teams)s.",
                pgettext(
                    "singles",
                    "they are level on points (%(value)s), and the chief referee ruled on the order of players "
                    "%(teams)s.",
                ),
            )
            return Message(text, value=from_thousandths(ahead.points), teams=list(orders[0]))
    # Rows can be put in order by more than their figures, and then no figure may be given as the cause.
    return Message(_("their order was not decided by points or tie-breaks. Ask at the records desk."))


def _by_tiebreaks(ahead: Row, behind: Row, tiebreaks: Sequence[TieBreak], known: Circumstances) -> Message | None:
    for index, (tiebreak, upper, lower) in enumerate(zip(tiebreaks, ahead.values, behind.values, strict=True)):
        if upper != lower:
            level = _level_on(ahead, tiebreaks[:index], known)
            return _decided_by(tiebreak, upper, lower, level) if _favours(tiebreak, upper, lower) else None
    return None


def _favours(tiebreak: TieBreak, value: float | None, other: float | None) -> bool:
    if value is None or other is None:
        return other is None
    return value < other if tiebreak.lower_first else value > other


def _decided_by(tiebreak: TieBreak, upper: float | None, lower: float | None, level: list[Message]) -> Message:
    text = (
        _("they are level on %(level)s, so “%(tiebreak)s” decides, the lower first: %(upper)s against %(lower)s.")
        if tiebreak.lower_first
        else _("they are level on %(level)s, so “%(tiebreak)s” decides: %(upper)s against %(lower)s.")
    )
    figures = {"upper": _figure(tiebreak, upper), "lower": _figure(tiebreak, lower)}
    return Message(text, level=level, tiebreak=tiebreak.label, **figures)


def _level_on(row: Row, tiebreaks: Sequence[TieBreak], known: Circumstances) -> list[Message]:
    """The row's points, and its first tie-breaks."""

    def level(tiebreak: TieBreak, value: float | None) -> Message:
        if tiebreak.key in known.not_all_met:
            return Message(
                _("“%(tiebreak)s” (not counted, as not all the tied teams have met)"), tiebreak=tiebreak.label
            )
        return Message(_("“%(tiebreak)s” (%(value)s)"), tiebreak=tiebreak.label, value=_figure(tiebreak, value))

    return [Message(_("points (%(value)s)"), value=from_thousandths(row.points)), *map(level, tiebreaks, row.values)]


def _figure(tiebreak: TieBreak, value: float | None) -> object:
    return "–" if value is None else tiebreak.shown(value)
