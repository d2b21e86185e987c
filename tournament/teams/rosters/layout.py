"""How a roster is to be read: the preview shows it, and the organizer may correct it."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    IGNORE = "ignore"
    PLAYER = "player"
    PHONE = "phone"
    UNIT = "unit"
    TEAM_NAME = "team_name"
    TEAM_NUMBER = "team_number"  # Only tells which rows belong together: the event gives out its own numbers.
    GROUP = "group"


@dataclass(frozen=True)
class Layout:
    sheet: int  # Counted from 0, among the visible sheets that hold anything.
    header_row: int  # The last row above the teams; 0 if they start at the top.
    roles: tuple[Role, ...]
    fill_units: bool  # Whether an empty unit cell means "as above".

    def columns(self, role: Role) -> list[int]:
        return [column for column, given in enumerate(self.roles) if given is role]


@dataclass(frozen=True)
class LayoutCorrection:
    """The parts of a layout that the organizer has chosen. The rest is detected."""

    sheet: int | None = None
    header_row: int | None = None
    roles: tuple[Role, ...] | None = None
    fill_units: bool | None = None
