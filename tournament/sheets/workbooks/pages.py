"""What a printable sheet holds, with nothing about how it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

Value: TypeAlias = str | int | float | None


@dataclass(frozen=True)
class Column:
    heading: str
    values: Sequence[Value]
    group: str = ""
    """A heading shared with its neighbours, such as a round's."""
    prose: bool = False
    """Names and remarks are set left; everything else is centred."""
    strong: bool = False


@dataclass(frozen=True)
class Page:
    tab: str
    title: str
    subtitle: str
    details: str
    columns: Sequence[Column]
    notes: Sequence[str] = ()
    signature: str = ""
    highlighted: int = 0
    """This many rows are shaded from the top, and a line is drawn under them."""
    key_columns: int = 1
    """This many columns say whose row it is, and stay in view on a sheet too wide for one page."""
