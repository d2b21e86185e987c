"""The extra hand that decides a table of two sides where it may not be drawn."""

from collections.abc import Mapping
from dataclasses import replace

from scoring.games.sheets import seated_team
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Earned, Outcome, Sheet


def won_by(winner: int, teams: Mapping[int, object]) -> dict[int, Outcome]:
    return {team: Outcome.WIN if team == winner else Outcome.LOSS for team in teams}


def with_decider(sides: Mapping[int, Earned], decider: int | None) -> Mapping[int, Earned]:
    return {**sides, decider: replace(sides[decider], won_extra_hand=True)} if decider else sides


def decider_of(sheet: Sheet, outcomes: Mapping[int, Outcome | None], *, draws: bool) -> tuple[int | None, Sheet]:
    """Return the team that wins the table by the extra hand, if one does, and what the proper sheet says of that hand.

    An extra hand that the rules no longer call for stays on the sheet, and counts again if they are changed back.
    """
    needed, given = not draws and Outcome.DRAW in outcomes.values(), sheet.get("decider")
    if needed and given is None:
        raise BadInput(_("This table may not be drawn. Play one more hand and say which team won it."), field="decider")
    if given is None:
        return None, {}
    team = seated_team(given, list(outcomes))
    return team if needed else None, {"decider": team}
