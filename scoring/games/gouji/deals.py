"""One deal: who went out when, and what that scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from scoring.games.gouji.rules import GoujiRules


class Player(NamedTuple):
    team: int
    number: int | None
    """From 1, in the order of the team's entry. None where the sheet gives only the team."""


class MarkKind(StrEnum):
    UNOPENED = "unopened"  # 不开点
    STUCK_THREE = "stuck_three"  # 憋三
    BURNED = "burned"  # 被烧
    REVOLUTION = "revolution"  # 革命


@dataclass(frozen=True)
class Mark:
    kind: MarkKind
    player: Player
    rival: Player | None = None
    """The opponent who is paid (对家). A revolution has none, and being burned needs none."""


@dataclass(frozen=True)
class Deal:
    places: Sequence[Player]
    """Everybody at the table, first out first."""
    marks: Sequence[Mark] = ()

    @property
    def order(self) -> list[int]:
        return [player.team for player in self.places]

    @property
    def rebels(self) -> list[Player]:
        """Those who declared a revolution. They hold the last places."""
        return [mark.player for mark in self.marks if mark.kind is MarkKind.REVOLUTION]


def scores_of(deal: Deal, rules: GoujiRules) -> dict[int, int]:
    scores = _by_places(deal.order, rules)
    for mark in deal.marks:
        scores[mark.player.team] += rules.mark_points.get(mark.kind, 0)
    return scores


def _by_places(order: Sequence[int], rules: GoujiRules) -> dict[int, int]:
    if rules.first_out:
        return {team: int(team != order[-1]) for team in order}
    if rules.sweep_score and len(set(order[: rules.team_size])) == 1:
        return {order[0]: rules.sweep_score, order[-1]: -rules.sweep_score}
    scores = dict.fromkeys(order, 0)
    for team, score in zip(order, rules.place_points, strict=True):
        scores[team] += score
    return scores
