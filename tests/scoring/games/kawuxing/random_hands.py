from scoring.games.kawuxing.patterns import Pattern


def random_hand(rng, teams):
    """Sound in everything but its mix of patterns."""
    winners = rng.sample(teams, rng.choice([0, 1, 1, 1, 2]))
    losers = [team for team in teams if team not in winners]
    hand = {
        "winners": [{"team": team, "patterns": rng.sample(list(Pattern), rng.randint(0, 3))} for team in winners],
        "revealed": rng.sample(teams, rng.randint(0, 3)),
        "kongs": [random_kong(rng, teams) for _ in range(rng.randint(0, 3))],
    }
    if len(winners) == 2 or (winners and rng.random() < 0.5):
        hand["discarder"] = rng.choice(losers)
    return hand


def random_kong(rng, teams):
    team, other = rng.sample(teams, 2)
    kind = rng.choice(["concealed", "added", "direct"])
    return {"team": team, "kind": kind, "chain": rng.randint(1, 3), **({"from": other} if kind == "direct" else {})}
