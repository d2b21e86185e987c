"""How far each team has got: through, out, or champion."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from scoring.formats.bracket import Bracket, Loser, Match, Stakes, Winner
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.standings.queries.stage_ranking import StageRanking, ranking_of
from tournament.state.records import StageInfo
from tournament.state.round_names import stage_name
from tournament.state.snapshot import Snapshot

_TITLES = {1: _("Champion"), 2: _("Runner-up"), 3: _("Third place"), 4: _("Fourth place")}


class Advancement(NamedTuple):
    words: Message
    out: bool = False
    playing: bool = False


def advancement_in_bracket(snapshot: Snapshot, stage: StageInfo, after: int) -> dict[int, Advancement]:
    """For the teams of a knock-out. A team's advancement rests on its own tables only."""

    def advancements() -> dict[int, Advancement]:
        brackets = snapshot.brackets_of(stage, [one for one in snapshot.rounds_of(stage) if one.number <= after])
        ranking = cache(lambda: ranking_of(snapshot, stage, after))
        return {
            team: _in_words(bracket, team, group, ranking)
            for group, bracket in brackets.items()
            for team in bracket.progress
        }

    return snapshot.cache.get(("advancements", stage.number, after), advancements)


def advancement_of(snapshot: Snapshot, team: int) -> Advancement | None:
    """None while there is nothing to say, as in the first stage of a Swiss."""
    stage = snapshot.stage
    if missed := next((one for one in snapshot.stages if team not in one.group_of), None):
        return Advancement(Message(_("Did not qualify for stage %(stage)s"), stage=missed.number), out=True)
    under_way = not snapshot.finished and snapshot.teams[team].active
    if stage.format.eliminates and snapshot.rounds:
        advancement = advancement_in_bracket(snapshot, stage, len(snapshot.rounds)).get(team)
        return advancement if advancement and (under_way or not advancement.playing) else None
    through = Advancement(Message(_("Through to: %(name)s"), name=stage_name(stage)), playing=True)
    return through if stage.seeded and under_way else None


def title_for(rank: int) -> Message:
    return Message(_TITLES.get(rank, _("Rank %(rank)s")), rank=rank)


def _in_words(bracket: Bracket, team: int, group: str, ranking: Callable[[], StageRanking]) -> Advancement:
    """Titles follow the ranks, so that a disqualified winner loses its title to the next."""
    _position, match, left = bracket.progress[team]
    if left.best < left.worst:
        lost_before = left.best > 1 or (not match.last and _follows_a_loss(bracket, match))
        text = _("Plays on in: %(name)s") if lost_before else _("Through to: %(name)s")
        if left == Stakes(worst=4, best=3):
            text = _("Plays for third place")
        return Advancement(Message(text, name=match.name), playing=True)
    if match.last and team not in ranking().demoted:
        rank = next(row.rank for row in ranking().groups[group] if row.team == team)
        return Advancement(title_for(rank))
    return Advancement(Message(_("Out in: %(name)s"), name=match.name), out=True)


def _follows_a_loss(bracket: Bracket, match: Match) -> bool:
    """Say whether the first of its sides has lost on the way to it."""
    source = match.sources[0] if match.sources else None
    if isinstance(source, Winner):
        return _follows_a_loss(bracket, bracket.match_at(source.of))
    return isinstance(source, Loser)
