"""Random events of every game and format, with mishaps, in which the right team must win.

Set TOUYOU_FAIR_EVENTS to play more of each kind.
"""

import os
import re
from random import Random

import pytest
from django.utils.html import strip_tags

from scoring.formats import FORMATS
from scoring.games import GAMES
from tests.support.contest import expect, levels
from tournament.exports.queries.certificates import certificates_of
from tournament.exports.workbooks.standings_worksheet import standings_worksheet
from tournament.standings.queries.standings import standings_of

KINDS = [(game, one.key) for game in GAMES.values() for one in game.formats]
REASON = {"reason": "裁判长决定"}


def win_for(game, teams):
    """A slip on which the teams finish in this order."""
    if game.slip.key == "levels":
        return levels(dict(zip(teams, (10, 2), strict=True)))
    scores = {2: (5, -5), 3: (8, -3, -5), 4: (9, 1, -4, -6)}[len(teams)]
    return {"scores": dict(zip(map(str, teams), scores, strict=True))}


def outcome(event):
    return event.get("standings/"), event.get("unit-standings/"), event.get("teams/")


class Day:
    def __init__(self, contest, game, chosen, seed):
        self.game, self.random = game, Random(f"{game.key} {chosen} {seed}")
        preset, size = game.presets[0], self.random.randint(2 * game.sides + 1, 10)
        size = FORMATS[chosen].size or size
        players = game.team_size(game.read_rules(preset.rules))
        units = self.random.choices("甲乙丙", k=size)
        prizes = self.random.choice([3, size])
        self.event = contest(size, preset.key, players=players, units=units, format=chosen, rounds=3, prizes=prizes)
        if size > 4 and game.sides == 2 and self.random.random() < 0.4:
            self.event.call("POST", "groups/", {"count": 2})
        self.no_show, self.sat = self.random.randint(1, size), set()
        if not game.slip.forfeits:
            self.set_status(self.no_show, "withdrawn")

    def set_status(self, team, status):
        expect(self.event.call("PATCH", f"teams/{team}/", {"status": status, **REASON}), 200)

    def decide(self, *teams):
        if self.no_show in teams:
            return {"absent": [self.no_show]}
        return win_for(self.game, self.random.sample(teams, len(teams)))

    def play_a_stage(self):
        event = self.event
        while (draft := event.call("POST", "rounds/", {})).status_code == 201:
            event.round = draft.json()["number"]
            paired = expect(event.call("POST", f"rounds/{event.round}/publish/"), 200).json()
            active = set(event.snapshot.active) - {self.no_show}
            self.sat.update(team for table in paired["tables"] for team in table["teams"] if team in active)
            event.finish(paired, self.decide)
            self.random.choice([self.withdraw, self.turn_a_loss_into_a_win, self.rule_and_revoke])()

    def withdraw(self):
        self.set_status(self.random.choice(self.event.snapshot.active), "withdrawn")

    def turn_a_loss_into_a_win(self):
        event = self.event
        for table in [table for table in event.snapshot.current.tables if not table.verdict.forfeited][:1]:
            loser = next(team for team in table.teams if team != table.verdict.winner)
            before = event.column("points")[loser]
            sheet = win_for(self.game, sorted(table.teams, key=lambda team: team != loser))
            expect(event.put(table.number, {**sheet, "revision": table.revision, **REASON}), 200)
            assert event.column("points")[loser] >= before

    def rule_and_revoke(self):
        event, before = self.event, outcome(self.event)
        team = self.random.choice(event.snapshot.stage.entrants)
        kind = self.random.choice(["penalty", "no_prize", "order", "disqualification"])
        if kind == "disqualification":
            if event.snapshot.teams[team].active:
                self.set_status(team, "disqualified")
                assert event.order()[-1] == team
                self.set_status(team, "active")
        else:
            teams = event.order()[1::-1] if kind == "order" else [team]
            made = event.call(
                "POST",
                "rulings/",
                {"kind": kind, "teams": teams, "values": {"points": -2} if kind == "penalty" else {}, **REASON},
            )
            if kind != "order" or made.status_code == 201:
                expect(event.call("DELETE", f"rulings/{expect(made, 201).json()['id']}/"), 204)
        assert outcome(event) == before


def named_in(text):
    return {int(number) for number in re.findall(r"选手(\d{3})甲", strip_tags(text))}


@pytest.mark.parametrize("seed", range(int(os.environ.get("TOUYOU_FAIR_EVENTS", "1"))))
@pytest.mark.parametrize(("game", "chosen"), KINDS, ids=[f"{game.key}-{chosen}" for game, chosen in KINDS])
def test_only_those_who_played_win_and_every_list_names_the_same_winners(contest, game, chosen, seed):
    day = Day(contest, game, chosen, seed)
    event = day.event
    day.play_a_stage()
    following = {"format": day.random.choice(game.formats).key, "teams": 2 * game.sides, "rounds": 2}
    if seed % 2 and event.call("POST", "stages/", following).status_code == 201:
        day.play_a_stage()
    if event.snapshot.active:
        event.call("POST", "rulings/", {"kind": "no_prize", "teams": event.order()[1:2], **REASON})
    expect(event.call("POST", "finish/"), 200)

    snapshot = event.snapshot
    winners = {row["team"] for row in event.rows() if row["prize"]}
    assert winners
    assert winners <= day.sat
    standings = standings_of(snapshot)
    shaded = standings_worksheet(snapshot, standings).shaded
    assert {standings.rows[place - 1].team for place in shaded} == winners
    assert named_in(" ".join(line.text for one in certificates_of(snapshot) for line in one.lines)) == winners
    assert named_in(event.visit().text) == winners
    assert named_in(event.public("screen/?view=prizes").text) == winners
    assert {team for team in snapshot.teams if "Congratulations" in event.public(f"teams/{team}/").text} == winners
