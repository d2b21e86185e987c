"""Every route that the product has, and an event that gives each of them something to show."""

import re
from contextlib import contextmanager
from dataclasses import dataclass

from django.apps import apps
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver

from tests.support.contest import Contest, expect, generated_team, levels, new_organizer
from tests.support.signing_up import opened, signed_up
from tournament.exports import services as jobs
from tournament.meets.services.meets import create_meet
from tournament.models import PrintedAddress, Report

REASON = "CONFIDENTIAL"
_BLANK = re.compile(r"<\w+:(\w+)>")


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    view: object

    @property
    def blanks(self):
        return _BLANK.findall(self.pattern)

    def address(self, values):
        return _BLANK.sub(lambda blank: str(values[blank[1]]), self.pattern)


def all_routes(patterns=None, namespace="", prefix="/"):
    for one in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(one, URLResolver):
            inner = f"{one.namespace}:" if one.namespace else namespace
            yield from all_routes(one.url_patterns, inner, prefix + str(one.pattern))
        else:
            yield Route(f"{namespace}{one.name}", prefix + str(one.pattern), one.callback)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def noting_writes():
    """Gives the list of statements that write. Where it stays empty, nothing stored need be compared."""
    writes = []

    def note(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield writes


def everything_stored(but=None):
    """Except the note of which address has been printed in QR codes, which opening a print-out makes."""
    models = set(apps.get_app_config("tournament").get_models(include_auto_created=True)) - {PrintedAddress, but}
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


class BusyEvent(Contest):
    """Twelve teams and one waiting, one of everything. If `playing`, round 1 has its first table or match still out."""

    def __init__(self, preset="njfu", players=2, playing=True, **rules):
        super().__init__(new_organizer(), 0, preset, max_teams=12, rounds=2, **rules)
        self.make("teams/", [generated_team(number, players) for number in range(1, 12)])
        _entered, self.waiting = (signed_up(opened(self), number, players=players) for number in (12, 13))
        self.card = self.make("referees/", {"name": "Zone 1", "tables": [1, 1]})
        self.team_token = self.event.teams.get(number=1).token
        self.invitation = self.make("invitations/", {"invitee": REASON})
        self.event.organizers.add(colleague := new_organizer())
        self.ids = dict.fromkeys(["ruling_id", "job_id", "report_id"], 0) | {
            "referee_id": self.card["id"],
            "invitation_id": self.invitation["id"],
            "user_id": colleague.pk,
            "address": "deleted",
            "announcement_id": self.make("announcements/", {"text": "Lunch is at noon", "reason": REASON})["id"],
        }
        self.meet = f"meet-{self.slug}"
        create_meet(self.organizer, self.meet, "Spring Games", [self.slug])
        if playing:
            self._play()

    def _play(self):
        self.make("draw/", {"order": list(range(1, 13)), "reason": REASON})
        expect(self.call("PUT", "self-reporting/", {"enabled": True}), 200)
        self.first, *others = self.pair(reason=REASON)["tables"]
        for table in (table for table in others if table["teams"] != self.first["teams"]):
            expect(self.put(table["number"], {**self.sheet(table["teams"]), "reason": REASON}), 200)
        self.ids["ruling_id"] = self.make("penalties/", {"team": 2, "points": -1, "reason": REASON})["id"]
        last = self.snapshot.round(1).tables[-1]
        other_card = self.make("referees/", {"name": "Zone 2"})["token"]
        expect(self.stranger.post(f"/k/r/{other_card}/entries/", self.entry(last, last.teams[::-1])), 200)
        self.ids["report_id"] = Report.objects.get(event=self.event).pk
        self.ids["job_id"] = self.make("exports/")["id"]
        jobs.run(self.ids["job_id"])

    def make(self, path, data=None):
        response = self.call("POST", path, data or {})
        assert response.status_code < 300, response.content.decode()
        return response.json()

    def sheet(self, teams):
        """A paper slip on which the first of these teams wins."""
        if self.snapshot.game.slip.key == "levels":
            slip, games = levels({teams[0]: "A", teams[1]: 2}), self.snapshot.rules.best_of
            return {"games": [slip] * (games // 2 + 1)} if games > 1 else slip
        return {"scores": {str(team): -1 for team in teams} | {str(teams[0]): len(teams) - 1}}

    def entry(self, table, teams):
        seen = {"id": table.id, "round": 1, "number": table.number, "teams": list(table.teams), "revision": 0}
        return {"key": f"entry{self.event.pk}x{table.id}", "table": seen, "sheet": self.sheet(teams), "reason": REASON}

    def link_token(self, route):
        tokens = {"/k/r/": self.card["token"], "/k/t/": self.team_token, "/k/account/": self.invitation["token"]}
        return next((tokens[start] for start in tokens if route.pattern.startswith(start)), self.waiting["token"])

    def values(self, route):
        """What fills the route's blanks so that it names something real."""
        number = self.ids["ruling_id"] if route.name in ("api:ruling", "api:penalty") else 1
        number = 2 if route.name == "organizer:planned-stage" else number
        words = {"game": "guandan", "topic": "play", "question": "play", "name": "no-such-backup"}
        own = {"slug": self.slug, "token": self.link_token(route), "number": number, "table": 1, "team": 1, "match": 1}
        return self.ids | words | own | {"meet": self.meet}

    def secrets(self):
        event = self.event
        holders = (event.teams, event.referees, event.sign_ups)
        tokens = {token for holder in holders for token in holder.values_list("token", flat=True)}
        phones = {player["phone"] for number in range(1, 14) for player in generated_team(number)["players"]}
        return {REASON, self.invitation["token"], *tokens, *phones}
