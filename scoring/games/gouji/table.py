"""From the sheet of a Gouji table to what each team earned."""

from collections.abc import Iterator, Sequence

from scoring.games.deciding import decider_of, with_decider, won_by
from scoring.games.gouji.deals import scores_of
from scoring.games.gouji.reading import DEAL_KEYS, flaws_in_deal, read_deal, write_deal
from scoring.games.gouji.rules import GoujiRules
from scoring.games.net_scores import read_score
from scoring.games.sheets import (
    absentees,
    flaws_in_hands,
    flaws_in_length,
    for_every_team,
    form_of,
    hands_of,
    is_finished,
    seated_team,
)
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.standings.tiebreaks import total
from scoring.verdicts import Earned, Outcome, Sheet, Verdict

FORMS = {"scores": ("decider", "offender"), "hands": ("finished", "decider", "offender"), "absent": ()}

score_difference = total(
    "score_difference",
    _("Score difference"),
    _("The team's score minus its opponent's, over all its tables. A bye or a forfeit counts 0."),
)


def score(sheet: Sheet, teams: Sequence[int], rules: GoujiRules) -> Verdict:
    form = form_of(sheet, FORMS)
    if form == "absent":
        absent = absentees(sheet["absent"], teams)
        missing = Earned(Outcome.LOSS, rules.points.loss, absent=True)
        return Verdict({"absent": absent}, {team: missing if team in absent else bye(rules) for team in teams})
    scores, proper = _from_slip(sheet, teams) if form == "scores" else _from_deals(sheet, teams, rules)
    if not is_finished(sheet):
        if sheet.get("decider") is not None or sheet.get("offender") is not None:
            raise BadInput(_("A table that is still being played has no decider or offender."))
        sides = {team: Earned(mark=mark) for team, mark in scores.items()}
        return Verdict({**proper, "finished": False}, sides, finished=False)

    first, second = teams
    opponent = {first: second, second: first}
    leads = {team: scores[team] - scores[opponent[team]] for team in teams}
    outcomes = won_by(max(teams, key=leads.__getitem__), scores) if leads[first] else dict.fromkeys(teams, Outcome.DRAW)
    if sheet.get("offender") is not None:
        offender = proper["offender"] = seated_team(sheet["offender"], teams)
        outcomes = won_by(opponent[offender], scores)
        # The scores stand as played, but a lead must not help the offender in a tie-break, nor hurt the winner.
        if leads[offender] > 0:
            leads = dict.fromkeys(teams, 0)
    decider, extra_hand = decider_of(sheet, outcomes, draws=rules.draws)
    if decider:
        outcomes = won_by(decider, scores)
    sides = {team: _played(scores[team], leads[team], outcomes[team], rules) for team in teams}
    return Verdict({**proper, **extra_hand}, with_decider(sides, decider), ruled="offender" in proper)


def flaws(sheet: Sheet, teams: Sequence[int], rules: GoujiRules) -> Iterator[BadInput]:
    size = rules.team_size
    yield from flaws_in_hands(sheet, DEAL_KEYS, lambda deal: flaws_in_deal(read_deal(deal, teams, size)))
    yield from flaws_in_length(sheet, rules.max_hands)


def bye(rules: GoujiRules) -> Earned:
    return Earned(Outcome.WIN, rules.points.win)


def still_out(rules: GoujiRules) -> Earned:
    return _played(0, 0, Outcome.DRAW, rules)


def _from_slip(sheet: Sheet, teams: Sequence[int]) -> tuple[dict[int, int], dict[str, object]]:
    scores = for_every_team(sheet["scores"], teams, read_score)
    return scores, {"scores": {str(team): score for team, score in scores.items()}}


def _from_deals(sheet: Sheet, teams: Sequence[int], rules: GoujiRules) -> tuple[dict[int, int], dict[str, object]]:
    deals = hands_of(sheet, DEAL_KEYS, lambda deal: read_deal(deal, teams, rules.team_size))
    scored = [scores_of(deal, rules) for deal in deals]
    return {team: sum(scores[team] for scores in scored) for team in teams}, {"hands": list(map(write_deal, deals))}


def _played(score: int, lead: int, outcome: Outcome, rules: GoujiRules) -> Earned:
    return Earned(outcome, rules.points.of(outcome), score, {score_difference.key: lead})
