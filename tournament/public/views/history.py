"""A team's rounds, as its own page lists them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.points import from_thousandths
from scoring.verdicts import Earned
from tournament.core.words import join_sentences, translate
from tournament.results.queries.history import corrected_tables
from tournament.standings.queries.ruling_text import head_start_notes
from tournament.standings.views.rows import TableLine, table_line
from tournament.state.records import RoundInfo, TableInfo, TeamInfo
from tournament.state.round_names import round_name, round_title, table_name
from tournament.state.series_text import game_lines
from tournament.state.snapshot import Snapshot


class TeamRound(NamedTuple):
    title: str
    place: str
    """Its table, its bye, or that it was not in the round."""
    earned: Earned | None = None
    opponents: Sequence[tuple[TeamInfo, Earned | None]] = ()
    notes: str = ""
    boards: Sequence[TableLine] = ()
    games: Sequence[str] = ()
    """Of a series, each with the team's own mark first."""


def history_of(snapshot: Snapshot, team: int) -> list[TeamRound]:
    """Return the team's rounds, newest first."""
    titles = snapshot.cache_ignoring_results.get(
        ("round titles", get_language()),
        lambda: [translate(round_title(snapshot, played.number)) for played in snapshot.rounds],
    )
    own = snapshot.teams[team]
    table_words, rounds = _("Table %(table)s"), []
    corrected = corrected_tables(snapshot, team)
    for played, title in zip(snapshot.rounds, titles, strict=True):
        if table := played.table_of.get(team):
            place, notes = table_words % {"table": table.numbers}, _reasons(snapshot, played, table.teams[0])
            if (name := table_name(snapshot, table)) and name != round_name(snapshot, played.number):
                place = f"{place} · {translate(name)}"
            if played is not snapshot.current or table.finished:  # Until then they are shown with the seat.
                notes += map(translate, head_start_notes(snapshot, table))
            notes += _about_result(played, table, team, corrected=any(one.id in corrected for one in table.tables))
            if (then := own.in_round(played.number)) is not own:
                notes.append(_("Played by %(names)s.") % {"names": then.label})
            earned = table.verdict.sides if table.verdict else {}
            opponents = [
                (snapshot.teams[other].in_round(played.number), earned.get(other))
                for other in table.teams
                if other != team
            ]
            games = game_lines(table.verdict, [team, *(other.number for other, _earned in opponents)])
            boards = table_line(snapshot, table).boards if snapshot.is_team_event else ()
            rounds.append(TeamRound(title, place, earned.get(team), opponents, _joined(notes), boards, games))
        elif team in played.byes:
            notes, bye = _reasons(snapshot, played, team), played.bye_earns
            if bye.points and (played.rules.points_are_looked_up or not bye.outcome):
                notes.append(_points_earned(bye))
            rounds.append(TeamRound(title, _("Bye"), bye, notes=_joined(notes)))
        elif team in (stage := snapshot.stage_of(played)).group_of and not stage.format.scheduled:
            rounds.append(TeamRound(title, _("Not in this round.")))
    return rounds[::-1]


def _about_result(played: RoundInfo, table: TableInfo, team: int, *, corrected: bool) -> Iterator[str]:
    if table.verdict and not table.finished:
        of_match = _("The match counts once all its tables are in.")
        yield of_match if len(table.tables) > 1 else _("Still being played; it does not count yet.")
        return
    if table.verdict and played.rules.points_are_looked_up:
        yield _points_earned(table.verdict.sides[team])
    if corrected:
        yield _("This result replaces an earlier entry. If in doubt, ask at the records desk.")


def _points_earned(earned: Earned) -> str:
    return _("Points earned: %(points)s.") % {"points": from_thousandths(earned.points)}


def _joined(notes: Sequence[str]) -> str:
    return join_sentences(" ".join(notes)) if notes else ""


def _reasons(snapshot: Snapshot, played: RoundInfo, first_team: int) -> list[str]:
    """Return why a past round departed from plain order. The round in play is explained higher on the page."""
    if played is snapshot.current and not snapshot.finished:
        return []
    return [translate(reason.message()) for reason in played.reasons.get(first_team, ())]
