"""A worksheet as it is read, and the room left for it. Rows count from 1 and columns from 0."""

from collections.abc import Iterable
from dataclasses import dataclass, field

Runs = list[tuple[str, bool]]  # The pieces of a cell's text, each with whether it is struck out.


class Refused(Exception):
    """Its arguments are the cause, and the figures that go with it."""


@dataclass
class Room:
    """What is left of the limits, which hold for all documents together."""

    max_rows: int
    max_columns: int
    characters: int
    rows_taken: int = 0

    def check(self, rows: int, columns: int) -> None:
        if rows > self.max_rows or columns > self.max_columns:
            raise Refused("extent", rows, columns)
        if self.rows_taken + rows > self.max_rows:
            raise Refused("rows")

    def take(self, rows: list[list[str]]) -> None:
        self.rows_taken += len(rows)
        self.characters -= sum(len(cell) + 1 for row in rows for cell in row)  # One shared string can fill every cell.
        if self.characters < 0:
            raise Refused("text")


@dataclass
class Sheet:
    name: str = ""
    hidden: bool = False
    rows: list[list[str]] = field(default_factory=list)
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)
    struck: list[tuple[int, int]] = field(default_factory=list)
    covered_until: dict[int, int] = field(default_factory=dict)
    """For each column, the last row that a cell from above reaches into."""

    def strike(self, row: int, column: int, runs: Runs | None = None) -> None:
        """Mark a cell as struck out. Where only part of it is, that part is taken away."""
        if row <= len(self.rows) and column < len(self.rows[row - 1]):
            if kept := "".join(" " if struck else text for text, struck in runs or ()).strip():
                self.rows[row - 1][column] = kept
            else:
                self.struck.append((row, column))

    def add_row(self, cells: Iterable[tuple[Runs, int, int]], room: Room) -> None:
        """Add a row of a table in a document. Each cell comes with how many rows and columns it spans."""
        texts: list[str] = []
        self.rows.append(texts)
        row = len(self.rows)
        for runs, height, width in cells:
            while self.covered_until.get(len(texts), 0) >= row:
                texts.append("")
            column = len(texts)
            room.check(row, column + width)
            texts += ["".join(text for text, _struck in runs).strip(), *[""] * (width - 1)]
            if height > 1 or width > 1:
                self.merges.append((row, column, row + height - 1, column + width - 1))
                self.covered_until |= dict.fromkeys(range(column, column + width), row + height - 1)
            if any(struck and text.strip() for text, struck in runs):
                self.strike(row, column, runs)
