"""The records desk: table number, a mark for each team, Enter. static/js/desk.js works the keys."""

import unicodedata
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.messages import BadInput, Refusal, excerpt, gettext_noop
from scoring.series import LevelSeries
from scoring.verdicts import Sheet
from tournament.core.refusals import status_of
from tournament.pairing.queries.progress import round_in_play
from tournament.previews.views import Confirmation
from tournament.results.queries.history import latest_results, result_history
from tournament.results.queries.reports import judge_of_round
from tournament.results.services.results import ResultConflict, Submission, preview_result, record_result
from tournament.results.views.reports import reports_context
from tournament.results.views.series import game_number, game_of_table, with_game
from tournament.results.views.slips import is_forfeit, sheet_from_slip
from tournament.standings.queries.ruling_text import head_starts
from tournament.standings.views.rows import table_line
from tournament.state.access import hall_mates, manages
from tournament.state.cache import snapshot_of
from tournament.state.records import RoundInfo, TableInfo
from tournament.state.round_names import series_name
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in
from tournament.web.organizer import actor_of, organizer_view, page

RECENT_RESULTS_SHOWN = 5
LETTERS_ON_SLIPS = "JQKAX"


@organizer_view
def records_desk(request: HttpRequest, snapshot: Snapshot, number: int | None = None) -> HttpResponse:
    if number is not None:
        context = _progress(request, snapshot, number) | reports_context(snapshot)
        served = [(snapshot, snapshot.round(number)), *_other_divisions(request, snapshot, number)]
        context["series_tables"] = sorted({table for one in served for table in _series_tables(*one)})
        return page(request, snapshot, "results/desk.html", sides=range(snapshot.game.sides), **context)
    if played := round_in_play(snapshot):
        return redirect("organizer:desk-for-round", snapshot.event.slug, played.number)
    if (context := reports_context(snapshot))["cases"]:
        return page(request, snapshot, "results/desk/only_reports.html", **context)
    return page(request, snapshot, "organizer/not_yet.html", title=_("Records desk"))


