"""Random events, ranked both by the product and by the rules written out plainly in fractions."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from scoring.games import find_preset
from scoring.points import from_thousandths, to_thousandths
from scoring.standings import Field, Played, Record, rank

GAME, NJFU = find_preset("njfu")
PLAIN = NJFU.rules | {"rank_by": "points", "margin_points": None, "both_absent": None}
PASSED_ACE = 15


@dataclass
class Contest:
    rules: dict
    lots: dict
    disqualified: set
    rounds: list
    """Each is (tables, byes). A table is (teams, sheet), and has no sheet while it is still out."""
    penalties: dict
    order: list
    """A ruling on these teams, best first."""


def random_rules(random):
    def award():
        return {
            "points": random.choice([None, None, -1, 0, 1.5, 2, 3]),
            "level_score": random.randint(0, 18),
            "level_difference": random.randint(-5, 5),
        }

    rank_by = random.choice(["points", "points", "wins", "level_score", "level_difference", "levels_climbed"])
    keys = [key for key in GAME.measures if key not in (rank_by, "score", "score_difference")]
    win, draw, loss = random.choice([(3, 1, 0), (2, 1, 0), (1, 0.5, 0), (1.5, 0, -1), (2.25, 0.75, -0.25)])
    return NJFU.rules | {
        "points": {"win": win, "draw": draw, "loss": loss},
        "draw_margin": random.choice([0, 3]),
        "passing_ace_wins": random.random() < 0.5,
        "margin_points": random.choice([None, None, [[2 + lead / 4, -lead / 4] for lead in range(6)]]),
        "both_absent": random.choice([None, 0.25]),
        "rank_by": rank_by,
        "forfeit_win": award(),
        "forfeit_loss": award(),
        "bye": award(),
        "tiebreaks": random.sample(keys, random.choice([0, 1, 2, 3, len(keys)])),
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
    teams = random.sample(range(1, 40), random.choice([3, 4, random.randint(1, 14)]))
    rounds = []
    for _ in range(random.randint(0, 6)):
        present = [team for team in random.sample(teams, len(teams)) if random.random() < 0.9]
        byes = [present.pop()] if len(present) % 2 else []
        seatings = zip(present[::2], present[1::2], strict=True)
        rounds.append(([(table, random_sheet(random, table)) for table in seatings], byes))
    return Contest(
        rules=random_rules(random) if random.random() < 0.7 else PLAIN,
        lots={team: lot for lot, team in enumerate(teams, start=1)},
        disqualified={team for team in teams if random.random() < 0.1},
        rounds=rounds,
        penalties={
            team: {"points": random.choice([0, -0.5, -2, 1]), "level_score": random.choice([0, -4, 2])}
            for team in teams
            if random.random() < 0.2
        },
        order=random.sample(teams, random.choice([0, len(teams) // 2, len(teams)])),
    )


def previous_ranks(contest, standings):
    earlier = standings(replace(contest, rounds=contest.rounds[:-1])) if len(contest.rounds) > 1 else []
    return {team: place for place, team, *_figures in earlier}


def product_standings(contest):
    rules = GAME.read_rules(contest.rules)
    rounds = []
    for tables, byes in contest.rounds:
        played = {team: Played(GAME.bye(rules)) for team in byes}
        for teams, sheet in tables:
            for team, earned in GAME.judge(sheet, teams, rules).sides.items() if sheet else ():
                played[team] = Played(earned, tuple(other for other in teams if other != team))
        rounds.append(played)
    penalties = {team: {**cut, "points": to_thousandths(cut["points"])} for team, cut in contest.penalties.items()}
    records = {
        team: Record(
            team, lot, [one.get(team) for one in rounds], team in contest.disqualified, penalties.get(team, {})
        )
        for team, lot in sorted(contest.lots.items())
    }
    field = Field(records, previous_ranks(contest, product_standings).copy)
    tiebreaks = GAME.tiebreaks_of(rules)
    return [
        (
            row.rank,
            row.team,
            from_thousandths(row.points),
            [t.shown(v) for t, v in zip(tiebreaks, row.values, strict=True)],
        )
        for row in rank(records.values(), tiebreaks, field, [contest.order], GAME.ranks_by(rules))
    ]


@dataclass
class Line:
    """One team's round."""

    points: Fraction = Fraction(0)
    outcome: str | None = None
    level_score: int = 0
    difference: int = 0
    climbed: int = 0
    passed_ace: bool = False
    opponent: int | None = None


def awarded_line(award, usual_points, outcome, opponent=None):
    points, difference = usual_points if award["points"] is None else award["points"], award["level_difference"]
    return Line(Fraction(points), outcome, award["level_score"], difference, max(difference, 0), opponent=opponent)


