"""Puts a log entry into the reader's language."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from scoring.deciders import Decider
from scoring.formats import FORMATS
from scoring.messages import Message, gettext_noop, pgettext
from scoring.verdicts import Outcome
from tournament.core.words import gettext, listed, translate, translate_mark
from tournament.models import LogEntry, RulingKind, Status
from tournament.standings.queries.ruling_text import terms
from tournament.state.actions import Action
from tournament.state.rule_text import worded_settings
from tournament.state.snapshot import Snapshot


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class WordedEntry:
    entry: LogEntry
    sentence: str
    differences: list[Difference]


def worded(entry: LogEntry, snapshot: Snapshot) -> WordedEntry:
    before, after = dict(_parts(entry.before, snapshot)), dict(_parts(entry.after, snapshot))
    differences = [Difference(label, before.get(label, ""), after.get(label, "")) for label in before | after]
    sentence = translate(Message(Action(entry.action).sentence, **entry.subject))
    return WordedEntry(entry, sentence, [one for one in differences if one.before != one.after])


def _parts(state: Mapping[str, Any] | None, snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    for key, value in (state or {}).items():
        if key == "rules":
            yield from worded_settings(snapshot.game, value)
        elif key == "ruling":
            yield str(RulingKind(value["kind"]).label), _ruling(value, snapshot)
        elif key == "groups":
            yield from ((_group(name), _plain(teams)) for name, teams in value.items())
        elif key == "results":
            yield from ((_table(table), _result(result)) for table, result in value.items())
        else:
            label, word = VALUES.get(key, (key, _plain))
            yield gettext(label), word(value)


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, dict | list):
        return listed(map(_plain, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)


def _table(number: str) -> str:
    return gettext("Table %(table)s") % {"table": number}


def _result(result: Mapping[str, Any]) -> str:
    def side(team: int, mark: str | int | None, outcome: str | None, absent: bool) -> str:
        words = [
            gettext("Team %(team)s", pgettext("singles", "Player %(team)s")) % {"team": team},
            gettext("Forfeit") if absent else translate_mark(mark),
        ]
        return " ".join(filter(None, [*words, outcome and translate(Outcome(outcome).label)]))

    sheet, rulings = result["sheet"], []
    if "offender" in sheet:
        rulings.append(
            gettext("ruled against team %(team)s", pgettext("singles", "ruled against player %(team)s"))
            % {"team": sheet["offender"]}
        )
    if "decider" in sheet or "decided_by" in result:
        rulings.append(gettext(Decider(result.get("decided_by", Decider.EXTRA_HAND)).words.short))
    games = (
        gettext("%(marks)s (%(how)s)") % {"marks": gettext("Game %(game)s") % {"game": number}, "how": _result(game)}
        for number, game in enumerate(result.get("games", ()), start=1)
    )
    return listed([*(side(**earned) for earned in result["sides"]), *rulings, *games])


def _ruling(ruling: Mapping[str, Any], snapshot: Snapshot) -> str:
    teams = (
        gettext("Team %(team)s", pgettext("singles", "Player %(team)s")) % {"team": team} for team in ruling["teams"]
    )
    return listed([*teams, *terms(snapshot, ruling["values"])])


def _group(name: str) -> str:
    return (
        gettext("Teams in group %(group)s", pgettext("singles", "Players in group %(group)s")) % {"group": name}
        if name
        else gettext("Teams in no group", pgettext("singles", "Players in no group"))
    )


def _tables(tables: Mapping[str, list[int]]) -> str:
    in_order = sorted(tables.items(), key=lambda table: int(table[0]))
    return listed(f"{_table(number)} {'–'.join(map(str, teams))}" for number, teams in in_order)


def _planned(stages: list[Mapping[str, Any]]) -> str:
    return " → ".join(f"{translate(FORMATS[stage['format']].label)} ({stage['teams']})" for stage in stages)


VALUES: dict[str, tuple[str, Callable[[Any], str]]] = {
    "name": (gettext_noop("Title"), _plain),
    "date": (gettext_noop("Date"), _plain),
    "venue": (gettext_noop("Venue"), _plain),
    "host": (gettext_noop("Organizing body"), _plain),
    "rules_text": (gettext_noop("Text on the rules page"), _plain),
    "certificate_title": (gettext_noop("Certificate's heading"), _plain),
    "certificate_text": (gettext_noop("Certificate's text"), _plain),
    "certificate_footer": (gettext_noop("Certificate's closing lines"), _plain),
    "timetable": (gettext_noop("Timetable"), _plain),
    "officials": (gettext_noop("Officials"), _plain),
    "players": (gettext_noop("Players"), _plain),
    "unit": (gettext_noop("Unit"), _plain),
    "team_name": (gettext_noop("Team name", pgettext("singles", "Alias")), _plain),
    "leader": (gettext_noop("Leader"), _plain),
    "group": (gettext_noop("Group"), _plain),
    "fixed_table": (gettext_noop("Fixed table"), _plain),
    "entrants": (
        gettext_noop("Teams that went through, by seed", pgettext("singles", "Players who went through, by seed")),
        _plain,
    ),
    "planned_stages": (gettext_noop("Stages planned"), _planned),
    "carries_points": (gettext_noop("Points carried over"), _plain),
    "status": (gettext_noop("Status"), lambda status: str(Status(status).label)),
    "sign_up_open": (gettext_noop("Sign-up is open"), _plain),
    "sign_up_deadline": (gettext_noop("Deadline"), _plain),
    "sign_up_note": (gettext_noop("Note to entrants"), _plain),
    "listed_units": (gettext_noop("Units and quotas"), _plain),
    "seed": (gettext_noop("Seed"), _plain),
    "top": (gettext_noop("Seeded"), _plain),
    "order": (gettext_noop("Order drawn"), _plain),
    "tables": (gettext_noop("Tables"), _tables),
    "byes": (gettext_noop("Bye"), _plain),
    "table_range": (gettext_noop("Tables"), _plain),
    "time_left": (gettext_noop("Time left"), _plain),
    "result": (gettext_noop("Result"), _result),
}
"""For each key that `before` and `after` may hold: its label, and how its value is worded."""
