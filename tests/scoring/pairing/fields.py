"""Random fields to pair, and the criteria written out with no thought for speed."""

from dataclasses import dataclass
from itertools import combinations

from scoring.pairing import Pairing, explain, pair_swiss


@dataclass
class Field:
    ranking: list
    met_in: dict
    byes: dict
    units: dict | None = None
    avoid_rematches: bool = True
    rounds_left: int = 0

    def pair(self):
        return pair_swiss(
            self.ranking,
            self.met_in,
            byes=self.byes,
            units=self.units,
            avoid_rematches=self.avoid_rematches,
            rounds_left=self.rounds_left,
        )

    def explain(self, pairing, by_hand=()):
        return explain(
            self.ranking,
            pairing.tables,
            [] if pairing.bye is None else [pairing.bye],
            met_in=self.met_in,
            byes_before=self.byes,
            units=self.units,
            avoid_rematches=self.avoid_rematches,
            by_hand=by_hand,
            looked_ahead=pairing.looked_ahead,
        )

    def round_met(self, team, other):
        return self.met_in.get(team, {}).get(other) or self.met_in.get(other, {}).get(team)

    def rematches(self, tables):
        return sum(bool(self.round_met(*table)) for table in tables) if self.avoid_rematches else 0

    def same_unit(self, tables):
        units = self.units or {}
        return sum(bool(units.get(team)) and units.get(team) == units.get(other) for team, other in tables)

    def badness(self, pairing):
        place = self.ranking.index
        bye = () if pairing.bye is None else (self.byes.get(pairing.bye, 0), -place(pairing.bye))
        opponents = [place(other) for _, other in pairing.tables]
        return self.rematches(pairing.tables), bye, self.same_unit(pairing.tables), opponents

    def every_pairing(self):
        for bye in self.ranking if len(self.ranking) % 2 else [None]:
            for tables in every_seating([team for team in self.ranking if team != bye]):
                yield Pairing(tables, bye)


def every_seating(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in every_seating([team for team in teams[1:] if team != other]):
            yield [(teams[0], other), *rest]


def random_field(random, size):
    """Any history at all: one-sided, from empty to complete, and naming teams that have since left."""
    everyone = random.sample(range(1, 3 * size + 4), size + 2)
    density = random.choice([0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97])
    met_in = {}
    for pair in combinations(everyone, 2):
        if random.random() < density:
            team, other = random.sample(pair, 2)
            met_in.setdefault(team, {})[other] = random.randint(1, 9)
    names = random.choice([None, None, "AB", "AAAB", "ABCDE", ["A", "A", "B", ""], [""]])
    units = names and {team: random.choice(names) for team in everyone if random.random() < 0.95}
    counts = random.choice([[0], [0, 0, 1], [1, 2]])
    byes = {team: count for team in everyone if (count := random.choice(counts))}
    return Field(everyone[:size], met_in, byes, units, avoid_rematches=random.random() < 0.9)


def played_field(random, size, rounds, units=None):
    """The field after Swiss rounds in which the stronger team, the lower number, tends to win."""
    field = Field(random.sample(range(1, size + 1), size), {team: {} for team in range(1, size + 1)}, {}, units)
    points = dict.fromkeys(field.ranking, 0)
    for number in range(1, rounds + 1):
        pairing = field.pair()
        for team, other in pairing.tables:
            field.met_in[team][other] = field.met_in[other][team] = number
            points[team if random.random() < other / (team + other) else other] += 1
        if pairing.bye is not None:
            field.byes[pairing.bye] = field.byes.get(pairing.bye, 0) + 1
            points[pairing.bye] += 1
        field.ranking.sort(key=points.get, reverse=True)
    return field
