"""How far each team has got: through, out, or champion."""

from typing import NamedTuple

from scoring.formats import Format
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing.knockout import Bracket
from tournament.state.brackets import brackets_of
from tournament.state.records import StageInfo
from tournament.state.round_names import knockout_name, stage_name
from tournament.state.snapshot import Snapshot

_TITLES = ((_("Champion"), _("Runner-up")), (_("Third place"), _("Fourth place")))


class Advancement(NamedTuple):
    words: Message
    out: bool = False
    playing: bool = False


def advancement_in_bracket(snapshot: Snapshot, stage: StageInfo, after: int) -> dict[int, Advancement]:
    """For the teams of a knock-out. A team's advancement rests on its own tables only."""

    def advancements() -> dict[int, Advancement]:
        brackets = brackets_of(snapshot, stage, [one for one in snapshot.rounds_of(stage) if one.number <= after])
        return {team: advancement for bracket in brackets.values() for team, advancement in _by_team(bracket).items()}

    return snapshot.cache.get(("advancements", stage.number, after), advancements)


def advancement_of(snapshot: Snapshot, team: int) -> Advancement | None:
    """None while there is nothing to say, as in the first stage of a Swiss."""
    stage = snapshot.stage
    if missed := next((one for one in snapshot.stages if one.entrants and team not in one.entrants), None):
        return Advancement(Message(_("Did not qualify for stage %(stage)s"), stage=missed.number), out=True)
    under_way = not snapshot.finished and snapshot.teams[team].active
    if stage.format is Format.KNOCKOUT and snapshot.rounds:
        advancement = advancement_in_bracket(snapshot, stage, len(snapshot.rounds)).get(team)
        return advancement if advancement and (under_way or not advancement.playing) else None
    through = Advancement(Message(_("Through to: %(name)s"), name=stage_name(stage)), playing=True)
    return through if stage.entrants and under_way else None


def _by_team(bracket: Bracket) -> dict[int, Advancement]:
    advancements = {}
    for depth, column in enumerate(bracket.columns):
        to_follow = len(bracket.columns) - depth - 1
        name = knockout_name(to_follow)
        for position, match in enumerate(column):
            for_third = position > 0 and not to_follow
            decided = match.meeting.finished if match.meeting else depth < bracket.published
            for team in match.teams:
                if not decided:
                    text = _("Plays for third place") if for_third else _("Through to: %(name)s")
                    advancements[team] = Advancement(Message(text, name=name), playing=True)
                elif not to_follow and match.winner:
                    advancements[team] = Advancement(Message(_TITLES[for_third][team != match.winner]))
                elif team != match.winner:
                    advancements[team] = Advancement(
                        Message(_("Out in: %(name)s"), name=knockout_name(1) if for_third else name), out=True
                    )
    return advancements
