"""What lies ahead of a team in a bracket: what it plays for, and whom it meets if it wins or loses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.formats.bracket import Bracket, Loser, Match, Position, Source, Winner
from scoring.formats.sides import Side, sides_of
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.standings.queries.advancement import title_for
from tournament.state.snapshot import Snapshot


class Step(NamedTuple):
    condition: Message
    outcome: Message


@dataclass(frozen=True)
class Prospects:
    playing_for: Message
    round: int
    """The number of the round that its match is in."""
    steps: list[Step]


@dataclass(frozen=True)
class _Ways:
    """A bracket as it was when the round in play began."""

    bracket: Bracket
    sides: dict[Position, list[Side]]
    leads_to: dict[Source, Position]


def prospects_of(snapshot: Snapshot, team: int) -> Prospects | None:
    """None unless it has a match to play. Of the round in play only its own table counts, as on all of its page."""
    stage = snapshot.stage
    in_it = team in stage.group_of and snapshot.teams[team].active
    if not (stage.format.eliminates and in_it and snapshot.rounds) or snapshot.finished:
        return None
    ways = snapshot.cache_ignoring_results.get("ways on", lambda: _ways(snapshot)).get(stage.group_of[team])
    if ways is None or ways.bracket.is_out(team):
        return None
    bracket, earlier = ways.bracket, len(snapshot.rounds) - ways.bracket.published
    position, match, _stakes = bracket.progress[team]
    came_by: Source | None = None
    if position.round < bracket.published:
        table = snapshot.rounds[earlier + position.round].table_of.get(team)
        if table is None or (table.verdict and table.finished):
            winner = table.verdict.winner if table and table.verdict else team
            came_by = Winner(position) if winner == team else Loser(position)
            if winner is None or came_by not in ways.leads_to:
                return None
            position = ways.leads_to[came_by]
            match = bracket.match_at(position)

    def meeting(at: Position, source: Source | None) -> Message:
        there = bracket.match_at(at)
        sources = there.sources or [None] * len(there.sides)
        others = [
            snapshot.teams[side.team].label if side.team else side.name
            for side, origin in zip(ways.sides[at], sources, strict=True)
            if side.team != team and not side.vacant and (source is None or origin != source)
        ]
        text = _("Round %(round)s, %(name)s, against: %(others)s") if others else _("Round %(round)s, %(name)s: a bye")
        return Message(text, round=earlier + at.round + 1, name=there.name, others=others)

    steps = list(_outcomes(snapshot, ways, position, meeting))
    if position.round >= bracket.published and (came_by or team in match.teams):
        steps.insert(0, Step(Message(_("Your next match")), meeting(position, came_by)))
    return Prospects(_playing_for(match), earlier + position.round + 1, steps)


def _ways(snapshot: Snapshot) -> dict[str, _Ways]:
    rounds = [
        one if one.complete else replace(one, tables=tuple(replace(table, verdict=None) for table in one.tables))
        for one in snapshot.rounds_of(snapshot.stage)
    ]
    return {
        group: _Ways(
            bracket, sides_of(bracket), {source: at for at, match in bracket.matches() for source in match.sources}
        )
        for group, bracket in snapshot.brackets_of(snapshot.stage, rounds).items()
    }


def _playing_for(match: Match) -> Message:
    if match.best_place == 1:
        return Message(_("Playing for first place") if match.last else _("Still in the running for first place"))
    text = _("Playing for place %(place)s") if match.last else _("Can still reach place %(place)s")
    return Message(text, place=match.best_place)


def _outcomes(
    snapshot: Snapshot, ways: _Ways, position: Position, meeting: Callable[[Position, Source], Message]
) -> Iterator[Step]:
    match, following = ways.bracket.match_at(position), ways.bracket.rounds[position.round + 1 :]
    if snapshot.game.sides > 2:
        if not match.last:
            among = Message(_("In the top %(advance)s of your table"), advance=snapshot.stage.rules.advance)
            yield Step(among, Message(_("Through to: %(name)s"), name=following[0][0].name))
        return
    if ways.bracket.linked and any(side.vacant for side in ways.sides[position]):
        if ahead := ways.leads_to.get(Winner(position)):
            yield Step(Message(_("After that")), meeting(ahead, Winner(position)))
        return
    for condition, source in (_("If you win"), Winner(position)), (_("If you lose"), Loser(position)):
        won = isinstance(source, Winner)
        if source in ways.leads_to:
            outcome = meeting(ways.leads_to[source], source)
        elif match.last:
            outcome = title_for(match.loser_place - won)
        elif won:
            outcome = Message(_("Through to: %(name)s"), name=following[0][0].name)
        elif not ways.bracket.linked and following[0][-1].best_place > 1:
            outcome = Message(_("Plays on in: %(name)s"), name=following[0][-1].name)
        else:
            outcome = Message(_("You are out"))
        yield Step(Message(condition), outcome)