def plain_line(team, tables, byes, rules):
    margins = rules["margin_points"]
    points = rules["points"] | ({"win": margins[0][0]} if margins else {})
    if team in byes:
        won = rules["bye"]["points"] is None or rules["bye"]["points"] >= points["win"]
        return awarded_line(rules["bye"], points["win"], "win" if won else "draw")
    teams, sheet = next((table for table in tables if team in table[0]), ((), None))
    if sheet is None:
        return Line()
    opponent = sum(teams) - team
    if team in sheet.get("absent", ()):
        both = {"points": rules["both_absent"]} if opponent in sheet["absent"] and rules["both_absent"] else {}
        return awarded_line(rules["forfeit_loss"] | both, points["loss"], "loss", opponent)
    if "absent" in sheet:
        return awarded_line(rules["forfeit_win"], points["win"], "win", opponent)
    own, other = sheet["levels"][team], sheet["levels"][opponent]
    won = own - other > rules["draw_margin"] or (rules["passing_ace_wins"] and own == PASSED_ACE)
    lost = other - own > rules["draw_margin"] or (rules["passing_ace_wins"] and other == PASSED_ACE)
    outcome = "win" if won else "loss" if lost else "draw"
    if margins:
        points["win"], points["loss"] = margins[min(abs(own - other), len(margins) - 1)]
    return Line(Fraction(points[outcome]), outcome, 13 + own - other, own - other, own - 2, own == PASSED_ACE, opponent)


def plain_figures(team, lines, contest):
    """All that do not depend on who is tied with the team."""

    def earned(who, what="points"):
        return sum(getattr(line, what) for line in lines[who]) if who else 0

    own, penalty = lines[team], contest.penalties.get(team, {})
    running = [sum(line.points for line in own[: after + 1]) for after in range(len(own))]
    terms = [max(earned(line.opponent), 0) for line in own]
    share = {"win": 1, "draw": Fraction(1, 2)}
    return {
        "points": earned(team) + Fraction(penalty.get("points", 0)),
        "progressive": sum(running),
        "progressive_from2": sum(total - running[0] for total in running),
        "progressive_cut1": sum(running[1:]),
        "wins": sum(line.outcome == "win" for line in own),
        "tables_won": sum(2 * share.get(line.outcome, 0) for line in own),
        "level_score": earned(team, "level_score") + penalty.get("level_score", 0),
        "level_difference": earned(team, "difference"),
        "levels_climbed": earned(team, "climbed"),
        "aces_passed": earned(team, "passed_ace"),
        "opponents_points": sum(terms),
        "opponents_points_cut1": sum(sorted(terms)[1:]),
        "opponents_level_score": sum(earned(line.opponent, "level_score") for line in own),
        "sonneborn_berger": sum(max(earned(line.opponent), 0) * share.get(line.outcome, 0) for line in own),
        "best_tables": sorted((line.points for line in own), reverse=True),
        "lot": contest.lots[team],
    }


def among(tied, team, lines, what):
    if not all(other in [line.opponent for line in lines[one]] for one, other in combinations(tied, 2)):
        return 0
    return sum(getattr(line, what) for line in lines[team] if line.opponent in tied)


def signed(key, figure):
    if key == "best_tables":
        return [-points for points in figure]
    return (figure or 0) * (1 if key in ("lot", "previous_rank") else -1)


def plain_standings(contest):
    teams, keys = list(contest.lots), contest.rules["tiebreaks"]
    lines = {team: [plain_line(team, *played, contest.rules) for played in contest.rounds] for team in teams}
    earlier = previous_ranks(contest, plain_standings)
    figures = {team: plain_figures(team, lines, contest) | {"previous_rank": earlier.get(team)} for team in teams}

    def merit(team, by):
        """Lower is better."""
        return team in contest.disqualified, [
            signed(key, figures[team][key]) for key in [contest.rules["rank_by"], *by]
        ]

    for index, key in enumerate(keys):
        if what := key.startswith("head_to_head") and ("level_score" if key.endswith("level_score") else "points"):
            for team in teams:
                tied = [other for other in teams if merit(other, keys[:index]) == merit(team, keys[:index])]
                of_two = sum(merit(other, []) == merit(team, []) for other in teams) == 2
                figures[team][key] = among(tied, team, lines, what) if of_two or key != "head_to_head_of_two" else 0

    listed = sorted(teams, key=lambda team: (merit(team, keys), contest.lots[team]))
    ranks = {team: 1 + sum(merit(other, keys) < merit(team, keys) for other in teams) for team in teams}
    level_with = {team: [other for other in contest.order if merit(other, []) == merit(team, [])] for team in teams}
    ruled = {team for team in contest.order if len(level_with[team]) > 1}
    # Ruled teams trade the places they hold, and share a rank with nobody.
    places = {team: place for place, team in enumerate(listed, start=1)}
    places |= {
        team: sorted(places[other] for other in level_with[team])[level_with[team].index(team)] for team in ruled
    }
    listed.sort(key=places.get)
    rows = []
    for above, team in zip([None, *listed], listed, strict=False):
        shared = above and ranks[above] == ranks[team] and not {above, team} & ruled
        values = [max(figures[team][key], default=0) if key == "best_tables" else figures[team][key] for key in keys]
        rows.append((rows[-1][0] if shared else places[team], team, figures[team]["points"], values))
    return rows


@pytest.mark.parametrize("batch", range(5))
def test_standings_equal_plain_arithmetic_with_byes_forfeits_missed_rounds_and_rulings(batch):
    for seed in range(100 * batch, 100 * (batch + 1)):
        contest = random_contest(Random(seed))
        assert product_standings(contest) == plain_standings(contest), seed
