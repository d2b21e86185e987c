"""A game together with a stage's rules: all that it takes to say what a sheet earned."""

from dataclasses import dataclass
from typing import Any

from scoring.formats import FORMATS
from scoring.games import GAMES, Game
from scoring.rules import Rules
from scoring.verdicts import Earned, Sheet
from tournament.models import Event, Stage
from tournament.state.records import TableInfo


@dataclass(frozen=True)
class Judge:
    """An event's game, with the rules of one of its stages."""

    game: Game[Any]
    rules: Rules

    @classmethod
    def of(cls, event: Event, stage: Stage) -> "Judge":
        game = GAMES[event.game]
        return cls(game, game.read_stage_rules(event.rules, stage.rules))

    @property
    def bye(self) -> Earned:
        return Earned() if FORMATS[self.rules.format].scheduled else self.game.bye(self.rules)

    def with_result(self, table: TableInfo, revision: int, sheet: Sheet | None) -> TableInfo:
        verdict = None if sheet is None else self.game.judge(sheet, table.teams, self.rules)
        return TableInfo(table.id, table.round, table.number, table.teams, revision, verdict, table.north_south)
