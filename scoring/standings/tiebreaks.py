"""The tie-breaks that any game may use, and the makings of a game's own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from typing import Any, TypeAlias, cast

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths, from_thousandths
from scoring.standings.records import Field, Record
from scoring.verdicts import Earned, Outcome

Value: TypeAlias = float | tuple[int, ...] | None
"""A figure, or several that are compared in turn. A team has no lot before the draw, and at first no previous rank."""
Measure: TypeAlias = Callable[[Record, Field], Value]

_ALONE = Field({})


@dataclass(frozen=True, eq=False)
class TieBreak:
    key: str
    label: Message
    explanation: Message
    measure: Measure
    in_points: bool = False
    lower_first: bool = False
    among_tied: bool = False
    """Whether it compares a team only with those still level with it."""
    growth: int = 1
    """With twice the tables at the same average, it would be 2 to this power times as much."""

    def amount(self, record: Record) -> int:
        """Measure a team by a total of its own, as any that can rank first is."""
        return cast(int, self.measure(record, _ALONE))

    def shown(self, value: Value) -> int | float | None:
        """Return a value as people read it. Of several figures, that is the first."""
        if isinstance(value, tuple):
            value = value[0] if value else 0
        if value is None:
            return None
        return from_thousandths(value) if self.in_points else round(value, 2) if value % 1 else int(value)


def tiebreak(key: str, label: str, explanation: str, **options: Any) -> Callable[[Measure], TieBreak]:
    """Makes a tie-break of the function that measures it."""
    return lambda measure: TieBreak(key, Message(label), Message(explanation), measure, **options)


def total(figure: str, label: str, explanation: str) -> TieBreak:
    """A tie-break that adds up one of a game's figures."""
    return tiebreak(figure, label, explanation)(lambda record, _field: record.total(figure))


def opponents(record: Record, field: Field) -> list[Record]:
    return [field.records[team] for played in record.played for team in played.opponents]


def earned_against_tied(record: Record, field: Field) -> Iterator[Earned]:
    return (played.earned for played in record.played if any(team in field.tied for team in played.opponents))


@tiebreak("points", _("Points"), _("The points of all its rounds, added up."), in_points=True)
def own_points(record: Record, field: Field) -> Thousandths:
    return record.points


own_score = total("score", _("Own score"), _("The scores of all its tables, added up."))


@tiebreak(
    "best_tables",
    _("Best tables"),
    _("The points of the best round, which is the figure shown; then those of the second best, and so on."),
    in_points=True,
    growth=0,
)
def best_tables(record: Record, field: Field) -> tuple[Thousandths, ...]:
    return tuple(sorted(record.points_by_round, reverse=True))


@tiebreak(
    "progressive",
    _("Progressive"),
    _("Add up the running total after each round: 2, 2, 2, 0 gives 2 + 4 + 6 + 6 = 18."),
    in_points=True,
    growth=2,
)
def progressive(record: Record, field: Field) -> Thousandths:
    return sum(accumulate(record.points_by_round))


@tiebreak(
    "progressive_from2",
    _("Progressive from round 2"),
    _("Leave out round 1's points, then add up the running total after each round: 3, 3, 1, 0 gives 3 + 4 + 4 = 11."),
    in_points=True,
    growth=2,
)
def progressive_from2(record: Record, field: Field) -> Thousandths:
    return sum(accumulate(record.points_by_round[1:]))


@tiebreak(
    "progressive_cut1",
    _("Progressive less round 1"),
    _("Add up the running total after each round but the first: 2, 2, 2, 0 gives 4 + 6 + 6 = 16."),
    in_points=True,
    growth=2,
)
def progressive_cut1(record: Record, field: Field) -> Thousandths:
    return sum(list(accumulate(record.points_by_round))[1:])


@tiebreak("wins", _("Wins"), _("Tables won, by forfeit too, and byes worth a win's points."))
def wins(record: Record, field: Field) -> int:
    return [played.earned.outcome for played in record.played].count(Outcome.WIN)


