"""What goes on the chief referee's papers: the programme, the wall chart, score sheets and notices of rulings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext

from scoring.messages import gettext_noop as _
from tournament.core.refusals import NotFound
from tournament.core.words import translate
from tournament.events.queries.wording import rules_text_of
from tournament.exports.queries.notices import Notice, notice_of_disqualification, notice_of_ruling, notices_of_table
from tournament.exports.views import print_contents
from tournament.exports.views.blank_charts import ON_ITS_SIDE, UPRIGHT, blank_charts
from tournament.exports.views.print_contents import PrintedSeating, PrintOutContents
from tournament.models import Meet
from tournament.plans.queries import programme_wording, rounds_by_stage
from tournament.public.queries.stage_rules import stage_rules_context
from tournament.state.records import TeamInfo
from tournament.state.round_names import group_name
from tournament.state.search import pinyin_order
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import without_partners
from tournament.web.forms import number_in

HANDS_ON_A_SHEET = 16
PLAYERS_IN_A_ROW = 24
"""A larger unit has several rows, each with its name, so that none has to run over to the next sheet."""

_TIME = r"\d\d?[:：]\d\d(?: ?[ap]m\b)?"
_TIMETABLE_LINE = re.compile(rf"(.{{0,20}}?{_TIME}(?:\s*[-–—~～－至]+\s*{_TIME})?)[\s:：]*(.*)")
# Where a Chinese title may turn to the next line without parting a word.
_BETWEEN_PHRASES = re.compile(r"(?<=.)(?=第.{1,5}届|暨|(?<!\d)\d{4}年)|(?<=[届 ])")
_OFFICIALS_LINE = re.compile(r"(.*?)\s*[:：]\s*(.*)")


class Entrant(NamedTuple):
    players: Sequence[str]
    team: TeamInfo | None = None
    """None for somebody who waits for a partner."""
    details: str = ""


class UnitEntries(NamedTuple):
    unit: str
    entrants: Sequence[Entrant]


class ScoreSheet(NamedTuple):
    seating: PrintedSeating | None
    """None for a sheet to photocopy."""
    game: int
    """Its number in a series, or 0."""
    hands: range


def programme(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    event, wording, units = snapshot.event, programme_wording(snapshot), _entrants_by_unit(snapshot)
    most = max(1, PLAYERS_IN_A_ROW // snapshot.entry_size)
    entries = [
        UnitEntries(unit, units[unit][start : start + most])
        for unit in sorted(units, key=lambda unit: (not unit, pinyin_order(unit)))
        for start in range(0, len(units[unit]), most)
    ]
    players = [name for entrants in units.values() for entrant in entrants for name in entrant.players]
    meet = Meet.objects.filter(slug=event.meet_id).first()
    context = {
        **stage_rules_context(snapshot),
        "own_text": rules_text_of(event),
        "meet_name": meet.name if meet and meet.name not in event.name else "",
        "title_phrases": _BETWEEN_PHRASES.split(event.name),
        "timetable": list(_in_two_columns(wording.timetable, _TIMETABLE_LINE)),
        "officials": list(_in_two_columns(wording.officials, _OFFICIALS_LINE)),
        "unit_count": len(units.keys() - {""}),
        "player_count": len(players),
        "long_words": print_contents.has_long_words(players),
    }
    return PrintOutContents([*entries, *blank_charts(snapshot, UPRIGHT)], context)


def wall_chart(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    stages = [stage for stage, _rounds in rounds_by_stage(snapshot)]
    chosen = number_in(request.GET, "stage") or snapshot.stage.number
    if chosen > len(stages):
        raise NotFound(_("There is no stage %(stage)s."), stage=chosen)
    return PrintOutContents(blank_charts(snapshot, ON_ITS_SIDE, chosen), {"stages": stages, "chosen": chosen})


def score_sheets(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    """A sheet for each table of a published round and each game of a series, or one with no names."""
    played = print_contents.chosen_round(request, snapshot) if snapshot.rounds and "blank" not in request.GET else None
    rules = played.rules if played else snapshot.stage.rules
    hands = range(1, (getattr(rules, "max_hands", None) or HANDS_ON_A_SHEET) + 1)
    sheets = [
        ScoreSheet(seating, game, hands[start : start + HANDS_ON_A_SHEET])
        for seating in (print_contents.chosen_tables(request, snapshot, played) if played else [None])
        for game in (seating.games if seating and seating.games else [0])
        for start in range(0, len(hands), HANDS_ON_A_SHEET)
    ]
    return PrintOutContents(sheets, {"round": played, "rules": rules, "no_sides": [None] * snapshot.game.sides})


def notice(request: HttpRequest, snapshot: Snapshot) -> PrintOutContents:
    ruling, team, table = (number_in(request.GET, name) for name in ("ruling", "team", "table"))
    if ruling is not None:
        return PrintOutContents([notice_of_ruling(snapshot, ruling)])
    if team is not None:
        return PrintOutContents([notice_of_disqualification(snapshot, team)])
    if table is not None:
        return PrintOutContents(
            notices_of_table(snapshot, print_contents.chosen_round(request, snapshot).number, table)
        )
    return PrintOutContents([Notice()])


def _entrants_by_unit(snapshot: Snapshot) -> dict[str, list[Entrant]]:
    """Leave out those who left without playing."""
    units: defaultdict[str, list[Entrant]] = defaultdict(list)
    for team in snapshot.teams.values():
        if team.active or any(team.number in played.teams for played in snapshot.rounds):
            group = snapshot.stages[0].group_of.get(team.number)
            details = [
                team.name,
                team.leader and gettext("Leader: %(name)s") % {"name": team.leader},
                group and translate(group_name(group)),
                gettext("Lot %(lot)s") % {"lot": team.lot} if team.lot else "",
                "" if team.active else str(team.status.label),
            ]
            units[team.unit].append(Entrant(team.players, team, " · ".join(filter(None, details))))
    for person in without_partners(snapshot.event):
        units[person.unit].append(Entrant([person.name]))
    return units


def _in_two_columns(text: str, line_pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """A line that does not match goes whole into the second column."""
    for line in filter(None, map(str.strip, text.splitlines())):
        found = line_pattern.fullmatch(line)
        yield (found[1], found[2]) if found else ("", line)
