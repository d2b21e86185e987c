"""Who wins a table of two sides: by its marks, by a ruling, or by the rule for a table that may not be drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring.deciders import Decider
from scoring.games.sheets import absentees, seated_team
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from scoring.rules import TwoSidedRules
from scoring.verdicts import Earned, Outcome, Sheet, Verdict


class Step(NamedTuple):
    """Where a table stood at its start, or after a hand. A slip has one step, its end."""

    marks: Mapping[int, int]
    winner: int | None = None
    """Of that hand, if it had one."""


class Decision(NamedTuple):
    winner: int | None
    named: Mapping[str, int]
    """The sheet's offender and decider, if it names them."""
    decided_by: Decider | None = None

    @property
    def ruled(self) -> bool:
        return "offender" in self.named

    def verdict(self, proper: Sheet, teams: Sequence[int], earned: Callable[[int, int, Outcome], Earned]) -> Verdict:
        """Make the verdict from what a team `earned`, given its opponent and its outcome."""
        first, second = teams
        sides = {team: earned(team, other, self._outcome(team)) for team, other in ((first, second), (second, first))}
        if self.winner and self.decided_by:
            sides[self.winner] = replace(sides[self.winner], decided_by=self.decided_by)
        return Verdict({**proper, **self.named}, sides, ruled=self.ruled)

    def _outcome(self, team: int) -> Outcome:
        return Outcome.DRAW if self.winner is None else Outcome.WIN if team == self.winner else Outcome.LOSS


def leader(marks: Mapping[int, int]) -> int | None:
    (first, own), (second, other) = marks.items()
    return None if own == other else first if own > other else second


def decide(sheet: Sheet, course: Sequence[Step], rules: TwoSidedRules, *, too_close: bool) -> Decision:
    """Say who won a finished table. `too_close` is whether its lead is small enough for a draw.

    A decider that the rules no longer call for stays on the sheet, and counts again if they are changed back.
    """
    teams, ahead = list(course[-1].marks), leader(course[-1].marks)
    named = {key: seated_team(sheet[key], teams) for key in ("offender", "decider") if sheet.get(key) is not None}
    if "offender" in named:
        return Decision(next(team for team in teams if team != named["offender"]), named)
    if ahead and (not too_close or rules.any_lead_wins):
        return Decision(ahead, named)
    if rules.draws:
        return Decision(None, named)
    if (winner := _shown_by_hands(course, rules.decider) or named.get("decider")) is None:
        text = _("This table may not be drawn. %(question)s")
        raise BadInput(text, question=Message(rules.decider.words.question), field="decider")
    return Decision(winner, named, rules.decider)


def still_playing(sheet: Sheet, proper: Sheet, marks: Mapping[int, str | int]) -> Verdict:
    if sheet.get("decider") is not None or sheet.get("offender") is not None:
        raise BadInput(_("A table that is still being played has no decider or offender."))
    return Verdict({**proper, "finished": False}, {team: Earned(mark=mark) for team, mark in marks.items()}, False)


def forfeit(sheet: Sheet, teams: Sequence[int], rules: TwoSidedRules, present: Earned, missing: Earned) -> Verdict:
    absent = absentees(sheet["absent"], teams)
    if len(absent) == len(teams) and rules.both_absent is not None:
        missing = replace(missing, points=rules.both_absent)
    return Verdict({"absent": absent}, {team: missing if team in absent else present for team in teams})


def _shown_by_hands(course: Sequence[Step], decider: Decider) -> int | None:
    last = course[-1]
    if decider is Decider.LAST_HAND:
        return last.winner
    if decider is Decider.FIRST_THERE:
        for step in reversed(course):
            if len(there := [team for team, mark in last.marks.items() if step.marks[team] == mark]) < len(last.marks):
                return next(iter(there), None)
    return None
