"""Random events in every format, run through the API by an organizer who does anything at any moment.

Set TOUYOU_RANDOM_EVENTS to play more of them.
"""

import gzip
import os
from collections import Counter
from dataclasses import fields
from random import Random

from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from scoring import formats
from scoring.series import LevelSeries
from tests.everywhere.routes import undone
from tests.support.contest import Contest, expect, generated_team, levels, new_organizer
from tournament.models import Appearance, Meet, Seat, SelfReporting
from tournament.pairing.queries.drafts import why_stale
from tournament.pairing.queries.progress import Step, next_step
from tournament.standings.queries.standings import standings_of, unit_standings
from tournament.state import cache
from tournament.state.judging import Judge
from tournament.state.loading import load
from tournament.web import kept_pages
from tournament.web.page_dependencies import Moment

FORMATS = [key for key, one in formats.FORMATS.items() if one.size is None]
RULE_CHANGES = [
    *({"format": format} for format in FORMATS),
    *({"rounds": rounds} for rounds in (1, 3, 7)),
    *({flag: on} for flag in ("draws", "third_place", "avoid_rematches", "avoid_same_unit") for on in (True, False)),
    {"share_sides": True},
    {"draw_margin": 5},
    *({"best_of": games} for games in (1, 3)),
    {"final_best_of": 3},
    *({"match_by": measure} for measure in ("wins", "level_score")),
    {"points": {"win": 1, "draw": 0.5, "loss": -1}},
    {"tiebreaks": []},
    {"tiebreaks": ["head_to_head", "previous_rank", "sonneborn_berger"]},
]


def facts(snapshot):
    rounds = [
        (one.number, one.stage, one.published, one.tables, one.byes, one.ranking, one.rules, one.deciders)
        for one in (*snapshot.rounds, snapshot.draft)
        if one
    ]
    stages = [[getattr(stage, field.name) for field in fields(stage)] for stage in snapshot.stages]
    return snapshot.rules, snapshot.teams, stages, snapshot.rulings, rounds, snapshot.finished


def every_ranking(snapshot):
    views = [
        standings_of(snapshot),
        *(standings_of(snapshot, after) for after in range(len(snapshot.rounds) + 1)),
        *(standings_of(snapshot, stage=stage.number) for stage in snapshot.stages),
        *(standings_of(snapshot, group=group) for group in snapshot.stages[0].groups),
    ]
    return [(view.rows, view.prize_of, view.final) for view in views], unit_standings(snapshot)


def text_of(page):
    return gzip.decompress(page.gzipped).decode().splitlines()


def any_game(random, teams):
    if random.random() < 0.15:
        return {"absent": random.sample(teams, random.randint(1, 2))}
    return levels(dict(zip(random.sample(teams, 2), (random.randint(8, 14), 2), strict=True)))


def check_series(table, length, rules):
    """Count its games again, as the regulations word it."""
    games = [game for game in table.verdict.games if game.finished]
    wins = {team: sum(game.winner == team for game in games) for team in table.teams}
    by_wins = rules.match_by == "wins"
    assert table.finished == (len(games) == length or (by_wins and max(wins.values()) > length / 2))
    if table.finished and not any(all(game.sides[team].absent for game in games) for team in table.teams):
        sums = {team: sum(game.sides[team].figures["level_score"] for game in games) for team in table.teams}
        marks, sides = wins if by_wins else sums, table.verdict.sides
        ahead = max(marks, key=marks.get) if len(set(marks.values())) > 1 else None
        assert table.verdict.winner == (ahead or (None if rules.draws else table.verdict.sheet["decider"]))
        assert {team: side.figures["level_score"] for team, side in sides.items()} == sums
        assert [side.points for side in sides.values()] == [rules.points.of(side.outcome) for side in sides.values()]