def halves_won(earned: Earned) -> int:
    """Count 2 for each table or game won and 1 for each drawn. A match brings its own count."""
    halves: dict[Outcome | None, int] = {Outcome.WIN: 2, Outcome.DRAW: 1}
    return earned.figures.get("tables_won", halves.get(earned.outcome, 0))


@tiebreak("tables_won", _("Tables won"), _("2 for each table or game of a match that is won, and 1 for each drawn."))
def tables_won(record: Record, field: Field) -> int:
    return sum(halves_won(played.earned) for played in record.played)


@tiebreak(
    "opponents_points",
    _("Opponents' points"),
    _(
        "The points of every team it has met, added up. A negative total and a bye count 0.",
        pgettext("singles", "The points of every opponent met, added up. A negative total and a bye count 0."),
    ),
    in_points=True,
    growth=2,
)
def opponents_points(record: Record, field: Field) -> Thousandths:
    return sum([other.earned_points for other in opponents(record, field) if other.earned_points > 0])


@tiebreak(
    "opponents_points_cut1",
    _("Opponents' points less the lowest"),
    _("Opponents' points without the weakest opponent. A bye or a missed round is that weakest one."),
    in_points=True,
    growth=2,
)
def opponents_points_cut1(record: Record, field: Field) -> Thousandths:
    terms = [max(other.earned_points, 0) for other in opponents(record, field)]
    always_played = all(played and played.opponents for played in record.rounds)
    return sum(terms) - (min(terms, default=0) if always_played else 0)


@tiebreak(
    "sonneborn_berger",
    _("Sonneborn-Berger"),
    _(
        "The points of the teams it beat, plus half those of the teams it drew with. A negative total counts 0.",
        pgettext(
            "singles",
            "The points of the opponents beaten, plus half those of the opponents drawn with. A negative total "
            "counts 0.",
        ),
    ),
    in_points=True,
    growth=2,
)
def sonneborn_berger(record: Record, field: Field) -> Thousandths:
    halves: dict[Outcome | None, int] = {Outcome.WIN: 2, Outcome.DRAW: 1}
    least = -inf if field.counts_negative_totals else 0
    return sum(
        int(max(field.records[team].earned_points, least)) * halves.get(played.earned.outcome, 0) // 2
        for played in record.played
        for team in played.opponents
    )


@tiebreak(
    "head_to_head",
    _("Head to head"),
    _(
        "Points from the tables between the teams still tied, if every two of them have met. Otherwise 0.",
        pgettext(
            "singles",
            "Points from the tables between the players still tied, if every two of them have met. Otherwise 0.",
        ),
    ),
    in_points=True,
    among_tied=True,
)
def head_to_head(record: Record, field: Field) -> Thousandths:
    return sum(earned.points for earned in earned_against_tied(record, field))


@tiebreak(
    "head_to_head_of_two",
    _("Head to head of two", pgettext("singles", "Head to head of two")),
    _(
        "Points from the tables between them, where exactly two teams are level before any tie-break. Otherwise 0.",
        pgettext(
            "singles",
            "Points from the tables between them, where exactly two players are level before any tie-break. "
            "Otherwise 0.",
        ),
    ),
    in_points=True,
    among_tied=True,
)
def head_to_head_of_two(record: Record, field: Field) -> Value:
    return head_to_head.measure(record, field) if field.level == 2 else 0


@tiebreak(
    "previous_rank", _("Previous rank"), _("The rank after the round before; lower first."), lower_first=True, growth=0
)
def previous_rank(record: Record, field: Field) -> int | None:
    return field.previous_ranks().get(record.team)


@tiebreak("lot", _("Lot"), _("The place in the draw; lower first."), lower_first=True, growth=0)
def lot(record: Record, field: Field) -> int | None:
    return record.lot


FOR_ANY_TABLE = [wins, progressive, progressive_from2, progressive_cut1, best_tables, own_points, previous_rank, lot]
FOR_TWO_SIDES = [
    opponents_points,
    opponents_points_cut1,
    sonneborn_berger,
    head_to_head,
    head_to_head_of_two,
    *FOR_ANY_TABLE,
    tables_won,
]
PROGRESSIVE = [progressive, progressive_from2, progressive_cut1]
