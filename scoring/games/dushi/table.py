"""From the sheet of a Dushi table to what each player earned."""

from collections.abc import Sequence
from enum import StrEnum

from scoring.fields import Flag
from scoring.games.net_scores import ScoredHand, score_net
from scoring.games.sheets import hands_of, seated_team
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.rules import LargerTableRules
from scoring.verdicts import Sheet, Verdict


class Solo(StrEnum):
    BIG = "big"  # 通关
    SMALL = "small"  # 小炒
    FAILED = "failed"  # 破功


DEAL_KEYS = ("order", "solo", "outcome", "second", "forced")
PLACE_SCORES = (4, 2, 0, -6)
DEFENDER_PAYS = {Solo.BIG: 8, Solo.SMALL: 6, Solo.FAILED: -8}


def score(sheet: Sheet, teams: Sequence[int], rules: LargerTableRules) -> Verdict:
    return score_net(sheet, teams, rules, lambda: hands_of(sheet, DEAL_KEYS, lambda deal: score_deal(deal, teams)))


def score_deal(deal: Sheet, teams: Sequence[int]) -> ScoredHand:
    forced = deal.get("forced") is not None and Flag().read(deal["forced"])
    if (deal.get("order") is None) == (deal.get("solo") is None):
        raise BadInput(_("Give either the finishing order, or who played solo and how it ended."))
    if deal.get("solo") is not None:
        return _solo(deal, teams, forced=forced)
    if forced or deal.get("outcome") is not None or deal.get("second") is not None:
        raise BadInput(_("With no solo, give only the finishing order."))
    return _by_places(deal["order"], teams)


def _by_places(given: object, teams: Sequence[int]) -> ScoredHand:
    order = [seated_team(team, teams) for team in given] if isinstance(given, list) else []
    if sorted(order) != sorted(teams):
        raise BadInput(_("The finishing order must name each of players %(teams)s once."), teams=teams)
    return ScoredHand({"order": order}, dict(zip(order, PLACE_SCORES, strict=True)))


def _solo(deal: Sheet, teams: Sequence[int], *, forced: bool) -> ScoredHand:
    soloist, outcome = seated_team(deal["solo"], teams), _read_outcome(deal.get("outcome"))
    second = None if deal.get("second") is None else seated_team(deal["second"], teams)
    if outcome is Solo.SMALL and second in (None, soloist):
        raise BadInput(_("After a small win, say which of the three defenders came second."))
    if outcome is not Solo.SMALL and second is not None:
        raise BadInput(_("Only a small win has a defender who came second."))

    stake = DEFENDER_PAYS[outcome] // 2 if forced and outcome is Solo.FAILED else DEFENDER_PAYS[outcome]
    scores = {team: 0 if team == second else -stake for team in teams if team != soloist}
    scores[soloist] = -sum(scores.values())
    proper = {"solo": soloist, "outcome": outcome.value, "second": second, "forced": forced}
    return ScoredHand({key: value for key, value in proper.items() if value}, scores)


def _read_outcome(given: object) -> Solo:
    outcomes = [outcome.value for outcome in Solo]
    if given not in outcomes:
        raise BadInput(
            _("A solo ends as one of %(outcomes)s, not as “%(given)s”."),
            outcomes=outcomes,
            given="" if given is None else excerpt(given),
        )
    return Solo(str(given))
