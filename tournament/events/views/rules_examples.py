"""The live example under each question, worked out by the code that will pair, score and rank the event."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from scoring.formats import FORMATS, Group
from scoring.games import Game
from scoring.games.game import Example
from scoring.messages import BadInput
from scoring.pairing.styles import Style, bands_of, order_of
from scoring.points import from_thousandths
from scoring.rules import Rules
from scoring.standings import Played, Record, Row, rank
from scoring.standings.comparison import compare
from scoring.verdicts import Outcome, Verdict
from tournament.core.words import listed, translate
from tournament.standings.queries.captions import how_a_bracket_ranks
from tournament.state.rule_text import worded_example
from tournament.state.snapshot import Snapshot

SAMPLE_FIELD = 16
SAMPLE_ROUNDS = 3


class Line(NamedTuple):
    caption: str
    result: str


def examples_by_question(snapshot: Snapshot, rules: Rules) -> dict[str, list[Line]]:
    game, chosen = snapshot.game.under(rules), FORMATS[rules.format]
    tables = [(example, _verdict(game, rules, example)) for example in game.examples(rules)] if game.examples else []
    largest = max(map(len, snapshot.stage.groups.values()))
    size = chosen.size or (largest if largest >= game.sides else SAMPLE_FIELD // game.sides * game.sides)
    group = Group(rules, game.sides, range(1, size + 1))
    level = [(example, verdict) for example, verdict in tables if _is_level(verdict) and game.sides == 2]
    # With two sides, a loss only repeats a win from the other chair.
    scored = [one for one in tables if one not in level and not (game.sides == 2 and _is_loss(one[1]))]
    played = [(example, verdict) for example, verdict in tables if verdict and not verdict.forfeited]
    by_hand = [(example, verdict) for example, verdict in played if "hands" in verdict.sheet]
    return {
        "shape": [Line(_("A field of %(size)s") % {"size": size}, _length(group))],
        "pairing": [Line("", translate(chosen.describe(group)[0])) if chosen.scheduled else _pairing(group)],
        "table": [_table(game, rules, *one) for one in (by_hand or played)[-2:]],
        "scoring": [_table(game, rules, *one) for one in scored],
        "level": [_table(game, rules, *one) for one in level],
        "ranking": [Line("", how_a_bracket_ranks(replace(snapshot.stage, rules=rules)))]
        if chosen.eliminates
        else list(_tie(game, rules, [verdict for _example, verdict in played])),
        "awards": _prizes(rules),
    }


def _verdict(game: Game[Any], rules: Rules, example: Example) -> Verdict | None:
    """Judge an example, and where it needs a decider let that be side 1. A bye has no verdict."""
    for sheet in (example.sheet, {**example.sheet, "decider": 1}) if example.sheet else ():
        try:
            return game.judge(sheet, range(1, game.sides + 1), rules)
        except BadInput:
            continue
    return None


def _is_level(verdict: Verdict | None) -> bool:
    return verdict is not None and (verdict.winner is None or verdict.decided_by is not None)


def _is_loss(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict.sides[1].outcome is Outcome.LOSS


def _table(game: Game[Any], rules: Rules, example: Example, verdict: Verdict | None) -> Line:
    if verdict is None or game.sides > 2:
        return Line(*worded_example(game, rules, example))
    caption = translate(example.caption)
    won, lost = (from_thousandths(verdict.sides[side].points) for side in ((2, 1) if _is_loss(verdict) else (1, 2)))
    if verdict.winner is None:
        return Line(caption, _("a draw, %(points)s each") % {"points": won})
    if verdict.decided_by and "decider" not in (example.sheet or ()):
        caption = _("%(marks)s, %(how)s") % {"marks": caption, "how": _(verdict.decided_by.words.short)}
    return Line(caption, _("winner %(winner)s, loser %(loser)s") % {"winner": won, "loser": lost})


def _length(group: Group) -> str:
    counts = {"rounds": FORMATS[group.rules.format].length(group), "tables": len(group.seeds) // group.sides}
    if not group.rules.minutes:
        return _("%(rounds)s rounds, at up to %(tables)s tables") % counts
    hours = f"{round(counts['rounds'] * group.rules.minutes / 60, 1):g}"
    text = _("%(rounds)s rounds, at up to %(tables)s tables, about %(hours)s hours of play")
    return text % {**counts, "hours": hours}


def _pairing(group: Group) -> Line:
    """Pair four tables' worth of ranks, of which the upper half share one record and the lower half another."""
    sides, style = group.sides, group.rules.later_style
    ranks = range(1, 4 * sides + 1)
    records = {place: int(place <= 2 * sides) for place in ranks}
    bands = bands_of(style, ranks, records, seed="1", sides=sides, byes={})
    order = ranks if style is Style.ADJACENT else order_of(style, bands, sides)
    tables = [sorted(order[start : start + sides]) for start in range(0, len(order), sides)]
    versus = _("%(own)s against %(other)s")
    seated = [versus % {"own": one[0], "other": one[1]} if sides == 2 else "-".join(map(str, one)) for one in tables]
    caption = _("Ranks 1 to %(half)s have one record, and the next %(half)s another") % {"half": 2 * sides}
    return Line(caption, _("one draw gives %(tables)s") % {"tables": listed(seated)} if style.drawn else listed(seated))


def _tie(game: Game[Any], rules: Rules, verdicts: Sequence[Verdict]) -> Iterator[Line]:
    """Rank a small made-up contest, and explain the tie that the earliest tie-break decides."""
    if not verdicts:
        return
    tiebreaks = game.tiebreaks_of(rules)
    records = [Record(team, team, rounds) for team, rounds in _made_up_rounds(game.sides, verdicts).items()]
    rows = rank(records, tiebreaks, rank_by=game.ranks_by(rules))

    def tiebreaks_needed(pair: tuple[Row, Row]) -> int:
        parted = (own != other for own, other in zip(pair[0].values, pair[1].values, strict=True))
        return next((index for index, differs in enumerate(parted) if differs), len(tiebreaks))

    if ties := [(one, other) for one, other in pairwise(rows) if one.total == other.total]:
        yield Line("", translate(compare(*min(ties, key=tiebreaks_needed), tiebreaks)))


def _made_up_rounds(sides: int, verdicts: Sequence[Verdict]) -> Mapping[int, Sequence[Played]]:
    chance, teams = Random(1), list(range(1, SAMPLE_FIELD * sides + 1))
    rounds: dict[int, list[Played]] = {team: [] for team in teams}
    for _round in range(SAMPLE_ROUNDS):
        chance.shuffle(teams)
        for start in range(0, len(teams), sides):
            table, verdict = teams[start : start + sides], chance.choice(verdicts)
            for side, team in enumerate(table, start=1):
                rounds[team].append(Played(verdict.sides[side], tuple(other for other in table if other != team)))
    return rounds


def _prizes(rules: Rules) -> list[Line]:
    tiers = [(tier.name, tier.places) for tier in rules.prize_tiers] or [(_("Prize places"), rules.prizes)]
    return [
        Line(name, _("place %(last)s") % {"last": last})
        if places == 1
        else Line(name, _("places %(first)s to %(last)s") % {"first": last - places + 1, "last": last})
        for (name, places), last in zip(tiers, accumulate(places for _name, places in tiers), strict=True)
        if places
    ]
