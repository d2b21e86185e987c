"""What a roster turns out to hold, and the words for how its parts were read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.names import Person


@dataclass(frozen=True)
class Size:
    """How many people make an entry."""

    players: int
    side: int
    """How many of them sit at one table."""
    reserves: int = 0

    @property
    def most(self) -> int:
        return self.players + self.reserves

    @property
    def boards(self) -> int:
        return self.players // self.side

    @property
    def is_team_event(self) -> bool:
        return self.side < self.players


class Role(StrEnum):
    """What a column holds."""

    PLAYER = "player"
    FAMILY_NAME = "family_name"  # Joined to the nearest column of players.
    PHONE = "phone"
    UNIT = "unit"
    TEAM_NAME = "team_name"
    TEAM_NUMBER = "team_number"
    SERIAL = "serial"  # May tell which rows belong together, but is not kept.
    GROUP = "group"
    LEADER = "leader"
    LEADER_PHONE = "leader_phone"
    IGNORE = "ignore"


TEAM_EVENT_ROLES = (Role.LEADER, Role.LEADER_PHONE)


class Kind(StrEnum):
    """What a row or a sheet is. All but the first three are reasons to set it aside."""

    ENTRY = "entry"
    UNIT = "unit"
    GROUP = "group"
    TITLE = "title"
    HEADING = "heading"
    NOTE = "note"
    UNFILLED = "unfilled"
    SAMPLE = "sample"
    HIDDEN = "hidden"
    STRUCK = "struck"
    WITHDRAWN = "withdrawn"
    OFFICIAL = "official"
    RESERVE = "reserve"
    UNPARTNERED = "unpartnered"
    CHATTER = "chatter"
    LEFT_OUT = "left_out"


ROLE_NAMES = {
    Role.PLAYER: Message(_("Players' names")),
    Role.FAMILY_NAME: Message(_("Family name")),
    Role.PHONE: Message(_("Phone")),
    Role.UNIT: Message(_("Unit")),
    Role.TEAM_NAME: Message(_("Team name", pgettext("singles", "Alias"))),
    Role.TEAM_NUMBER: Message(_("Team number", pgettext("singles", "Player number"))),
    Role.SERIAL: Message(_("Serial number")),
    Role.GROUP: Message(_("Group")),
    Role.LEADER: Message(_("Leader")),
    Role.LEADER_PHONE: Message(_("Leader's phone")),
    Role.IGNORE: Message(_("Leave out")),
}
KIND_NAMES = {
    Kind.ENTRY: Message(_("Taking part")),
    Kind.UNIT: Message(_("Names the unit")),
    Kind.GROUP: Message(_("Names the group")),
    Kind.TITLE: Message(_("Title line")),
    Kind.HEADING: Message(_("Headings")),
    Kind.NOTE: Message(_("Remarks")),
    Kind.UNFILLED: Message(_("No names")),
    Kind.SAMPLE: Message(_("A sample")),
    Kind.HIDDEN: Message(_("Hidden")),
    Kind.STRUCK: Message(_("Struck out")),
    Kind.WITHDRAWN: Message(_("Not coming")),
    Kind.OFFICIAL: Message(_("Leader or official")),
    Kind.RESERVE: Message(_("Reserve or waiting")),
    Kind.UNPARTNERED: Message(_("Seeks a partner")),
    Kind.CHATTER: Message(_("Chatter")),
    Kind.LEFT_OUT: Message(_("Leave out")),
}


class Severity(StrEnum):
    ERROR = "error"
    QUESTION = "question"
    WARNING = "warning"


@dataclass(frozen=True)
class Problem:
    sheet: int
    rows: tuple[int, ...]
    level: Severity
    message: Message
    key: str = ""
    """What a question is answered under."""
    options: Mapping[str, Message] = field(default_factory=dict)
    """A question's answers, the likeliest first."""
    answer: str = ""

    @property
    def row(self) -> int:
        return self.rows[0]


@dataclass(frozen=True)
class ListedTeam:
    """A team as the roster lists it, or one row's part of a team."""

    sheet: int
    row: int
    players: tuple[Person, ...]
    unit: str = ""
    name: str = ""
    group: str = ""
    number: str = ""
    serial: str = ""
    seat: int | None = None
    """The 2 of 队员2, written beside a player who has a row to themselves."""
    units: tuple[str, ...] = ()
    """All that are written in the team's own rows. `unit` is settled from these, the rows above and the sheet."""
    unit_above: str = ""
    """The last one in the column, if the team's own cell is empty."""
    leader: Person | None = None


@dataclass(frozen=True)
class Columns:
    """How one table's columns were read."""

    rows: range
    header_row: int
    roles: tuple[Role, ...]
    keys: tuple[str, ...]


@dataclass(frozen=True)
class SheetReading:
    """How a sheet was read. A cell of an entry has its column's role, and any other cell its row's kind."""

    grid: Grid
    kind: Kind
    tables: tuple[Columns, ...] = ()
    rows: Mapping[int, Kind] = field(default_factory=dict)
    teams: tuple[ListedTeam, ...] = ()
    fills_units: bool = False

    @property
    def unit(self) -> str:
        """The unit whose form this is, if all its teams are of one."""
        units = {team.unit for team in self.teams}
        return units.pop() if len(units) == 1 else ""


@dataclass(frozen=True)
class Roster:
    sheets: tuple[SheetReading, ...]

    @property
    def teams(self) -> list[ListedTeam]:
        return [team for sheet in self.sheets for team in sheet.teams]

    def forms(self) -> dict[str, list[int]]:
        """Return the sheets that each hold one unit's teams, by that unit."""
        forms: dict[str, list[int]] = {}
        for index, sheet in enumerate(self.sheets):
            if unit := sheet.unit:
                forms.setdefault(unit, []).append(index)
        return forms
