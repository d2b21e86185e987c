"""What a printable worksheet holds, with nothing about how it is written."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import TypeAlias

Value: TypeAlias = str | int | float | None

NOTHING = "—"


class Look(Flag):
    """How a cell of a drawing looks: the edges that are ruled, and its type."""

    PLAIN = 0
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()
    BOTTOM = auto()
    STRONG = auto()
    BOXED = LEFT | RIGHT | TOP | BOTTOM


@dataclass(frozen=True)
class Column:
    heading: str
    values: Sequence[Value]
    group: str = ""
    """A heading shared with its neighbours, such as a round's."""
    prose: bool = False
    """Names and remarks are set left; everything else is centred."""
    strong: bool = False
    looks: Sequence[Look] = ()
    """One for each value, where the worksheet is a drawing and not a table. Then all its columns have them."""
    unshown: Collection[int] = ()
    """Rows, counted from 1, whose number would mislead a reader. They show a dash, and hold it for programs."""

    @property
    def hidden(self) -> bool:
        return 0 < len(self.unshown) == len(self.values)

    @property
    def bold(self) -> list[bool]:
        """For each value, whether it is set in bold."""
        return [Look.STRONG in look for look in self.looks] or [self.strong] * len(self.values)


@dataclass(frozen=True)
class Worksheet:
    tab: str
    title: str
    subtitle: str
    details: str
    columns: Sequence[Column]
    notes: Sequence[str] = ()
    signature: str = ""
    shaded: Collection[int] = ()
    """Rows, counted from 1. A line is drawn under the last of them."""
    key_columns: int = 1
    """This many columns say whose row it is, and are repeated where a worksheet is cut for being too wide."""
    joined: Collection[int] = ()
    """Rows, counted from 1, that stay on the page of the row above, as the sides of one table do."""
    in_section: Collection[int] = ()
    """The same for longer runs, such as a match of several tables, which are cut only if no page can hold them."""
    notes_on_groups: Sequence[str] = ()
    """Notes that go with the grouped columns, where those run on in another worksheet."""
