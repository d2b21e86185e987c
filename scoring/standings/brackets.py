"""Ranks the teams of a bracket: by how far they got, and those that went out together as the rules say."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum

from scoring.formats.bracket import Bracket
from scoring.standings.places import with_places
from scoring.standings.ranking import Merit, Row, apply_orders, tiebreak_merit
from scoring.standings.records import Record
from scoring.standings.tiebreaks import TieBreak


class SameRound(StrEnum):
    SEED = "seed"
    SHARED = "shared"
    TIEBREAKS = "tiebreaks"


def rank_by_bracket(
    rows: Sequence[Row],
    bracket: Bracket,
    records: Mapping[int, Record],
    tiebreaks: Sequence[TieBreak],
    same_round: SameRound,
    orders: Iterable[Sequence[int]] = (),
    gone: Collection[int] = (),
    *,
    vacancies: bool = True,
) -> list[Row]:
    """Renumber a group's rows. `gone` are the teams that will not play the match they are due.

    With `vacancies`, two teams that both miss a final share its lower place, and nobody has the higher.
    """
    by_team = {row.team: row for row in rows}
    seed_of = {team: seed for seed, team in enumerate(bracket.seeds)}
    missed = _missed_finals(bracket, gone) if vacancies else set()

    def level(team: int) -> Merit:
        return (records[team].demotion, *bracket.merit(team), team in gone and not bracket.is_out(team))

    def merit(team: int) -> Merit:
        if team in missed or same_round is SameRound.SHARED:
            return level(team)
        if same_round is SameRound.TIEBREAKS:
            return (*level(team), *tiebreak_merit(by_team[team], tiebreaks))
        return (*level(team), seed_of.get(team, len(seed_of) + by_team[team].rank))

    order = sorted(by_team, key=lambda team: (merit(team), seed_of.get(team, len(seed_of))))
    ruled = apply_orders(orders, order, {team: level(team) for team in order})
    ranked: list[Row] = []
    last_place = last_rank = 0
    for place, team in with_places(order, lambda team: team if team in ruled else merit(team)):
        if place != last_place:
            last_place, last_rank = place, max(place + (team in missed and team not in ruled), last_rank + 1)
        ranked.append(by_team[team]._replace(rank=last_rank))
    return ranked


def _missed_finals(bracket: Bracket, gone: Collection[int]) -> set[int]:
    """Return the teams of every match for a place that nobody won or will win."""
    return {
        team
        for _position, match in bracket.matches()
        if match.last and len(match.teams) == 2 and not match.winner
        if match.decided or (not match.meeting and all(team in gone for team in match.teams))
        for team in match.teams
    }
