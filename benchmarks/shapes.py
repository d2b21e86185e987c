"""An event of each format and pairing style, with generated teams, played through the API inside this process."""

import json
import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.test import Client

from scoring.games import GAMES
from scoring.pairing.styles import Style

_HIGH_LEVELS, _LOW_LEVELS = ["10", *"JQKA"], [*"23456"]
"""So far apart that no table is drawn."""


@dataclass(frozen=True)
class Shape:
    name: str
    rules: Mapping[str, object]
    game: str = "guandan"
    group_size: int | None = None
    """A format whose own size is fixed, or grows faster than its field, gets more groups of this size."""
    rounds_played: int = 2
    next_stage: str | None = None
    """The format of a second stage for the better half, which is then the one measured."""

    @property
    def pairing_request(self) -> dict[str, str]:
        return {"seed": "2026"} if self.rules.get("pairing") in (Style.DRAW, Style.BAND_DRAW) else {}


SHAPES = (
    *(Shape(f"Swiss, {style}", {"pairing": style}) for style in Style),
    Shape("Swiss, units apart and sides shared", {"avoid_same_unit": True, "share_sides": True}),
    Shape("Swiss in groups", {}, group_size=20),
    Shape("Swiss at tables of three", {}, "doudizhu"),
    Shape("Swiss at tables of four, fold", {"pairing": "fold", "avoid_same_unit": True}, "dushi"),
    Shape("Team event", {"boards": 3}),
    Shape("Round robin", {"format": "round_robin"}, group_size=10),
    Shape("Round robin, second cycle", {"format": "round_robin", "cycles": 2}, group_size=4, rounds_played=4),
    Shape("Knock-out", {"format": "knockout", "places": 8}),
    Shape("Knock-out, drawn", {"format": "knockout", "pairing": "draw"}),
    Shape("Knock-out at tables of four", {"format": "knockout", "advance": 2}, "dushi"),
    Shape("Knock-out after groups", {"format": "round_robin"}, group_size=4, rounds_played=1, next_stage="knockout"),
    Shape("Double elimination", {"format": "double_elimination"}),
    Shape("Page play-off", {"format": "page"}, group_size=4, rounds_played=1),
)


@dataclass(frozen=True)
class Organizer:
    client: Client
    chance: random.Random = field(default_factory=lambda: random.Random(2026))

    def send(self, method: str, path: str, data: object = None) -> Any:
        """Return the response, and raise unless it is a success."""
        body = "" if data is None else json.dumps(data)
        response = self.client.generic(method, f"/api/v1/{path}", body, "application/json")
        if response.status_code >= 300:
            raise RuntimeError(f"{method} {path}: {response.status_code} {response.content[:500].decode()}")
        return response

    def set_up(self, shape: Shape, slug: str, teams: int) -> None:
        """Make an event of this shape, and play it until a round is due to be paired."""
        game, event = GAMES[shape.game], f"events/{slug}/"
        settings = {"slug": slug, "name": slug, "preset": game.presets[0].key, "rules": shape.rules}
        rules = game.read_rules(self.send("POST", "events/", settings).json()["rules"])
        entries = [
            {
                "unit": f"单位{number % (teams // 8)}",
                "group": str(number // shape.group_size + 1) if shape.group_size else "",
                "players": [{"name": f"选手{number}-{seat}"} for seat in range(game.entry_sizes(rules)[0])],
            }
            for number in range(teams)
        ]
        self.send("POST", f"{event}teams/", entries)
        self.send("POST", f"{event}draw/", {"seed": "2026"})
        for _round in range(shape.rounds_played):
            self._play_round(event, shape)
        if shape.next_stage:
            self.send("POST", f"{event}stages/", {"format": shape.next_stage, "teams": teams // 2})

    def _play_round(self, event: str, shape: Shape) -> None:
        draft = self.send("POST", f"{event}rounds/", shape.pairing_request).json()
        self.send("POST", f"{event}rounds/{draft['number']}/publish/", {})
        results = [{"table": one["number"], "revision": 0, **self._sheet(one["teams"])} for one in draft["tables"]]
        self.send("PUT", f"{event}rounds/{draft['number']}/results/", results)

    def _sheet(self, teams: list[int]) -> dict[str, Any]:
        self.chance.shuffle(teams)
        if len(teams) == 2:
            return {"levels": dict(zip(teams, map(self.chance.choice, (_HIGH_LEVELS, _LOW_LEVELS)), strict=True))}
        losses = [-self.chance.randint(1, 20) for _loser in teams[1:]]
        return {"scores": dict(zip(teams, (-sum(losses), *losses), strict=True))}
