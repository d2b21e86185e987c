"""From the sheet of a Gouji table to what each team earned."""

from collections.abc import Iterator, Sequence

from scoring.games import score_tables
from scoring.games.gouji.deals import scores_of
from scoring.games.gouji.reading import DEAL_KEYS, flaws_in_deal, read_deal, write_deal
from scoring.games.gouji.rules import GoujiRules
from scoring.games.net_scores import ScoredHand
from scoring.games.sheets import flaws_in_hands, flaws_in_length, hands_of
from scoring.messages import BadInput
from scoring.verdicts import Sheet, Verdict


def score(sheet: Sheet, teams: Sequence[int], rules: GoujiRules) -> Verdict:
    def score_deal(given: Sheet) -> ScoredHand:
        deal = read_deal(given, teams, rules.team_size)
        return ScoredHand(write_deal(deal), scores_of(deal, rules))

    return score_tables.score(sheet, teams, rules, lambda: hands_of(sheet, DEAL_KEYS, score_deal))


def flaws(sheet: Sheet, teams: Sequence[int], rules: GoujiRules) -> Iterator[BadInput]:
    size = rules.team_size
    yield from flaws_in_hands(sheet, DEAL_KEYS, lambda deal: flaws_in_deal(read_deal(deal, teams, size)))
    yield from flaws_in_length(sheet, rules.max_hands)
