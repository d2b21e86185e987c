"""The rules of any game with three or four sides at a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scoring.fields import Points, Section, Several, rule
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.points import ONE_POINT, Thousandths, equal_share, from_thousandths
from scoring.rules.common import Rules


@dataclass(frozen=True, kw_only=True)
class LargerTableRules(Rules):
    table_points: tuple[Thousandths, ...] | None = rule(
        Several(Points(), 4),
        _("Points by place"),
        _("From first to last, such as 3 1 0. Equal scores share their places. Leave it empty to earn the score."),
        default=None,
        optional=True,
        section=Section.POINTS,
    )
    sit_out_points: Thousandths | None = rule(
        Points(),
        _("Points for sitting out"),
        _("Leave it empty for the average of those who play, which is 0 where points add up to 0."),
        default=None,
        optional=True,
        section=Section.POINTS,
    )

    @property
    def points_are_looked_up(self) -> bool:
        return self.table_points is not None

    @property
    def points_of_a_bye(self) -> Thousandths | None:
        """What sitting out earns, or None where only the round's scores can tell what is average."""
        return equal_share(self.table_points or [0]) if self.sit_out_points is None else self.sit_out_points

    def about_byes(self) -> list[Message]:
        if (points := self.points_of_a_bye) is None:
            return [Message(_("Sitting out earns the round's average score, once all are in. It is no win."))]
        return [Message(_("Sitting out earns %(points)s, and is no win."), points=from_thousandths(points))]

    def points_for(self, score: int, table: Sequence[int]) -> Thousandths:
        """Return what a score earns, given all those of its table."""
        if self.table_points is None:
            return score * ONE_POINT
        above = sum(other > score for other in table)
        return equal_share(self.table_points[above : above + table.count(score)])

    def misfit(self, sides: int) -> Message | None:
        """Say why `table_points` cannot serve at a table of so many, if it cannot."""
        if self.table_points is None or len(self.table_points) == sides:
            return None
        return Message(_("Give %(sides)s numbers, one for each place at a table."), sides=sides)

    def flaws(self) -> Iterator[BadInput]:
        yield from super().flaws()
        given = list(self.table_points or ())
        if given and (given != sorted(given, reverse=True) or given[0] == given[-1]):
            text = _("Points by place (table_points): no place may earn more than a better one, nor all the same.")
            yield BadInput(text, field="table_points")
