"""Where a bracket's matches stand in a drawing, worked out from who meets whom and nothing else.

Lines join each match to the one that its winner goes to. That makes a tree for each place that is played for.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from scoring.formats.bracket import Bracket, Loser, Position, Winner
from scoring.messages import Message
from scoring.messages import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Spot:
    """The rows that a match is centred in."""

    top: int
    span: int = 1
    leads_to: Position | None = None
    """Where its winner goes, if that is in the same piece."""

    @property
    def middle(self) -> int:
        """In half rows."""
        return 2 * self.top + self.span


@dataclass
class Piece:
    title: Sequence[Message] = ()
    spots: dict[Position, Spot] = field(default_factory=dict)
    wraps: bool = False
    """Whether it is one round with no lines, whose matches may stand side by side."""

    @property
    def rows(self) -> int:
        return max((spot.top + spot.span for spot in self.spots.values()), default=0)

    @property
    def rounds(self) -> list[int]:
        return sorted({position.round for position in self.spots})


def pieces_of(bracket: Bracket, width: int, empty: Collection[Position] = ()) -> list[Piece]:
    """Cut a bracket into pieces of at most `width` rounds, as tall as a full tree of so many. Leave out the `empty`."""
    if not bracket.linked:
        return list(_round_by_round(bracket, width))
    trees, pieces = _Trees(bracket, width, empty), list[Piece]()
    for root in trees.roots:
        if not _put_beside_its_sources(bracket, root, pieces):
            pieces += trees.cut(root)
    return pieces


class _Trees:
    def __init__(self, bracket: Bracket, width: int, empty: Collection[Position]) -> None:
        self._bracket, self._width = bracket, width
        self._feeders: dict[Position, list[Position]] = {}
        self._after_a_loss: set[Position] = set()
        for position, match in bracket.matches():
            if position in empty:
                continue
            feeders = [one.of for one in match.sources if isinstance(one, Winner) and one.of not in empty]
            self._feeders[position] = feeders
            if any(isinstance(one, Loser) for one in match.sources) or self._after_a_loss.intersection(feeders):
                self._after_a_loss.add(position)
        feeding = {feeder for feeders in self._feeders.values() for feeder in feeders}
        self.roots = sorted(self._feeders.keys() - feeding, key=lambda root: bracket.match_at(root).best_place)

    def cut(self, root: Position) -> Iterator[Piece]:
        tree, feeders = list(self._below(root)), self._feeders[root]
        rounds = sorted({position.round for position in tree})
        if len(rounds) > self._width and len({feeder in self._after_a_loss for feeder in feeders}) > 1:
            # The unbeaten and those on a second chance each get pieces of their own, and meet in the last.
            for feeder in feeders:
                yield from self.cut(feeder)
            last = Piece([self._bracket.match_at(root).name])
            self._place(last, root, {root, *feeders}, 0)
            yield last
            return
        for start in range(0, len(rounds), self._width):
            # A last round on its own would be one box, so it brings the round before with it.
            run = rounds[start - 1 :] if 0 < start == len(rounds) - 1 else rounds[start : start + self._width]
            pieces = self._packed([position for position in tree if position.round in run])
            for index, piece in enumerate(pieces):
                piece.title = [self._name(tree, run), *_section(index, len(pieces))]
            yield from pieces

    def _below(self, position: Position) -> Iterator[Position]:
        yield position
        for feeder in self._feeders[position]:
            yield from self._below(feeder)

    def _packed(self, positions: Sequence[Position]) -> list[Piece]:
        """Stack the trees that these matches make, as many to a piece as fit."""
        within, pieces = set(positions), [Piece()]
        feeding = {feeder for position in positions for feeder in self._feeders[position]}
        for root in (position for position in positions if position not in feeding):
            if pieces[-1].rows + self._place(Piece(), root, within, 0) > 2 ** (self._width - 1):
                pieces.append(Piece())
            self._place(pieces[-1], root, within, pieces[-1].rows)
        return pieces

    def _place(
        self, piece: Piece, position: Position, within: Collection[Position], top: int, leads_to: Position | None = None
    ) -> int:
        """Give a match and those that feed it their spots. Return how many rows they take."""
        span = 0
        for feeder in self._feeders[position]:
            if feeder in within:
                span += self._place(piece, feeder, within, top + span, position)
        piece.spots[position] = Spot(top, span or 1, leads_to)
        return span or 1

    def _name(self, tree: Sequence[Position], run: Sequence[int]) -> Message:
        opening = [self._bracket.match_at(position) for position in tree if position.round == run[0]]
        last = self._bracket.match_at(tree[0])
        if last.last and last.best_place == 1 and len(opening) > 1:
            return Message(_("Last %(teams)s"), teams=2 * len(opening))
        return opening[0].name


def _section(index: int, count: int) -> list[Message]:
    if count == 2:
        return [Message(_("Lower half") if index else _("Upper half"))]
    return [Message(_("Part %(part)s of %(parts)s"), part=index + 1, parts=count)] if count > 2 else []


def _put_beside_its_sources(bracket: Bracket, position: Position, pieces: Sequence[Piece]) -> bool:
    """Put a match between two losers, such as that for third place, under the match between their winners."""
    sources = bracket.match_at(position).sources
    before = {source.of for source in sources if isinstance(source, Loser)}
    for piece in reversed(pieces if len(before) == len(sources) else ()):
        if before & piece.spots.keys() and position.round in piece.rounds:
            lowest = max(spot.middle for other, spot in piece.spots.items() if other.round == position.round)
            piece.spots[position] = Spot(lowest // 2 + 1)
            return True
    return False


def _round_by_round(bracket: Bracket, width: int) -> Iterator[Piece]:
    """With no lines to follow, the last rounds stand side by side if they fit, and each earlier one by itself."""
    height = 2**width + 1  # In teams.
    tail = 0
    for matches in reversed(bracket.rounds[-width:]):
        if sum(len(match.sides) for match in matches) > height:
            break
        tail += 1
    for number, matches in enumerate(bracket.rounds[: len(bracket.rounds) - tail]):
        size = width * 2**width // len(matches[0].sides)
        for start in range(0, len(matches), size):
            slots = range(start, min(start + size, len(matches)))
            title = [matches[0].name]
            if (count := -(-len(matches) // size)) > 1:
                title.append(Message(_("Part %(part)s of %(parts)s"), part=start // size + 1, parts=count))
            yield Piece(title, {Position(number, slot): Spot(slot - start) for slot in slots}, wraps=True)
    if tail:
        last = list(enumerate(bracket.rounds))[-tail:]
        piece, rows = Piece([last[0][1][0].name]), max(len(matches) for _number, matches in last)
        for number, matches in last:
            span, spare = divmod(rows, len(matches))
            piece.spots |= {
                Position(number, slot): Spot(spare // 2 + slot * span, span) for slot in range(len(matches))
            }
        yield piece
