"""A match of two sides over several tables or games, added up into one verdict."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.rules import TwoSidedRules
from scoring.standings.tiebreaks import halves_won, tables_won
from scoring.verdicts import Earned, Outcome, Verdict

BY_WINS = "wins"


def match_verdict(
    parts: Sequence[Verdict], teams: Sequence[int], rules: TwoSidedRules, *, played_out: bool, decider: int | None
) -> Verdict:
    """Add up finished tables or games. Each side's mark is its running score, and the sheet holds only the decider.

    A match is unfinished until it is `played_out`, and after that while it is level and waits for its decider.
    """
    earned = {team: [part.sides[team] for part in parts] for team in teams}
    marks = {team: _running_score(earned[team], rules) for team in teams}
    ahead = max(teams, key=marks.__getitem__) if len(set(marks.values())) > 1 else None
    absent = [team for team in teams if all(one.absent for one in earned[team])]
    sheet = {"decider": decider} if decider else {}
    if played_out and absent:
        return Verdict(sheet, {team: _forfeited(earned[team]) for team in teams})
    if not played_out or not (ahead or rules.draws or decider):
        return Verdict(sheet, {team: Earned(mark=marks[team]) for team in teams}, finished=False)
    winner = ahead or (None if rules.draws else decider)

    def side(team: int) -> Earned:
        outcome = Outcome.DRAW if winner is None else Outcome.WIN if team == winner else Outcome.LOSS
        decided_by = rules.decider if team == winner and not ahead else None
        return Earned(outcome, rules.points.of(outcome), marks[team], _figures(earned[team]), decided_by=decided_by)

    return Verdict(sheet, {team: side(team) for team in teams})


def summed(earned: Sequence[Earned]) -> Earned:
    """Return what a side takes from a match that was not played: the first table's points, and the figures of all."""
    return replace(earned[0], figures=_figures(earned))


def check_line_up(boards: Sequence[Sequence[int]], names: Sequence[str], tables: int, side: int) -> None:
    """`boards` gives each table's players by their position among the `names`, from 1."""
    if len(boards) != tables or any(len(board) != side for board in boards):
        text = _("A line-up has %(tables)s tables, with %(side)s at each.")
        raise BadInput(text, tables=tables, side=side, field="boards")
    times = Counter(position for board in boards for position in board)
    if any(not 1 <= position <= len(names) for position in times):
        raise BadInput(_("The position is a number from 1 to %(most)s."), most=len(names), field="boards")
    if twice := [names[position - 1] for position, count in times.items() if count > 1]:
        raise BadInput(_("%(names)s cannot sit in two places at once."), names=twice, field="boards")


def in_list_order(tables: int, side: int) -> list[list[int]]:
    return [list(range(first + 1, first + side + 1)) for first in range(0, tables * side, side)]


def with_gaps_filled(boards: Sequence[Sequence[int]], players: int) -> list[list[int]]:
    """Give the seat of whoever has left the team to the first of its players who has none."""
    unseated = set(range(1, players + 1))
    spare = iter(sorted(unseated.difference(*boards)))

    def seated(position: int) -> int:
        position = position if position in unseated else next(spare)
        unseated.remove(position)
        return position

    return [list(map(seated, board)) for board in boards]


def _forfeited(earned: Sequence[Earned]) -> Earned:
    """A side that came to any table has won a match that the other did not come to at all."""
    return summed(sorted(earned, key=lambda one: one.absent))


def _running_score(earned: Sequence[Earned], rules: TwoSidedRules) -> int:
    if rules.match_by == BY_WINS:
        return sum(one.outcome is Outcome.WIN for one in earned)
    return sum(one.figures.get(rules.match_by, 0) for one in earned)


def _figures(earned: Sequence[Earned]) -> dict[str, int]:
    figures: Counter[str] = Counter()
    for one in earned:
        figures.update({**one.figures, tables_won.key: halves_won(one)})
    return dict(figures)
