"""Why one team ranks above another, in a sentence with the figures."""

from collections.abc import Collection, Sequence

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.points import from_quarters
from scoring.standings.ranking import Row
from scoring.standings.tiebreaks import TieBreak


def compare(one: Row, other: Row, tiebreaks: Sequence[TieBreak], disqualified: Collection[int] = ()) -> Message:
    """Takes two rows of the same standings in either order, and names the first thing that sets them apart."""
    ahead, behind = sorted((one, other), key=lambda row: row.rank)
    if ahead.rank == behind.rank:
        return Message(
            _("Teams %(team)s and %(other)s share rank %(rank)s: they are level on %(level)s."),
            team=one.team,
            other=other.team,
            rank=one.rank,
            level=_level_on(ahead, tiebreaks),
        )
    return Message(
        _("Team %(ahead)s (rank %(higher)s) is ahead of team %(behind)s (rank %(lower)s): %(cause)s"),
        ahead=ahead.team,
        higher=ahead.rank,
        behind=behind.team,
        lower=behind.rank,
        cause=_cause(ahead, behind, tiebreaks, disqualified),
    )


def _cause(ahead: Row, behind: Row, tiebreaks: Sequence[TieBreak], disqualified: Collection[int]) -> Message:
    if behind.team in disqualified and ahead.team not in disqualified:
        return Message(_("team %(team)s was disqualified, and ranks last whatever its points."), team=behind.team)
    if ahead.points > behind.points:
        points = {"more": from_quarters(ahead.points), "fewer": from_quarters(behind.points)}
        return Message(_("it has more points, %(more)s against %(fewer)s."), **points)
    if ahead.points == behind.points:
        for index, (tiebreak, upper, lower) in enumerate(zip(tiebreaks, ahead.values, behind.values, strict=True)):
            if upper == lower:
                continue
            if _favours(tiebreak, upper, lower):
                return _decided_by(tiebreak, upper, lower, _level_on(ahead, tiebreaks[:index]))
            break
    # Rows can be put in order by more than their figures, and then no figure may be given as the cause.
    return Message(_("their order was not decided by points or tie-breaks. Ask at the records desk."))


def _favours(tiebreak: TieBreak, value: int | None, other: int | None) -> bool:
    if value is None or other is None:
        return other is None
    return value < other if tiebreak.lower_first else value > other


def _decided_by(tiebreak: TieBreak, upper: int | None, lower: int | None, level: list[Message]) -> Message:
    text = (
        _("they are level on %(level)s, so “%(tiebreak)s” decides, the lower first: %(upper)s against %(lower)s.")
        if tiebreak.lower_first
        else _("they are level on %(level)s, so “%(tiebreak)s” decides: %(upper)s against %(lower)s.")
    )
    figures = {"upper": _figure(tiebreak, upper), "lower": _figure(tiebreak, lower)}
    return Message(text, level=level, tiebreak=tiebreak.label, **figures)


def _level_on(row: Row, tiebreaks: Sequence[TieBreak]) -> list[Message]:
    """The row's points, and its first tie-breaks."""
    return [
        Message(_("points (%(value)s)"), value=from_quarters(row.points)),
        *(
            Message(_("“%(tiebreak)s” (%(value)s)"), tiebreak=tiebreak.label, value=_figure(tiebreak, value))
            for tiebreak, value in zip(tiebreaks, row.values, strict=False)
        ),
    ]


def _figure(tiebreak: TieBreak, value: int | None) -> object:
    return "–" if value is None else tiebreak.shown(value)
