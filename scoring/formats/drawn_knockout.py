"""The knock-out with no bracket: those still in are drawn afresh each round, and all play (14, 7, 4, 2)."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.formats import names
from scoring.formats.bracket import Bracket, Match, Meeting, Position, Progress, Stakes
from scoring.formats.format import Elimination, Group
from scoring.formats.graph import with_meeting
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.pairing import ReasonCode
from scoring.pairing.plans import History, Plan, plan_as_scheduled, plan_by_rank


def bracket_of(group: Group) -> Bracket:
    published = group.meetings()
    rounds: list[list[Match]] = []
    progress: dict[int, Progress] = {}
    still_in: list[int | None] = list(group.seeds)  # None is the winner of a table that is yet to finish.
    due: list[int] = []
    while len(group.seeds) > 1 and not (rounds and rounds[-1][0].last):
        meetings = published[len(rounds)] if len(rounds) < len(published) else None
        seated = {team for meeting in meetings or () for team in meeting.teams}
        playing = [team for team in still_in if team not in group.gone or team in seated]
        final = len(playing) <= 2 if meetings is None else len(meetings) == 1 or len(playing) <= 2
        matches = _last_round(group, still_in, playing, rounds) if final else _drawn_round(len(playing), meetings)
        if meetings is not None and final:
            by_slot = {meeting.slot: meeting for meeting in meetings}
            matches = [with_meeting(match, by_slot.get(slot), seated) for slot, match in enumerate(matches)]
        in_play = set(playing)
        if len(rounds) == len(published):
            wanted = in_play.union(team for match in matches for team in match.teams)
            due = [team for team in group.seeds if team in wanted]
        # Whoever is not in one of its matches is waiting for the draw, or has left and goes out with its losers.
        opening, first, waits = Position(len(rounds), 0), replace(matches[0], last=False), meetings is None
        worst = max(matches[0].loser_place, len(playing) + 1) if final else matches[0].loser_place
        for team in filter(None, still_in):
            stakes = Stakes(worst, 1 if waits and team in in_play else worst)
            progress[team] = Progress(opening, first, stakes)
        for slot, match in enumerate(matches):
            progress |= {
                team: Progress(Position(len(rounds), slot), match, _left_to(team, match)) for team in match.teams
            }
        rounds.append(matches)
        still_in = [match.winner for match in matches if match.winner or not match.decided]
    return Bracket(group.seeds, rounds, len(published), progress, due, linked=False)


def _drawn_round(teams: int, meetings: Sequence[Meeting] | None) -> list[Match]:
    count = (teams + 1) // 2 if meetings is None else len(meetings)
    seats = teams if meetings is None else sum(len(meeting.teams) for meeting in meetings)
    match = Match(names.round_of(seats), (), count + 1)
    if meetings is None:
        return [match] * (teams // 2) + [replace(match, sides=(None,))] * (teams % 2)
    in_order = sorted(meetings, key=lambda one: one.slot or 0)
    return [with_meeting(replace(match, sides=meeting.teams), meeting, set()) for meeting in in_order]


def _last_round(
    group: Group, still_in: Sequence[int | None], playing: Sequence[int | None], rounds: Sequence[Sequence[Match]]
) -> list[Match]:
    """A finalist that has left keeps its side, as in any bracket."""
    finalists = [*playing, *(team for team in still_in if team not in playing), None, None][:2]
    matches = [Match(names.FINAL, (), 2, sides=tuple(finalists), last=True)]
    tables = [match for match in rounds[-1] if len(match.sides) == 2] if rounds else []
    if len(tables) == 2 and group.rules.places_played_for > 2:
        losers = tuple(match.loser for match in tables)
        matches.append(Match(names.match_for(3), (), 4, sides=losers, best_place=3, last=True))
    return matches


def _left_to(team: int, match: Match) -> Stakes:
    if match.decided and (team != match.winner or match.last):
        place = match.loser_place - (team == match.winner)
        return Stakes(place, place)
    return Stakes(match.loser_place, match.best_place)


def _pair(group: Group, teams: Sequence[int], history: History) -> Plan:
    matches = bracket_of(group).next_matches
    if matches[0].last:
        tables = [match.teams for match in matches]
        return plan_as_scheduled(tables, teams, ReasonCode.BYE_IN_BRACKET).with_slots(tables)
    plan = plan_by_rank(teams, history, rounds_left=0)
    return plan.with_slots(plan.seating.parties)


def _describe(group: Group) -> list[Message]:
    sentences = [
        _("It is a knock-out with no bracket: those still in are drawn afresh each round, and the seed is published."),
        _("If anybody is left over, the bye goes to the last in the round's order of those with the fewest byes."),
        _("If the round before the final has two tables, their losers play for third place.")
        if group.rules.places_played_for > 2
        else _("There is no table for third place."),
    ]
    return list(map(Message, sentences))


ELIMINATION = Elimination(bracket_of, _pair, _describe)