@organizer_view
def progress(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    return page(request, snapshot, "results/desk/progress.html", **_progress(request, snapshot, number))


@organizer_view
def type_result(request: HttpRequest, snapshot: Snapshot, number: int) -> HttpResponse:
    """GET shows what the keys typed so far would save, and POST saves it."""
    typed = request.POST if request.method == "POST" else request.GET
    context: dict[str, Any] = {}
    if elsewhere := _division_with_table(request, snapshot, number, typed.get("table", "")):
        snapshot, number = elsewhere[0], elsewhere[1].number
        context["division_round"] = number
    status = 200
    chosen_round = number_in(typed, "round")
    try:
        table = _table_named(snapshot.round(chosen_round or number), typed.get("table", ""))
        rivals = [] if chosen_round else _rival_tables(snapshot, table)
        context["stored"] = table_line(snapshot, table)
        context["head_starts"] = head_starts(snapshot, table)
        if request.method != "POST":
            context["other_rounds"] = [rival.round for rival in rivals if rival is not table]
            context |= _check(snapshot, table, typed)
        elif rivals:
            status, context["rivals"] = 409, [table_line(snapshot, rival) for rival in rivals]
        else:
            # The names above the boxes were those of the desk's own round.
            context |= _save(request, snapshot, table, _teams_seen(request) if table.round == number else None)
    except ResultConflict as conflict:
        status, reason = 409, typed.get("reason", "")
        context = _both_versions(snapshot, conflict) | {"reason": reason}
        context |= {key: typed.get(key, "") for key in ("decider", "series_decider")}
        context["needs_words"] = bool(reason) and not _is_in_words(reason)
    except Refusal as refusal:
        status, context["refusal"] = status_of(refusal), refusal.message
        if refusal.field == "decider":
            context["decider_rules"] = snapshot.round(chosen_round or number).rules
            context["level_series"], context["decider"] = isinstance(refusal, LevelSeries), typed.get("decider", "")
    response = page(request, snapshot, "results/desk/answer.html", chosen_round=chosen_round, **context)
    response.status_code = status if request.method == "POST" else 200
    return response


def _series_tables(snapshot: Snapshot, played: RoundInfo) -> list[int]:
    """List the tables whose slips at this round's desk may be of a series, with earlier rounds' still out."""
    judge, late = judge_of_round(snapshot, played.number), snapshot.rounds[: played.number - 1]
    own = [table.number for table in played.tables if judge.best_of(table) > 1]
    return own + [table.number for earlier in late for table in earlier.still_out if series_name(snapshot, table)]


def _other_divisions(request: HttpRequest, snapshot: Snapshot, number: int) -> list[tuple[Snapshot, RoundInfo]]:
    """Return the divisions whose slips this desk takes too, each with its round in play. An old round's takes none."""
    mates = [event for event in hall_mates(snapshot.event) if not event.finished_at and manages(request.user, event)]
    if not mates or snapshot.round(number) is not round_in_play(snapshot):
        return []
    return [
        (other, played)
        for other in (snapshot_of(event.slug) for event in mates)
        if (other.game.sides, other.game.slip) == (snapshot.game.sides, snapshot.game.slip)
        and (played := round_in_play(other))
    ]


def _division_with_table(
    request: HttpRequest, snapshot: Snapshot, number: int, typed: str
) -> tuple[Snapshot, RoundInfo] | None:
    """Return the other division that has this table, if no round that is open here has it, nor any third division."""

    def has_it(played: RoundInfo) -> bool:
        with suppress(Refusal):
            return bool(_table_named(played, typed))
        return False

    if not snapshot.event.meet_id or not 0 < number <= len(snapshot.rounds):
        return None
    if any(has_it(played) for played in snapshot.rounds if played.number == number or played.still_out):
        return None
    found = [(other, played) for other, played in _other_divisions(request, snapshot, number) if has_it(played)]
    return found[0] if len(found) == 1 else None


def _progress(request: HttpRequest, snapshot: Snapshot, number: int) -> dict[str, Any]:
    played = snapshot.round(number)
    recent = [table_line(snapshot, table) for table in latest_results(played, RECENT_RESULTS_SHOWN)]
    # Those of a match may hold for one table only, and are shown with it.
    plain = (table for table in played.still_out if not table.board)
    starts = {team: mark for table in plain for team, mark in head_starts(snapshot, table).items()}
    unfinished = [earlier for earlier in snapshot.rounds[: number - 1] if earlier.still_out]
    return {
        "round": played,
        "recent": recent,
        "head_starts": starts,
        "unfinished_rounds": unfinished,
        "divisions": _other_divisions(request, snapshot, number),
    }


def _table_named(played: RoundInfo, typed: str) -> TableInfo:
    number = unicodedata.normalize("NFKC", typed).strip()
    if not number:
        raise BadInput(gettext_noop("Type the table's number first."))
    if not number.isdecimal() or len(number) > 9:
        raise BadInput(gettext_noop("“%(given)s” is not a table number."), given=excerpt(typed))
    return played.table(int(number))


def _rival_tables(snapshot: Snapshot, table: TableInfo) -> list[TableInfo]:
    """Return the tables of this number that a slip could be from, or nothing if it can only be this one.

    After pairing ahead two rounds are in play. Correcting a finished table at its old round's desk is deliberate.
    """
    others = [
        other
        for played in snapshot.rounds
        if played.number < table.round or (played.number > table.round and not table.finished)
        for other in played.still_out
        if other.number == table.number
    ]
    return sorted([table, *others], key=lambda one: one.round) if others else []


def _is_in_words(reason: str) -> bool:
    """Tell a reason from the next slip, which a clerk who does not look up types into the reason's box."""
    letters = [letter for letter in unicodedata.normalize("NFKC", reason).upper() if letter.isalpha()]
    return sum(letter not in LETTERS_ON_SLIPS for letter in letters) >= 2


def _check(snapshot: Snapshot, table: TableInfo, typed: QueryDict) -> dict[str, Any]:
    marks = typed.getlist("mark")
    if not (marks and all(marks)) and not any(map(is_forfeit, marks)):
        return {}
    sheet, _replaces = _sheet(snapshot, table, typed)
    return {"proposed": table_line(snapshot, judge_of_round(snapshot, table.round).with_entry(table, 0, sheet))}


def _sheet(snapshot: Snapshot, table: TableInfo, typed: QueryDict) -> tuple[Sheet, bool]:
    """Return the table's sheet with what was typed, and whether that takes the place of something finished."""
    judge, marks, decider = judge_of_round(snapshot, table.round), typed.getlist("mark"), typed.get("decider", "")
    game = game_number(typed.get("game", ""), judge.best_of(table))
    if judge.best_of(table) == 1:
        return sheet_from_slip(snapshot.game, table, marks, decider), table.finished
    sheet = with_game(judge, table, game, marks, decider)
    if series_decider := typed.get("series_decider"):
        sheet = {**sheet, "decider": series_decider}
    return sheet, table.finished or bool(game and game_of_table(table, game).finished)


def _save(request: HttpRequest, snapshot: Snapshot, table: TableInfo, teams: list[int] | None) -> dict[str, Any]:
    sheet, replaces = _sheet(snapshot, table, request.POST)
    revision, reason = number_in(request.POST, "revision"), request.POST.get("reason", "")
    if revision is None or (replaces and not table.finished and not _is_in_words(reason)):
        # Until the clerk has seen a stored result beside their own and chosen, it counts as unseen.
        revision = 0 if replaces else table.revision
    submission = Submission(table.number, revision, sheet, reason if _is_in_words(reason) else "", teams)
    try:
        if table.finished and revision == table.revision:
            _check_acknowledged(request, snapshot, table, submission)
        saved = record_result(snapshot.event, actor_of(request), table.round, submission)
    except ResultConflict as conflict:
        if not conflict.same_outcome:
            raise
        saved = conflict.current
    except BadInput as refusal:
        if refusal.field != "reason":
            raise
        raise ResultConflict(table, judge_of_round(snapshot, table.round).with_entry(table, 0, sheet)) from None
    return {"saved": table_line(snapshot, saved), "unchanged": saved.revision == table.revision}


def _check_acknowledged(request: HttpRequest, snapshot: Snapshot, table: TableInfo, submission: Submission) -> None:
    proposed, consequences = preview_result(snapshot.event, table.round, submission)
    if not Confirmation.of_result(snapshot, proposed, consequences).acknowledged(request.POST):
        raise ResultConflict(table, proposed)


def _teams_seen(request: HttpRequest) -> list[int] | None:
    """Return the teams that the page showed, or None if Enter came before their names did."""
    return [int(team) for team in request.POST.get("teams", "").split() if team.isdecimal() and len(team) < 9] or None


def _both_versions(snapshot: Snapshot, conflict: ResultConflict) -> dict[str, Any]:
    return {
        "conflict": True,
        "stored": table_line(snapshot, conflict.current),
        "proposed": table_line(snapshot, conflict.proposed),
        "confirmation": Confirmation.of_result(snapshot, conflict.proposed),
        "last": next(iter(result_history(conflict.current)), None),
    }
