"""Random structures of several stages, for 2 to 70 teams, played through mishaps.

Set TOUYOU_RANDOM_STAGES to play more of them.
"""

import os
from random import Random

import pytest

from tests.support.contest import expect, levels
from tournament.exports.workbooks.books import event_workbook
from tournament.pairing.queries.bracket_seats import wrong_teams
from tournament.pairing.queries.progress import Step, next_step
from tournament.rounds.services.seating import seat_corrected_winner
from tournament.standings.queries.advancement import advancement_of
from tournament.standings.queries.bracket_parts import bracket_parts
from tournament.standings.queries.prospects import prospects_of

REASON = {"reason": "裁判长决定"}
TWO_SIDES = [
    {"format": "swiss", "rounds": 2},
    {"format": "round_robin"},
    {"format": "round_robin", "cycles": 2},
    {"format": "knockout", "places": 8},
    {"format": "knockout", "third_place": False, "same_round": "tiebreaks"},
    {"format": "knockout", "pairing": "draw"},
    {"format": "double_elimination"},
    {"format": "page"},
]
THREE_SIDES = [{"format": "swiss", "rounds": 2}, {"format": "knockout"}, {"format": "knockout", "advance": 2}]


def any_result(random, teams):
    if len(teams) == 3:
        return {
            "scores": dict(
                zip(map(str, random.sample(teams, 3)), random.choice([(6, -2, -4), (2, 2, -4)]), strict=True)
            )
        }
    if random.random() < 0.12:
        return {"absent": random.sample(teams, random.randint(1, 2))}
    return levels(dict(zip(random.sample(teams, 2), (random.randint(8, 14), 2), strict=True)))


def any_stage(random, rules, most):
    teams = 4 if rules["format"] == "page" else random.randint(2, max(2, min(most, 16)))
    if rules["format"] == "round_robin":
        teams = min(teams, 5)
    size = 1 << (teams - 1).bit_length()
    lines = [*range(1, teams + 1), *[None] * (size - teams)]
    layouts = [
        {},
        {"take": "overall"},
        {"groups": 2},
        {"groups": 2, "seed": "分档"},
        {"sections": [teams // 2, teams - teams // 2]},
        {"bracket": [line for pair in zip(lines[: size // 2], lines[size // 2 :], strict=True) for line in pair]},
    ]
    return {"format": rules["format"], "teams": teams, "rules": rules, **random.choice(layouts)}


def mishap(random, event):
    snapshot, roll = event.snapshot, random.random()
    if roll < 0.3 and snapshot.active:
        status = random.choice(["withdrawn", "disqualified"])
        team = random.choice(sorted(snapshot.current.teams) if snapshot.current else snapshot.active)
        expect(event.call("PATCH", f"teams/{team}/", {"status": status, **REASON}), 200)
    elif roll < 0.6 and len(rounds := snapshot.rounds_of(snapshot.stage)) > 1 and rounds[-2].tables:
        table = random.choice(rounds[-2].tables)
        result = {**any_result(random, table.teams), "revision": table.revision, **REASON}
        expect(event.put(table.number, result, round=table.round), 200)
        for wrong in wrong_teams(event.snapshot)[:1]:
            seat_corrected_winner(event.event, event.actor, rounds[-1].number, wrong.due, "录反")
            assert wrong.due in event.snapshot.current.teams


def check_what_is_shown(snapshot):
    """The bracket has everybody who is seated, and whoever waits for a later round is told which."""
    if not snapshot.stage.format.eliminates:
        return
    drawn = {team for part in bracket_parts(snapshot, snapshot.stage) for team in part.teams}
    assert snapshot.current.teams <= drawn
    for team in snapshot.stage.entrants:
        prospects, advancement = prospects_of(snapshot, team), advancement_of(snapshot, team)
        if advancement and advancement.playing and team not in snapshot.current.teams:
            assert prospects.round > snapshot.current.number


def play_the_stage(random, event):
    for _round in range(30):
        if next_step(event.snapshot) is not Step.PAIR:
            return
        event.pair()
        mishap(random, event)
        check_what_is_shown(event.snapshot)
        paired = event.get(f"rounds/{event.round}/")
        seats = [team for table in paired["tables"] for team in table["teams"]] + paired["byes"]
        assert len(seats) == len(set(seats)) > 0
        event.finish(paired, lambda *teams: any_result(random, teams))
        mishap(random, event)
        check_what_is_shown(event.snapshot)
    pytest.fail("The stage does not end.")


@pytest.mark.parametrize("seed", range(int(os.environ.get("TOUYOU_RANDOM_STAGES", "12"))))
def test_any_structure_ends_with_every_team_ranked_and_its_archive_opens(contest, seed):
    random = Random(seed)
    preset, players, choices = ("kawuxing", 1, THREE_SIDES) if seed % 4 == 3 else ("njfu", 2, TWO_SIDES)
    first, size = (
        random.choice([one for one in choices if one["format"] != "page"]),
        random.choice([3, 5, 8, 11, 23, 70]),
    )
    size = 2 if seed == 0 else size
    event = contest(min(size, 11) if first["format"] == "round_robin" else size, preset, players=players, **first)
    if len(event.snapshot.teams) > 7 and (first["format"] == "round_robin" or random.random() < 0.3):
        expect(event.call("POST", "groups/", {"count": 2}), 200)
    play_the_stage(random, event)
    for _attempt in range(6):
        stage = any_stage(random, random.choice(choices), len(event.snapshot.stage.entrants))
        planned = event.call("PUT", "plan/", {"stages": [stage]})
        assert planned.status_code in (200, 400)
        reply = event.call("POST", "stages/", {} if planned.status_code == 200 else stage)
        assert reply.status_code in (201, 400, 409)
        if reply.status_code == 201 and len(event.snapshot.stages) < 5:
            play_the_stage(random, event)
    assert next_step(event.snapshot) in (Step.FINISH, Step.PAIR)
    expect(event.call("POST", "finish/"), 200)

    rows = event.rows()
    assert sorted(row["team"] for row in rows) == list(event.snapshot.teams)
    assert [row["rank"] for row in rows] == sorted(row["rank"] for row in rows)
    last = event.snapshot.stage
    if last.format.eliminates and len(last.groups) == 1 and event.snapshot.rounds_of(last):
        assert sum(row["rank"] == 1 and bool(row["prize"]) for row in rows) <= 1
    for page in "standings/", "standings/charts/", "rules/", "screen/", f"teams/{rows[0]['team']}/", "teams/2/":
        expect(event.public(page), 200)
    assert size > 11 or event_workbook(event.snapshot).content
    expect(event.api.post("/api/v1/archives/?slug=copy", event.get("archive/")), 201)
    assert event.api.get("/api/v1/events/copy/standings/").json()["rows"] == rows
