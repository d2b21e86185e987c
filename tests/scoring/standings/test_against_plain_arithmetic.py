"""Random events, ranked both by the product and by the rules written out plainly in fractions."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

import pytest

from scoring.games import find_preset
from scoring.points import from_quarters
from scoring.standings import Played, Record, rank

GAME, NJFU = find_preset("njfu")
PASSED_ACE = 15


@dataclass
class Contest:
    rules: dict
    lots: dict
    disqualified: set
    rounds: list
    """Each is (tables, byes). A table is (teams, sheet), and has no sheet while it is still out."""


def random_rules(random):
    def award():
        return {
            "points": random.choice([None, None, -1, 0, 1.5, 2, 3]),
            "level_score": random.randint(0, 18),
            "level_difference": random.randint(-5, 5),
        }

    keys = [tiebreak.key for tiebreak in GAME.tiebreaks]
    win, draw, loss = random.choice([(3, 1, 0), (2, 1, 0), (1, 0.5, 0), (1.5, 0, -1)])
    return NJFU.rules | {
        "points": {"win": win, "draw": draw, "loss": loss},
        "draw_margin": random.choice([0, 3]),
        "passing_ace_wins": random.random() < 0.5,
        "forfeit_win": award(),
        "forfeit_loss": award(),
        "bye": award(),
        "tiebreaks": random.sample(keys, random.randint(0, len(keys))),
    }


def random_sheet(random, teams):
    kind = random.random()
    if kind < 0.1:
        return None
    if kind < 0.25:
        return {"absent": random.sample(teams, random.randint(1, 2))}
    levels = random.choice([2, 5, 6, 12, PASSED_ACE]), random.randint(2, 14)
    return {"levels": dict(zip(random.sample(teams, 2), levels, strict=True))}


def random_contest(random):
    teams = random.sample(range(1, 40), random.randint(1, 14))
    rounds = []
    for _ in range(random.randint(0, 6)):
        present = [team for team in random.sample(teams, len(teams)) if random.random() < 0.9]
        byes = [present.pop()] if len(present) % 2 else []
        seatings = zip(present[::2], present[1::2], strict=True)
        rounds.append(([(table, random_sheet(random, table)) for table in seatings], byes))
    return Contest(
        rules=random_rules(random) if random.random() < 0.7 else NJFU.rules,
        lots={team: lot for lot, team in enumerate(teams, start=1)},
        disqualified={team for team in teams if random.random() < 0.1},
        rounds=rounds,
    )


def product_standings(contest):
    rules = GAME.read_rules(contest.rules)
    rounds = []
    for tables, byes in contest.rounds:
        played = {team: Played(GAME.bye(rules)) for team in byes}
        for teams, sheet in tables:
            for team, earned in GAME.judge(sheet, teams, rules).sides.items() if sheet else ():
                played[team] = Played(earned, tuple(other for other in teams if other != team))
        rounds.append(played)
    records = [
        Record(team, lot, [played.get(team) for played in rounds], disqualified=team in contest.disqualified)
        for team, lot in sorted(contest.lots.items())
    ]
    tiebreaks = GAME.tiebreaks_of(rules)
    return [
        (
            row.rank,
            row.team,
            from_quarters(row.points),
            [t.shown(v) for t, v in zip(tiebreaks, row.values, strict=True)],
        )
        for row in rank(records, tiebreaks)
    ]


@dataclass
class Line:
    """One team's round."""

    points: Fraction = Fraction(0)
    won: bool = False
    level_score: int = 0
    climbed: int = 0


def awarded_line(award, usual_points, won):
    points = usual_points if award["points"] is None else award["points"]
    return Line(Fraction(points), won, award["level_score"], max(award["level_difference"], 0))


def plain_line(team, tables, byes, rules):
    win, draw, loss = (rules["points"][outcome] for outcome in ("win", "draw", "loss"))
    if team in byes:
        return awarded_line(rules["bye"], win, won=rules["bye"]["points"] is None or rules["bye"]["points"] >= win)
    sheet = next((sheet for teams, sheet in tables if team in teams), None)
    if sheet is None:
        return Line()
    if team in sheet.get("absent", ()):
        return awarded_line(rules["forfeit_loss"], loss, won=False)
    if "absent" in sheet:
        return awarded_line(rules["forfeit_win"], win, won=True)
    own = sheet["levels"][team]
    other = sum(sheet["levels"].values()) - own
    won = own - other > rules["draw_margin"] or (rules["passing_ace_wins"] and own == PASSED_ACE)
    lost = other - own > rules["draw_margin"] or (rules["passing_ace_wins"] and other == PASSED_ACE)
    return Line(Fraction(win if won else loss if lost else draw), won, 13 + own - other, own - 2)


def plain_figures(team, contest):
    lines = [plain_line(team, tables, byes, contest.rules) for tables, byes in contest.rounds]
    return {
        "points": sum(line.points for line in lines),
        "progressive_from2": sum(line.points for after in range(len(lines)) for line in lines[1 : after + 1]),
        "wins": sum(line.won for line in lines),
        "level_score": sum(line.level_score for line in lines),
        "levels_climbed": sum(line.climbed for line in lines),
        "lot": contest.lots[team],
    }


def plain_standings(contest):
    figures = {team: plain_figures(team, contest) for team in contest.lots}
    keys = contest.rules["tiebreaks"]

    def is_above(team, other):
        if (team in contest.disqualified) != (other in contest.disqualified):
            return other in contest.disqualified
        for key in ["points", *keys]:
            own, theirs = figures[team][key], figures[other][key]
            if own != theirs:
                return own < theirs if key == "lot" else own > theirs
        return False

    ranks = {team: 1 + sum(is_above(other, team) for other in figures) for team in figures}
    return [
        (ranks[team], team, figures[team]["points"], [figures[team][key] for key in keys])
        for team in sorted(figures, key=lambda team: (ranks[team], contest.lots[team]))
    ]


@pytest.mark.parametrize("batch", range(5))
def test_standings_equal_plain_arithmetic_with_byes_forfeits_missed_rounds_and_tables_still_out(batch):
    for seed in range(100 * batch, 100 * (batch + 1)):
        contest = random_contest(Random(seed))
        assert product_standings(contest) == plain_standings(contest), seed
