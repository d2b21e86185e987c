"""An event to test with. The services set it up, and a test then uses the API and the pages as its organizer would."""

import itertools
import json

from django.test import Client
from rest_framework.renderers import JSONRenderer
from rest_framework.test import APIClient

from tournament.events.services.events import Details, create_event
from tournament.models import Event, User
from tournament.pairing.services.draw import enter_draw
from tournament.results.services.results import Submission, record_results
from tournament.rounds.api.rounds import round_json
from tournament.rounds.services.rounds import pair_round, publish_round
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.teams.services.entries import Person, TeamEntry
from tournament.teams.services.teams import enter_teams

_serial = itertools.count(1)


def new_organizer():
    return User.objects.create_user(f"organizer{next(_serial)}")


def levels(by_team):
    return {"levels": {str(team): str(level) for team, level in by_team.items()}}


def lower_number_wins(*teams):
    return levels({min(teams): "A", max(teams): 2})


def expect(response, status):
    assert response.status_code == status, response.content.decode(errors="replace")[:600]
    return response


def refusal(response, status):
    """The sentence that a refusal gives."""
    return expect(response, status).json()["detail"]


def seated(paired):
    return [table["teams"] for table in paired["tables"]]


def generated_team(number, players=2, **more):
    people = [{"name": f"选手{number:03}{'甲乙丙丁戊己庚'[p]}", "phone": f"1990{p}{number:06}"} for p in range(players)]
    return {"unit": f"单位{number}", "players": people, **more}


def _generated_entry(number, players, unit):
    team = generated_team(number, players)
    return TeamEntry(
        unit=team["unit"] if unit is None else unit, players=[Person(**person) for person in team["players"]]
    )


def _as_sent(value):
    """With lists for tuples and text for keys, as JSON has them."""
    return json.loads(JSONRenderer().render(value))


class Contest:
    def __init__(self, organizer, size=0, preset="njfu", *, players=2, units=None, drawn=True, **rules):
        self.organizer, self.actor = organizer, Actor.organizer(organizer)
        self.slug = f"event{next(_serial)}"
        self.api, self.stranger, self.browser = APIClient(), APIClient(), Client()
        self.api.force_authenticate(organizer)
        self.browser.force_login(organizer)
        event = create_event(organizer, self.slug, Details("教职工掼蛋比赛"), preset, _as_sent(rules))
        numbers = list(range(1, size + 1))
        if size:
            entries = [_generated_entry(number, players, units[number - 1] if units else None) for number in numbers]
            enter_teams(event, self.actor, entries)
        if size and drawn:
            enter_draw(event, self.actor, numbers, "")

    @property
    def event(self):
        return Event.objects.get(slug=self.slug)

    @property
    def snapshot(self):
        return snapshot_of(self.slug)

    def call(self, method, path, data=None, *, client=None, **options):
        send = getattr(client or self.api, method.lower())
        return send(f"/api/v1/events/{self.slug}/{path}", data, **options)

    def get(self, path, **options):
        return expect(self.call("GET", path, **options), 200).json()

    def visit(self, path=""):
        """An organizer's page."""
        return self.browser.get(f"/o/{self.slug}/{path}", follow=True)

    def submit(self, path, data=None, **options):
        """Send a form from the console."""
        console = f"/o/{self.slug}/"
        return self.browser.post(console + path, data or {}, follow=True, HTTP_REFERER=console, **options)

    def public(self, path="", **options):
        return Client().get(f"/e/{self.slug}/{path}", **options)

    def draft(self, **body):
        return expect(self.call("POST", "rounds/", body), 201).json()

    def pair(self, **body):
        """Pair and publish the next round, and return it as the API would. `body` is that of `POST rounds/`."""
        event = self.event
        self.round = self.draft(**body)["number"] if body else pair_round(event, self.actor, "")
        publish_round(event, self.actor, self.round, "")
        snapshot = self.snapshot
        return _as_sent(round_json(snapshot, snapshot.round(self.round)))

    def put(self, table, result, *, round=None, query="", **options):
        path = f"rounds/{round or self.round}/tables/{table}/result/{query}"
        return self.call("PUT", path, {"revision": 0, **result}, **options)

    def finish(self, paired, decide=lower_number_wins):
        """Enter a result for every table that has none."""
        still_out = [table for table in paired["tables"] if not table["result"]]
        results = [Submission(table["number"], 0, _as_sent(decide(*table["teams"]))) for table in still_out]
        record_results(self.event, self.actor, paired["number"], results)

    def play_out(self, decide=lower_number_wins):
        """Play the rest of the stage, and return its rounds as they were paired."""
        rounds = []
        while len(self.snapshot.rounds) < self.snapshot.planned_rounds:
            rounds.append(self.pair())
            self.finish(rounds[-1], decide)
        return rounds

    def play(self, *tables, byes=()):
        """Play a round: as paired with the lower number winning, or by hand with each table as {team: level}."""
        if not tables:
            return self.finish(self.pair())
        paired = self.pair(tables=[list(table) for table in tables], byes=list(byes))
        return self.finish(paired, lambda team, *_: levels(next(table for table in tables if team in table)))

    def rows(self, query=""):
        return self.get("standings/" + query)["rows"]

    def order(self, query=""):
        return [row["team"] for row in self.rows(query)]

    def column(self, key, query=""):
        return {row["team"]: row["points"] if key == "points" else row["tiebreaks"][key] for row in self.rows(query)}

    def actions(self):
        return [entry["action"] for entry in self.get("log/")]
