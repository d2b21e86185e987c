"""A stage's brackets cut into parts of a few rounds, each of which fits a phone, a slide or a sheet of paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from scoring.formats.bracket import Bracket, Match, Position
from scoring.formats.sides import Side, match_numbers, sides_of
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.verdicts import Earned
from tournament.standings.queries.bracket_layout import Piece, Spot, pieces_of
from tournament.standings.queries.next_stage import planned_stage
from tournament.state.records import RoundInfo, StageInfo, TeamInfo
from tournament.state.snapshot import Snapshot

_BYE = Message(_("Bye"))


@dataclass(frozen=True, slots=True)
class Slot:
    team: TeamInfo | None
    name: Message | None = None
    """With no team: who will fill it, or that it is a bye."""
    won: bool = False
    lost: bool = False
    earned: Earned | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """From a box to the one that its winner goes to."""

    skips: int
    """How many columns it crosses."""
    drop: int
    """How many half rows lower it ends."""


@dataclass(frozen=True, slots=True)
class Box:
    slots: Sequence[Slot]
    captions: Sequence[Message]
    """Its name if that is not its column's, its table or else its number, and what decided a level table."""
    in_play: bool
    spot: Spot
    line: Line | None


@dataclass(frozen=True)
class Column:
    round: int
    """Its number in the event."""
    name: Message | None
    """None if it holds matches of two brackets."""
    boxes: Sequence[Box]


@dataclass(frozen=True)
class BracketPart:
    group: str
    title: Sequence[Message]
    """Empty if it is the whole bracket."""
    columns: Sequence[Column]
    rows: int
    wraps: bool
    current: bool
    """Whether it has the round being played, or else the next, or else the last."""
    has_final: bool
    """Whether its last column begins with the match for the title."""

    @property
    def teams(self) -> list[int]:
        return [slot.team.number for one in self.columns for box in one.boxes for slot in box.slots if slot.team]


def bracket_parts(snapshot: Snapshot, stage: StageInfo, *, rounds: int = 3) -> list[BracketPart]:
    """Group by group, and the higher places first. Each part spans at most `rounds` rounds."""

    def cut() -> list[BracketPart]:
        planned = planned_stage(snapshot) if stage.number > len(snapshot.stages) else None
        brackets, stand_ins = planned[1] if planned else (snapshot.brackets_of(stage), None)
        earlier = snapshot.planned_rounds if planned else sum(one.stage < stage.number for one in snapshot.rounds)
        return parts_of(snapshot, brackets, earlier, stand_ins, rounds=rounds)

    return snapshot.cache.get(("bracket parts", stage.number, rounds), cut)


def parts_of(
    snapshot: Snapshot,
    brackets: Mapping[str, Bracket],
    earlier_rounds: int,
    stand_ins: Mapping[int, Message] | None,
    *,
    rounds: int = 3,
) -> list[BracketPart]:
    """Cut up each group's bracket. With `stand_ins`, its teams are numbers that stand for nobody yet."""
    return [
        part
        for group, bracket in brackets.items()
        for part in _Drawing(snapshot, bracket, earlier_rounds, stand_ins).parts(group, rounds)
    ]


class _Drawing:
    def __init__(
        self, snapshot: Snapshot, bracket: Bracket, earlier_rounds: int, stand_ins: Mapping[int, Message] | None
    ) -> None:
        self._snapshot, self._bracket, self._earlier_rounds = snapshot, bracket, earlier_rounds
        self._sides, self._numbers = sides_of(bracket, stand_ins), match_numbers(bracket)

    def parts(self, group: str, width: int) -> Iterator[BracketPart]:
        bracket = self._bracket
        empty = {
            position
            for position, match in bracket.matches()
            if match.best_place > 1 and all(side.vacant for side in self._sides[position])
        }
        undecided = (position.round for position, match in bracket.matches() if not match.decided)
        now, pieces = next(undecided, len(bracket.rounds) - 1), pieces_of(bracket, width, empty)
        final = max((position for position, match in bracket.matches() if match.best_place == 1), default=None)
        for piece in pieces:
            columns = [self._column(piece, number) for number in piece.rounds]
            title = piece.title if len(pieces) > 1 else ()
            yield BracketPart(group, title, columns, piece.rows, piece.wraps, now in piece.rounds, final in piece.spots)

    def _column(self, piece: Piece, number: int) -> Column:
        positions = sorted((one for one in piece.spots if one.round == number), key=lambda one: piece.spots[one].middle)
        first, *others = map(self._bracket.match_at, positions)
        mixed = any(other.best_place == first.best_place and other.name != first.name for other in others)
        name = None if mixed else first.name
        return Column(self._earlier_rounds + number + 1, name, [self._box(piece, one, name) for one in positions])

    def _box(self, piece: Piece, position: Position, column_name: Message | None) -> Box:
        match, spot, line = self._bracket.match_at(position), piece.spots[position], None
        published = position.round < self._bracket.published
        played = self._snapshot.rounds[self._earlier_rounds + position.round] if published else None
        slots = [self._slot(side, match, played) for side in self._sides[position]]
        table = match.meeting.table if match.meeting else None
        captions = [] if match.name == column_name else [match.name]
        if table:
            captions.append(Message(_("Table %(table)s"), table=table))
        elif len(slots) == 1:
            captions.append(_BYE)
        elif position in self._numbers:
            captions.append(Message(_("Match %(match)s"), match=self._numbers[position]))
        captions += [one.earned.label for one in slots if one.earned and one.earned.decided_by and one.earned.label]
        if ahead := spot.leads_to:
            skips = piece.rounds.index(ahead.round) - piece.rounds.index(position.round) - 1
            line = Line(skips, piece.spots[ahead].middle - spot.middle)
        return Box(slots, captions, bool(table) and not match.decided, spot, line)

    def _slot(self, side: Side, match: Match, played: RoundInfo | None) -> Slot:
        if side.team is None:
            return Slot(None, side.name or _BYE)
        team, meeting = self._snapshot.teams[side.team], match.meeting
        table = played.table_of.get(side.team) if played and meeting and meeting.table else None
        shown = table.verdict if table and table.verdict and (table.finished or table.verdict.games) else None
        return Slot(
            team.in_round(played.number) if played else team,
            won=side.team in match.through,
            lost=meeting is not None and match.decided and side.team not in match.through,
            earned=shown.sides[side.team] if shown else None,
        )
