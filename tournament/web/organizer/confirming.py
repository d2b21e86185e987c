"""The graver a change, the more it takes to confirm it: a second click, a tick, a number typed out."""

import hashlib
import unicodedata
from dataclasses import dataclass

from django.http import QueryDict

from tournament.queries.consequences import Consequences, Gravity, of_result
from tournament.queries.differences import Move, PrizeChange
from tournament.queries.facts import TableInfo, TeamInfo
from tournament.queries.snapshot import Snapshot

MOST_TEAMS_SHOWN = 12


@dataclass(frozen=True)
class Confirmation:
    """For `organizer/consequences.html`."""

    snapshot: Snapshot
    consequences: Consequences
    change: object
    """Whatever tells this change from another, so that an edited form is previewed afresh."""
    number: int
    """Of the table or team concerned. It has to be typed to confirm a grave change."""
    of_table: bool = False

    @classmethod
    def of_result(cls, snapshot: Snapshot, proposed: TableInfo, known: Consequences | None = None) -> "Confirmation":
        sheet = proposed.verdict and proposed.verdict.sheet
        return cls(snapshot, known or of_result(snapshot, proposed), sheet, proposed.number, of_table=True)

    @property
    def level(self) -> str:
        return self.consequences.gravity.name.lower()

    @property
    def token(self) -> str:
        return hashlib.sha256(ascii((self.change, self.level)).encode()).hexdigest()[:16]

    @property
    def moves(self) -> list[tuple[TeamInfo, Move]]:
        return [(self.snapshot.teams[move.team], move) for move in self.consequences.moves[:MOST_TEAMS_SHOWN]]

    @property
    def more_moves(self) -> int:
        return max(len(self.consequences.moves) - MOST_TEAMS_SHOWN, 0)

    @property
    def prizes(self) -> list[tuple[TeamInfo, PrizeChange]]:
        return [(self.snapshot.teams[one.team], one) for one in self.consequences.prizes[:MOST_TEAMS_SHOWN]]

    @property
    def more_prizes(self) -> int:
        return max(len(self.consequences.prizes) - MOST_TEAMS_SHOWN, 0)

    def acknowledged(self, data: QueryDict) -> bool:
        """For a form that is only ever shown with the consequences beside it."""
        if self.consequences.gravity is Gravity.GRAVE:
            return unicodedata.normalize("NFKC", data.get("typed_out", "")).strip() == str(self.number)
        return self.consequences.gravity < Gravity.SERIOUS or "understood" in data

    def given(self, data: QueryDict) -> bool:
        seen = self.consequences.gravity is Gravity.HARMLESS or data.get("previewed") == self.token
        return seen and self.acknowledged(data)