class RandomEvent(RuleBasedStateMachine):
    @initialize(seed=st.integers())
    def create(self, seed):
        # One seed for the whole event, as what can be chosen at each step depends on its state.
        self.random = random = Random(seed)
        self.savepoint = transaction.savepoint()
        size = random.choice([2, 3, 5, 6, 7, 8, 9, 10])
        boards = random.choice([1, 1, 2])
        self.players = 2 if boards == 1 else 5
        self.event = Contest(
            new_organizer(),
            size,
            random.choice(["njfu", "huaian", "national"]),
            players=self.players,
            **({"boards": boards, "reserves": 1} if boards > 1 else {}),
            units=random.choices("甲乙丙", k=size),
            drawn=random.random() < 0.8,
            format=random.choice(FORMATS),
            rounds=random.randint(1, 6),
            **random.choice([{}, {}, {"best_of": 3}, {"best_of": 2}, {"best_of": 3, "match_by": "level_score"}]),
        )
        self.in_a_meet = random.random() < 0.4
        if self.in_a_meet:
            expect(self.event.call("POST", "divisions/", {"name": "女子组"}), 201)
        SelfReporting.objects.create(event=self.event.event, enabled=True)
        self.fresh = load(self.event.event)
        self.send("POST", "groups/", {"count": random.choice([1, 1, 2, 3])})

    def teardown(self):
        if hasattr(self, "savepoint"):
            transaction.savepoint_rollback(self.savepoint)
        cache._cached_event.cache_clear()

    def send(self, method, path, body=None):
        """Any request may be refused, but none may crash, and a refusal leaves no trace."""
        before, logged = facts(self.fresh), self.event.event.log.count()
        answer = self.event.call(method, path, {"reason": "裁判长决定", **body} if isinstance(body, dict) else body)
        assert answer.status_code < 500
        foreseen, self.fresh = self.fresh.once_published(), load(self.event.event)
        if foreseen and foreseen.event.ranks_stamp == self.fresh.event.ranks_stamp:
            assert facts(foreseen) == facts(self.fresh)
        if answer.status_code >= 400:
            assert (facts(self.fresh), self.fresh.event.log.count()) == (before, logged)
        return answer

    def any_team(self, random):
        return random.choice(list(self.fresh.teams))

    def judge_of(self, table):
        return Judge(self.fresh.game, self.fresh.round(table.round).rules)

    def any_result(self, random, table):
        """A whole one: of a series, games until it is over."""
        judge, games = self.judge_of(table), []
        if judge.best_of(table) == 1:
            return any_game(random, table.teams)
        if random.random() < 0.1:
            return {"absent": random.sample(table.teams, random.randint(1, 2))}
        while True:
            games.append(any_game(random, table.teams))
            try:
                if judge.with_entry(table, 0, {"games": games}).finished:
                    return {"games": games}
            except LevelSeries:
                return {"games": games, "decider": random.choice(table.teams)}

    def last_round(self):
        return len(self.fresh.rounds) + bool(self.fresh.draft)

    @rule()
    def do_something(self):
        """One rule and not many, as Hypothesis turns rules off at random and few events would then get far."""
        weights = {
            self.go_on: 4,
            self.take_next_step: 2,
            self.pair_with_tables_still_out: 1,
            self.publish: 1,
            self.pair_by_hand: 1,
            self.reseat: 2,
            self.line_up_substitute_or_decide: 3 * self.fresh.is_team_event,
            self.enter_correct_or_void: 3,
            self.report_from_a_table: 2,
            self.withdraw_disqualify_or_reinstate: 1,
            self.enter_late: 1,
            self.make_or_revoke_a_ruling: 2,
            self.take_back: 1,
            self.start_the_next_stage: 2,
            self.change_the_rules: 1,
            self.carry_the_archive_elsewhere: 2,
        }
        [action] = self.random.choices(list(weights), list(weights.values()))
        action(self.random)

    def go_on(self, random):
        for _step in range(random.randint(1, 5)):
            if next_step(self.fresh) not in (Step.FINISH, Step.DONE):
                self.take_next_step(random)

    def take_next_step(self, random):
        snapshot = self.fresh
        match next_step(snapshot):
            case Step.ENTER_TEAMS:
                expect(self.send("POST", "teams/", [generated_team(len(snapshot.teams) + 1, self.players)]), 201)
            case Step.DRAW:
                expect(self.send("POST", "draw/", {"seed": str(random.random())}), 200)
            case Step.PAIR:
                self.pair_once_grouped()
            case Step.PUBLISH if why_stale(snapshot, snapshot.draft):
                expect(self.send("DELETE", f"rounds/{self.last_round()}/"), 204)
            case Step.PUBLISH:
                expect(self.send("POST", f"rounds/{self.last_round()}/publish/"), 200)
            case Step.ENTER_RESULTS if level := snapshot.rounds[snapshot.complete_rounds].undecided:
                for match in level:
                    expect(self.decide(random, match), 200)
            case Step.ENTER_RESULTS:
                played = snapshot.rounds[snapshot.complete_rounds]
                results = [
                    {"table": table.number, "revision": table.revision, **self.any_result(random, table)}
                    for table in played.still_out
                ]
                expect(self.send("PUT", f"rounds/{played.number}/results/", results), 200)
            case Step.FINISH:
                expect(self.send("POST", "finish/"), 200)
                self.kept_standings_equal_those_worked_out_from_nothing()
                self.carry_the_archive_elsewhere(random)
                self.the_meet_counts_the_event_only_once_it_is_finished()
                expect(self.send("POST", "reopen/", {}), 200)

    def pair_once_grouped(self):
        """Pairing may be refused only for a late entry's group, which the organizer can then put right."""
        answer = self.send("POST", "rounds/", {})
        if answer.status_code != 201:
            assert "group" in answer.json()["detail"]
            played = {team for one in self.fresh.rounds for team in one.teams}
            group = self.fresh.teams[min(played)].group if played else ""
            expect(self.send("POST", "groups/", {"groups": {group: sorted(self.fresh.teams.keys() - played)}}), 200)
        else:
            assert why_stale(self.fresh, self.fresh.draft) is None

    def pair_with_tables_still_out(self, random):
        self.send("POST", "rounds/", {"outstanding": "draw"})
        self.publish(random)

    def publish(self, random):
        self.send("POST", f"rounds/{self.last_round()}/publish/")

    def pair_by_hand(self, random):
        teams = random.sample(self.fresh.active, len(self.fresh.active))
        tables = list(zip(teams[::2], teams[1::2], strict=False))
        self.send("POST", "rounds/", {"tables": tables, "byes": teams[2 * len(tables) :]})

    def reseat(self, random):
        if self.last_round():
            played = self.fresh.round(random.choice([1, self.last_round(), self.last_round()]), drafts=True)
            first, second = self.any_team(random), self.any_team(random)
            other = {first: second, second: first}
            tables = [[other.get(team, team) for team in table.teams] for table in played.matches]
            byes = [other.get(team, team) for team in played.byes]
            if byes and first not in played.teams:
                tables.append([byes.pop(), first])
            self.send("PUT", f"rounds/{played.number}/seating/", {"tables": tables, "byes": byes})

    def decide(self, random, match):
        path = f"rounds/{match.round}/matches/{match.ordinal}/decider/"
        return self.send("PUT", path, {"team": random.choice(match.teams)})

    def line_up_substitute_or_decide(self, random):
        team, seats = self.any_team(random), random.sample(range(1, 6), 4)
        self.send("PUT", f"rounds/{self.last_round()}/lineups/{team}/", {"boards": [seats[:2], seats[2:]]})
        if random.random() < 0.4:
            player = {"name": random.choice(["替补子", "替补丑"])}
            self.send("POST", f"teams/{team}/substitutions/", {"position": seats[0], "player": player})
        if matches := [match for played in self.fresh.rounds for match in played.team_matches]:
            self.decide(random, random.choice(matches))

    def enter_correct_or_void(self, random):
        if tables := [table for played in self.fresh.rounds for table in played.tables]:
            table = random.choice(random.choice([tables, tables[-3:]]))
            level = levels(dict.fromkeys(table.teams, 9))
            unfinished = {"hands": [{"winner": table.teams[0], "partner": 2}], "finished": False}
            decided = {**level, "decider": table.teams[1]}
            results = [any_game(random, table.teams), level, decided, unfinished]
            if self.judge_of(table).best_of(table) > 1:
                played = [game.sheet for game in table.verdict.games] if table.verdict else []
                results = [{"games": [*played[: random.randint(0, 3)], game]} for game in results]
                results += [self.any_result(random, table), {"games": played, "offender": table.teams[0]}]
            result = random.choice([*results, {"void": True}])
            revision = table.revision + (random.random() < 0.1)
            self.send("PUT", f"rounds/{table.round}/tables/{table.number}/result/", {**result, "revision": revision})

    def report_from_a_table(self, random):
        if tables := [table for played in self.fresh.rounds[-2:] for table in played.tables]:
            table = random.choice([table for table in tables if not table.finished] or tables)
            seen = {name: getattr(table, name) for name in ("id", "round", "number", "teams", "revision")}
            sheets = [self.any_result(random, table)] * 3 + [self.any_result(random, table), None]
            for team in random.sample(table.teams, random.randint(1, 2)):
                entry = {"key": f"{random.getrandbits(64):016x}", "table": seen, "sheet": random.choice(sheets)}
                answer = self.event.stranger.post(self.card_of(team), entry)
                assert answer.status_code in (200, 400)
            self.fresh = load(self.event.event)

    def card_of(self, team):
        return reverse("phones:team", args=[self.fresh.event.teams.get(number=team).token])

    def withdraw_disqualify_or_reinstate(self, random):
        status = random.choice(["withdrawn", "disqualified", "active", "active"])
        self.send("PATCH", f"teams/{self.any_team(random)}/", {"status": status})

    def enter_late(self, random):
        group = random.choice([self.fresh.teams[1].group] * 3 + ["", "Z"])
        self.send("POST", "teams/", [generated_team(len(self.fresh.teams) + 1, self.players, group=group)])

    def make_or_revoke_a_ruling(self, random):
        team, other = self.any_team(random), self.any_team(random)
        requests = [
            ("POST", "penalties/", {"team": team, "points": random.choice([-3, -0.5, 1]), "level_score": -2}),
            ("POST", "rulings/", {"kind": "order", "teams": [team, other]}),
            ("POST", "rulings/", {"kind": random.choice(["no_prize", "no_place", "warning"]), "teams": [team]}),
            ("PATCH", f"teams/{team}/", {"fixed_table": random.randint(1, 4)}),
            *(("DELETE", f"rulings/{ruling.id}/") for ruling in self.fresh.rulings[:1]),
        ]
        self.send(*random.choice(requests))

    def take_back(self, random):
        last_round = f"rounds/{self.last_round()}/?discard_results=true&reason=x"
        self.send("DELETE", random.choice([last_round, f"stages/{len(self.fresh.stages)}/"]))

    def start_the_next_stage(self, random):
        while next_step(self.fresh) in (Step.PUBLISH, Step.ENTER_RESULTS):
            self.take_next_step(random)
        body = {"format": random.choice(FORMATS), "teams": random.randint(2, 6), "rounds": random.randint(1, 3)}
        body |= random.choice([{}, {}, {"rules": {"best_of": 3}}, {"rules": {"final_best_of": 3}}])
        self.send("POST", "stages/", {**body, "carry_points": random.random() < 0.5})

    def change_the_rules(self, random):
        self.send("PATCH", "", {"rules": random.choice(RULE_CHANGES)})

    def carry_the_archive_elsewhere(self, random):
        """Whatever exports, imports, as the same facts and the same standings."""
        archive = self.event.get("archive/")
        with undone():
            Meet.objects.all().delete()  # As on another computer.
            expect(self.event.api.post("/api/v1/archives/?slug=copy", archive), 201)
            again, standings = (self.event.api.get(f"/api/v1/events/copy/{path}/") for path in ("archive", "standings"))
        assert {**again.json(), "log": again.json()["log"][:-1]} == archive
        assert standings.json()["rows"] == self.event.rows()

    @invariant()
    def nobody_sits_twice_in_a_round(self):
        seats = Seat.objects.filter(round__event=self.fresh.event).values_list("round", "team", "board")
        assert set(Counter(seats).values()) <= {1}
        seated = Appearance.objects.filter(seat__round__event=self.fresh.event).values_list("seat__round", "player")
        assert set(Counter(seated).values()) <= {1}
        boards = self.fresh.rules.tables_per_match
        assert all(len(played.tables) == boards * len(played.table_of) // 2 for played in self.fresh.rounds)
        assert all(len(set(table.teams)) == 2 for played in self.fresh.rounds for table in played.tables)

    @invariant()
    def a_series_goes_to_the_side_that_is_ahead_once_it_is_over(self):
        for played in self.fresh.rounds:
            for table in played.tables:
                if table.verdict and table.verdict.games and "offender" not in table.verdict.sheet:
                    check_series(table, self.judge_of(table).best_of(table), played.rules)

    @invariant()
    def the_meet_counts_the_event_only_once_it_is_finished(self):
        if self.in_a_meet:
            rows = self.event.stranger.get(f"/api/v1/meets/{self.fresh.event.meet_id}/standings/").json()["rows"]
            points = {row["name"]: row["points"] for row in rows}
            assert bool(points) == self.fresh.finished
            if points:  # Substitutes' names recur, and no others do.
                teams = (self.fresh.teams[row["team"]] for row in self.event.rows())
                earned = [points[next(name for name in team.players if "替补" not in name)] for team in teams]
                assert (earned, sum(earned) < 37.1) == (sorted(earned, reverse=True), True)

    @invariant()
    def kept_standings_equal_those_worked_out_from_nothing(self):
        kept = self.event.snapshot
        assert (facts(kept), every_ranking(kept)) == (facts(self.fresh), every_ranking(self.fresh))

    @invariant()
    def kept_pages_and_cards_equal_those_built_from_nothing(self):
        """Those built ahead for a draft too, which must be given out only once it is published."""
        for team in list(self.fresh.teams)[:1]:
            for path in (reverse("public:team", args=[self.fresh.event.slug, team]), self.card_of(team)):
                address = kept_pages.address_of("en", path, "")
                if kept := kept_pages.kept_page(address, Moment()):
                    kept_pages.build_ahead(path, self.fresh)
                    assert text_of(kept) == text_of(kept_pages.pages_ahead.get(address))
                else:
                    expect(self.event.stranger.get(path), 200)
                    assert kept_pages.pages.get(address)
                if ahead := self.event.snapshot.once_published():
                    kept_pages.build_ahead(path, ahead)

    @invariant()
    def every_team_is_ranked_once_and_the_disqualified_come_last(self):
        rows = self.event.rows()
        assert sorted(row["team"] for row in rows) == list(self.fresh.teams)
        for column in (
            [row["rank"] for row in rows],
            [self.fresh.teams[r["team"]].status == "disqualified" for r in rows],
        ):
            assert column == sorted(column)


def test_whatever_an_organizer_does_the_event_stays_sound_and_can_go_on(db):
    plan = settings(
        max_examples=int(os.environ.get("TOUYOU_RANDOM_EVENTS", "10")),
        stateful_step_count=30,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(RandomEvent, settings=plan)
