"""A Swiss event of generated teams, played through the API with seeded random results."""

import random
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from benchmarks.serving import Site

Table: TypeAlias = dict[str, Any]
"""As the API gives it."""

LARGE = 4096
ROUNDS = 9
_LEVELS = [*"23456789", "10", *"JQKA"]


@dataclass
class Event:
    site: Site
    slug: str
    chance: random.Random = field(default_factory=lambda: random.Random(2026))

    def path(self, rest: str) -> str:
        return f"/api/v1/events/{self.slug}/{rest}"

    def call(self, method: str, rest: str, data: object = None) -> Any:
        return self.site.call(method, self.path(rest), data)

    def pair(self) -> None:
        self.site.send("POST", self.path("rounds/"), {})

    def publish(self, number: int) -> list[Table]:
        return list(self.call("POST", f"rounds/{number}/publish/", {})["tables"])

    def sheet(self, table: Table) -> dict[str, Any]:
        return {"levels": {str(team): self.chance.choice(_LEVELS) for team in table["teams"]}}

    def cards(self, count: int) -> list[str]:
        """Let the tables report, and return the addresses that so many teams' cards poll."""
        self.call("PUT", "self-reporting/", {"enabled": True})
        tokens = self.site.shell(
            f"print(*Team.objects.filter(event__slug={self.slug!r}).values_list('token', flat=True))"
        )
        return [f"/k/t/{token}/entries/" for token in tokens.split()[:count]]

    def play(self, number: int) -> None:
        self.pair()
        results = [{"table": table["number"], "revision": 0, **self.sheet(table)} for table in self.publish(number)]
        self.site.send("PUT", self.path(f"rounds/{number}/results/"), results)


def before_the_last_round(site: Site, teams: int) -> Event:
    """Eight rounds of nine are complete."""
    event = Event(site, f"open-{teams}")
    settings = {"slug": event.slug, "name": "掼蛋公开赛", "preset": "njfu", "rules": {"rounds": ROUNDS}}
    site.call("POST", "/api/v1/events/", settings)
    entries = [
        {"unit": f"单位{number // 8}", "players": [{"name": f"选手{number}{seat}"} for seat in "甲乙"]}
        for number in range(teams)
    ]
    event.call("POST", "teams/", entries)
    event.call("POST", "draw/", {"seed": "2026"})
    for number in range(1, ROUNDS):
        event.play(number)
    return event
