"""The graver a change, the more it takes to confirm it: a second click, a tick, a number typed out."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from tournament.core.fingerprints import fingerprint
from tournament.previews.queries.consequences import Consequences, Gravity, of_result
from tournament.previews.queries.differences import Move, PrizeChange
from tournament.state.records import TableInfo, TeamInfo
from tournament.state.snapshot import Snapshot

TEAMS_IN_VIEW = 3
MOST_TEAMS_LISTED = 64


@dataclass(frozen=True)
class Affected:
    team: TeamInfo
    move: Move | None
    prize: PrizeChange | None

    @property
    def weight(self) -> tuple[bool, bool, bool, int]:
        """First place matters most, then winning or losing a prize, then changing one, then the places moved."""
        prizes = (self.prize.before, self.prize.after) if self.prize else ()
        first_place = any(prize and prize.place == 1 for prize in prizes)
        return first_place, None in prizes, bool(prizes), abs(self.move.after - self.move.before) if self.move else 0


@dataclass(frozen=True)
class Confirmation:
    """A change's consequences, as `previews/consequences.html` shows them to be confirmed."""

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
        return fingerprint((self.change, self.level))

    @cached_property
    def affected(self) -> list[Affected]:
        """The most affected first."""
        moves = {move.team: move for move in self.consequences.moves}
        prizes = {change.team: change for change in self.consequences.prizes}
        found = [Affected(self.snapshot.teams[team], moves.get(team), prizes.get(team)) for team in moves | prizes]
        return sorted(found, key=lambda one: one.weight, reverse=True)

    @property
    def in_view(self) -> list[Affected]:
        return self.affected[:TEAMS_IN_VIEW]

    @property
    def folded(self) -> list[Affected]:
        return self.affected[TEAMS_IN_VIEW:MOST_TEAMS_LISTED]

    @property
    def others(self) -> int:
        return max(len(self.affected) - TEAMS_IN_VIEW, 0)

    def acknowledged(self, data: QueryDict) -> bool:
        """Say whether the form has the tick or typed number that is due. It must have shown the consequences."""
        if self.consequences.gravity is Gravity.GRAVE:
            return unicodedata.normalize("NFKC", data.get("typed_out", "")).strip() == str(self.number)
        return self.consequences.gravity < Gravity.SERIOUS or "understood" in data

    def given(self, data: QueryDict) -> bool:
        seen = self.consequences.gravity is Gravity.HARMLESS or data.get("previewed") == self.token
        return seen and self.acknowledged(data)
