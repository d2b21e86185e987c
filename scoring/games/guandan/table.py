"""From the sheet of a Guandan table to what each team earned."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial

from scoring.games import score_tables
from scoring.games.climbing import table as climbing
from scoring.games.climbing.levels import Level, read_start
from scoring.games.deciding import Step
from scoring.games.guandan.ladder import CLIMBS, HAND_KEYS, climb, read_hand
from scoring.games.guandan.rules import GuandanRules
from scoring.games.net_scores import ScoredHand, read_score
from scoring.games.sheets import by_team, flaws_in_length, for_every_team, form_of, hands_of
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Earned, Sheet, Verdict

FORMS = {**climbing.FORMS, "hands": ("start", "finished", "decider", "offender")}


def score(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> Verdict:
    form = form_of(sheet, FORMS if rules.ladder else score_tables.FORMS)
    if form in climbing.FORMS:
        return climbing.score(sheet, teams, rules)
    if not rules.ladder:
        return score_tables.score_table(sheet, teams, rules, lambda: _scored_hands(sheet, teams), rules.draw_margin)
    return climbing.verdict_on(sheet, teams, rules, *_from_hands(sheet, teams, rules))


def flaws(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> Iterator[BadInput]:
    if rules.ladder:
        yield from climbing.flaws(sheet, teams, rules)
    elif "scores" in sheet and min(for_every_team(sheet["scores"], teams, read_score).values()) < 0:
        yield BadInput(_("Each hand scores 3, 2 or 1 for its winner, so no total is below 0."))
    yield from flaws_in_length(sheet, rules.max_hands)


def still_out(rules: GuandanRules) -> Earned:
    return climbing.still_out(rules) if rules.ladder else score_tables.still_out(rules)


def pad_tables(rules: GuandanRules) -> dict[str, object]:
    return {**climbing.pad_tables(rules), "climbs": CLIMBS}


def _from_hands(sheet: Sheet, teams: Sequence[int], rules: GuandanRules) -> tuple[list[Step], Sheet]:
    hands = hands_of(sheet, HAND_KEYS, partial(read_hand, teams=teams))
    given = by_team({} if sheet.get("start") is None else sheet["start"], teams, partial(read_start, target=rules.top))
    proper: dict[str, object] = {"hands": list(map(asdict, hands))}
    if head_starts := {team: level for team, level in given.items() if level is not Level.TWO}:
        proper["start"] = climbing.faces_of(head_starts, rules)
    ladders = climb(dict.fromkeys(teams, Level.TWO) | given, hands, rules)
    return [Step(ladder.levels, ladder.owner) for ladder in ladders], proper


def _scored_hands(sheet: Sheet, teams: Sequence[int]) -> list[ScoredHand]:
    hands = hands_of(sheet, HAND_KEYS, partial(read_hand, teams=teams))
    return [ScoredHand(asdict(hand), {hand.winner: CLIMBS[hand.partner]}) for hand in hands]
