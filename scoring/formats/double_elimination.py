"""Double elimination (双败淘汰): a team is out at its second loss, but one final decides."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scoring.formats import names
from scoring.formats.bracket import Loser, Match, Position, Seed, Source, Winner
from scoring.formats.format import Group, bracket_format
from scoring.formats.seeding import first_round
from scoring.messages import Message
from scoring.messages import gettext_noop as _

_UPPER = Match(Message(_("Winners' bracket")), (), 0, Message(_("Neither has lost yet.")))
_LOWER = Match(Message(_("Losers' bracket")), (), 0, Message(_("Each has lost once, and the loser now is out.")))
_FINAL = Match(names.FINAL, (), 0, Message(_("This is the final, between the last of each bracket.")))

Sources = Sequence[Source | None]
"""None is a side that nobody can fill, such as the loser of a bye."""


@dataclass
class _Layout:
    teams_left: int
    rounds: list[list[Match]] = field(default_factory=list)

    def play(self, kind: Match, sources: Sources) -> tuple[Sources, Sources]:
        """Add matches between neighbours, all in the first round that they can be. Return winners and losers."""
        number = 1 + max((source.of.round for source in sources if isinstance(source, Winner | Loser)), default=-1)
        pairs = [tuple(filter(None, pair)) for pair in zip(sources[::2], sources[1::2], strict=True)]
        if kind is not _UPPER:
            self.teams_left -= sum(len(pair) == 2 for pair in pairs)
        winners: list[Source | None] = []
        losers: list[Source | None] = []
        for pair in pairs:
            if len(pair) < 2:
                winners.append(pair[0] if pair else None)
                losers.append(None)
                continue
            self.rounds += [[] for _round in range(len(self.rounds), number + 1)]
            position = Position(number, len(self.rounds[number]))
            self.rounds[number].append(Match(kind.name, pair, self.teams_left + 1, kind.why))
            winners.append(Winner(position))
            losers.append(Loser(position))
        return winners, losers


def lay_out(group: Group) -> list[list[Match]]:
    lines, layout = first_round(group), _Layout(len(group.seeds))
    if len(lines) < 2:
        return []
    upper, losers = layout.play(_UPPER, lines)
    had_bye = [
        max(_number(one), _number(other)) > len(group.seeds) for one, other in zip(lines[::2], lines[1::2], strict=True)
    ]
    lower: Sources = [None if bye else loser for bye, loser in zip(had_bye, losers, strict=True)]
    turn = 0
    while len(upper) > 1:
        upper, dropping = layout.play(_UPPER, upper)
        lower, _out = layout.play(_LOWER, lower)
        # They drop in from the far end every other time, which puts rematches off.
        dropping, turn = dropping if turn % 2 else dropping[::-1], turn + 1
        lower, _out = layout.play(_LOWER, [side for pair in zip(dropping, lower, strict=True) for side in pair])
    layout.play(_FINAL, [*upper, *lower])
    return layout.rounds


def _number(source: Source) -> int:
    return source.number if isinstance(source, Seed) else 0


def _describe(group: Group) -> list[Message]:
    return [
        Message(_("It is a double elimination: a first loss leads to the losers' bracket, and a second is the end.")),
        Message(_("The last of each bracket meet in one final, which decides.")),
    ]


DOUBLE_ELIMINATION = bracket_format(
    "double_elimination",
    Message(_("Double elimination")),
    lay_out,
    _describe,
    takes_lines=lambda _rules, _sides: True,
    own_rules=["same_round"],
)
