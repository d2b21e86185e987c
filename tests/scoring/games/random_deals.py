"""Possible deals of Gouji and Dushi, as a sheet spells them."""


def gouji_deal(rng, teams, size):
    places = rng.sample([(team, number) for team in teams for number in range(1, size + 1)], 2 * size)
    rebels = places[2 * size - rng.choice([0, 0, 1, 2]) :]
    marks = [{"kind": "revolution", "team": team, "player": number} for team, number in rebels]
    for team, number in rng.sample(places, rng.randint(0, 3)):
        kind = rng.choice(["unopened", "stuck_three"])
        marks.append({"kind": kind, "team": team, "player": number, "rival": rng.randint(1, size)})
    players = [rng.choice([number, number, None]) for _, number in places]
    return {"order": [team for team, _ in places], "players": players, "marks": marks}


def dushi_deal(rng, teams):
    order, outcome = rng.sample(teams, 4), rng.choice([None, "big", "small", "failed"])
    if not outcome:
        return {"order": order}
    second = order[1] if outcome == "small" else None
    return {"solo": order[0], "outcome": outcome, "second": second, "forced": rng.random() < 0.5}
