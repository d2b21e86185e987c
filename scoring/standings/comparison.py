"""Why one team ranks above another, in a sentence with the figures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.standings.ranking import Row, sort_key
from scoring.standings.records import Demotion
from scoring.standings.tiebreaks import TieBreak, Value, head_to_head_of_two, own_points


@dataclass(frozen=True)
class Circumstances:
    """What two rows do not show of how they were put in order."""

    orders: Sequence[Sequence[int]] = ()
    """The rulings on teams that are level with these two."""
    not_all_met: Collection[str] = ()
    """The keys of tie-breaks that were skipped, because some of the tied teams have not played each other."""
    level: int = 2
    """How many teams are level on what ranks first."""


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
    if ahead.total > behind.total:
        text = (
            _("it has more points, %(more)s against %(fewer)s.")
            if ahead.rank_by is own_points
            else _("“%(measure)s” ranks first: %(more)s against %(fewer)s.")
        )
        return Message(text, measure=ahead.rank_by.label, more=ahead.shown_total, fewer=behind.shown_total)
    if ahead.total == behind.total:
        both = {ahead.team, behind.team}
        orders = [order for order in reversed(known.orders) if both.intersection(order)]
        if direct := next((order for order in orders if both.issubset(order)), None):
            orders = [direct]
        elif by_figures := _by_tiebreaks(ahead, behind, tiebreaks, known):
            return by_figures
        # With no figure to set them apart, two teams can still be split by the ruled ones that lie between them.
        if orders := orders or list(reversed(known.orders)):
            text = _(
                "they are level on %(level)s, and the chief referee ruled on the order of teams %(teams)s.",
                pgettext(
                    "singles",
                    "they are level on %(level)s, and the chief referee ruled on the order of players %(teams)s.",
                ),
            )
            return Message(text, level=_level_on(ahead, (), known), teams=list(orders[0]))
    # Rows can be put in order by more than their figures, and then no figure may be given as the cause.
    return Message(_("their order was not decided by points or tie-breaks. Ask at the records desk."))


def _by_tiebreaks(ahead: Row, behind: Row, tiebreaks: Sequence[TieBreak], known: Circumstances) -> Message | None:
    for index, (tiebreak, upper, lower) in enumerate(zip(tiebreaks, ahead.values, behind.values, strict=True)):
        if upper != lower:
            level = _level_on(ahead, tiebreaks[:index], known)
            favoured = sort_key(tiebreak, upper) < sort_key(tiebreak, lower)
            return _decided_by(tiebreak, upper, lower, level) if favoured else None
    return None


def _decided_by(tiebreak: TieBreak, upper: Value, lower: Value, level: list[Message]) -> Message:
    text = (
        _("they are level on %(level)s, so “%(tiebreak)s” decides, the lower first: %(upper)s against %(lower)s.")
        if tiebreak.lower_first
        else _("they are level on %(level)s, so “%(tiebreak)s” decides: %(upper)s against %(lower)s.")
    )
    figures = {"upper": _figure(tiebreak, upper), "lower": _figure(tiebreak, lower)}
    return Message(text, level=level, tiebreak=tiebreak.label, **figures)


def _level_on(row: Row, tiebreaks: Sequence[TieBreak], known: Circumstances) -> list[Message]:
    """What ranks the row first, and its first tie-breaks."""

    def level(tiebreak: TieBreak, value: Value) -> Message:
        if tiebreak is own_points:
            return Message(_("points (%(value)s)"), value=_figure(tiebreak, value))
        if tiebreak is head_to_head_of_two and known.level > 2:
            return Message(
                _(
                    "“%(tiebreak)s” (not counted, as more than two teams are level)",
                    pgettext("singles", "“%(tiebreak)s” (not counted, as more than two players are level)"),
                ),
                tiebreak=tiebreak.label,
            )
        if tiebreak.key in known.not_all_met:
            return Message(
                _(
                    "“%(tiebreak)s” (not counted, as not all the tied teams have met)",
                    pgettext("singles", "“%(tiebreak)s” (not counted, as not all the tied players have met)"),
                ),
                tiebreak=tiebreak.label,
            )
        return Message(_("“%(tiebreak)s” (%(value)s)"), tiebreak=tiebreak.label, value=_figure(tiebreak, value))

    return [level(row.rank_by, row.total), *map(level, tiebreaks, row.values)]


def _figure(tiebreak: TieBreak, value: Value) -> object:
    if isinstance(value, tuple) and value:
        return " / ".join(str(tiebreak.shown(figure)) for figure in value)
    return "–" if value is None else tiebreak.shown(value)
