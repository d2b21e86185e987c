"""Previewing and importing a roster: what it holds, set against what the event has entered already."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from django.core.files.uploadedfile import UploadedFile

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, Message, excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.text import clean_line
from tournament.models import Event
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, event_transaction_with_snapshot
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import leaders_phones_of, phones_of, without_partners
from tournament.teams.rosters.files import Source, open_sources
from tournament.teams.rosters.grid import Grid, check_size, check_together
from tournament.teams.rosters.inquiry import ANSWER_KEY, Inquiry, folded
from tournament.teams.rosters.numbering import numbered_sheets, numbers_for
from tournament.teams.rosters.reading import read_roster
from tournament.teams.rosters.roster import ListedTeam, Problem, Roster, Severity, Size
from tournament.teams.services.entries import Person, TeamEntry, name_key, players_key, same_unit, warnings_about
from tournament.teams.services.partners import add_individuals, already_entered, namesakes_of
from tournament.teams.services.roster_groups import for_this_division, spelt_alike
from tournament.teams.services.teams import add_entries
from tournament.teams.services.unit_forms import Difference, apply_difference, difference_of


@dataclass(frozen=True)
class NewTeam:
    listed: ListedTeam
    entry: TeamEntry
    number: int


@dataclass(frozen=True)
class RosterReport:
    """What importing a roster would do, or has done."""

    roster: Roster
    teams: Sequence[NewTeam]
    skipped: int
    problems: Sequence[Problem]
    """Errors, open questions and warnings, in the order of the roster."""
    questions: Sequence[Problem]
    """Open or answered."""
    differences: Mapping[str, Difference]
    """By the key of their question."""
    replaced: Sequence[Difference]
    elsewhere: int = 0
    """How many are left for another division to import."""

    @property
    def groups(self) -> dict[str, int]:
        """How many new teams each group has. Those with none are under the empty name."""
        return dict(Counter(team.entry.group for team in self.teams))

    @property
    def units(self) -> set[str]:
        return {team.entry.unit for team in self.teams} - {""}

    @property
    def revised(self) -> list[NewTeam]:
        """The entered teams that a corrected form changes, as they will be."""
        listed = self.roster.teams
        return [NewTeam(listed[one.index], one.new, one.team.number) for each in self.replaced for one in each.changed]

    @property
    def obstacles(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level is not Severity.WARNING]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level is Severity.ERROR]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level is Severity.WARNING]


def entry_size_of(snapshot: Snapshot) -> Size:
    if snapshot.draws_partners:
        return Size(1, 1)
    return Size(snapshot.team_size, snapshot.side_size, snapshot.rules.most_reserves)


def open_roster(
    event: Event, files: Sequence["UploadedFile[bytes]"], text: str, before: Sequence[Grid] = ()
) -> tuple[Grid, ...]:
    """Return the sheets of the files, or else of the text, after those that were opened before."""
    if not files and not text.strip():
        raise BadInput(_("Choose a file or paste the list."))
    check_size(sum(file.size or 0 for file in files))
    taken = {grid.file for grid in before}
    sources = []
    for file in files:
        name = clean_line((file.name or "")[-80:], _("Choose a file"), "file")
        name = next(each for copy in count(1) if (each := name if copy == 1 else f"({copy}) {name}") not in taken)
        taken.add(name)
        sources.append(Source(name, file.read()))
    grids = (*before, *open_sources(sources or [Source("", text)], snapshot_of(event.slug).entry_size))
    check_together(grids)
    return grids


def preview_roster(
    event: Event, grids: Sequence[Grid], answers: Mapping[str, str], *, accept: bool = False
) -> RosterReport:
    snapshot, inquiry = snapshot_of(event.slug), _inquiry(answers, accept)
    return _report(read_roster(grids, entry_size_of(snapshot), inquiry), inquiry, snapshot)


def import_roster(
    event: Event,
    actor: Actor,
    grids: Sequence[Grid],
    answers: Mapping[str, str],
    reason: str = "",
    *,
    accept: bool = False,
) -> RosterReport:
    """Enter every new team, or none if the report has an error or an open question."""
    inquiry = _inquiry(answers, accept)
    roster = read_roster(grids, entry_size_of(snapshot_of(event.slug)), inquiry)
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        report = _report(roster, inquiry, snapshot)
        if report.obstacles:
            return report
        if snapshot.draws_partners:
            add_individuals(change, snapshot, [team.entry for team in report.teams])
            return report
        warnings = [
            Problem(roster.forms()[difference.unit][0], (1,), Severity.WARNING, warning, key=difference.key)
            for difference in report.replaced
            for warning in apply_difference(change, snapshot, difference)
        ]
        add_entries(change, snapshot, [team.entry for team in report.teams], [team.number for team in report.teams])
        return replace(report, problems=[*report.problems, *warnings])


def _inquiry(answers: Mapping[str, str], accept: bool) -> Inquiry:
    for key in answers:
        if not ANSWER_KEY.fullmatch(key):
            raise BadInput(
                _("“%(given)s” is not the key of a question or a correction."), given=excerpt(key), field="answers"
            )
    return Inquiry(answers, accept)


def _report(roster: Roster, inquiry: Inquiry, snapshot: Snapshot) -> RosterReport:
    if snapshot.draws_partners:
        return _report_of_individuals(roster, inquiry, snapshot)
    listed = roster.teams
    sound = spelt_alike(dict(_entries(listed, entry_size_of(snapshot), inquiry)), snapshot)
    entries = dict(for_this_division(roster, sound, snapshot, inquiry))
    differences = list(_differences(roster, entries, snapshot))
    replaced = [each for each in differences if _replaces(each, inquiry.about(roster.forms()[each.unit][0]))]
    revised = {revision.index: revision.new for each in replaced for revision in each.changed}
    removed = {team.number for each in replaced for team in each.removed}
    outgoing = removed | {revision.team.number for each in replaced for revision in each.changed}
    staying = replace(
        snapshot, teams={number: team for number, team in snapshot.teams.items() if number not in outgoing}
    )
    repeats = set(_repeats(listed, entries, revised, staying, inquiry))
    new = {index: entry for index, entry in entries.items() if index not in repeats and index not in revised}
    coming = sorted((new | revised).items())
    for place, message in warnings_about([entry for _index, entry in coming], staying):
        team = listed[coming[place][0]]
        inquiry.about(team.sheet).warn([team.row], message)
    freed = set() if snapshot.rounds or snapshot.draft else removed
    numbers = numbers_for([listed[index] for index in new], snapshot.teams, freed, inquiry)
    teams = [NewTeam(listed[index], new[index], number) for index, number in zip(new, numbers, strict=True)]
    if too_many := teams[MAX_TEAMS - len(snapshot.teams) :]:
        text = _(
            "An event can hold at most %(limit)s teams.",
            pgettext("singles", "An event can hold at most %(limit)s players."),
        )
        inquiry.about(too_many[0].listed.sheet).error(too_many[0].listed.row, Message(text, limit=MAX_TEAMS))
    by_key = {each.key: each for each in differences}
    problems, elsewhere = folded(inquiry.problems), len(sound) - len(entries)
    return RosterReport(roster, teams, len(repeats), problems, inquiry.asked, by_key, replaced, elsewhere)


def _report_of_individuals(roster: Roster, inquiry: Inquiry, snapshot: Snapshot) -> RosterReport:
    """Skip those who are entered already, and warn of namesakes. An individual has no number, team name or group."""
    listed = [replace(team, number="", name="", group="") for team in roster.teams]
    people = [(listed[index], entry) for index, entry in _entries(listed, Size(1, 1), inquiry)]
    known = already_entered([entry for _team, entry in people], snapshot)
    for team, entry in (people[index] for index in known):
        inquiry.about(team.sheet).warn(
            [team.row], Message(_("%(names)s: entered already, so skipped."), names=entry.label)
        )
    new = [one for index, one in enumerate(people) if index not in known]
    for index, message in namesakes_of([entry for _team, entry in new], snapshot):
        inquiry.about(new[index][0].sheet).warn([new[index][0].row], message)
    numbered = enumerate(new, len(without_partners(snapshot.event)) + 1)
    teams = [NewTeam(team, entry, number) for number, (team, entry) in numbered]
    return RosterReport(roster, teams, len(known), folded(inquiry.problems), inquiry.asked, {}, [])


def _entries(listed: Sequence[ListedTeam], size: Size, inquiry: Inquiry) -> Iterator[tuple[int, TeamEntry]]:
    """Yield each team that can be stored, by its index. A label such as 01A is no number, and is kept as its name."""
    labelled, numbered = defaultdict(list), numbered_sheets(listed)
    for index, team in enumerate(listed):
        label = "" if team.sheet in numbered else team.number
        players = [Person(player.name, player.phone) for player in team.players]
        name = " ".join(filter(None, (label, team.name)))
        leader = (team.leader.name, team.leader.phone) if team.leader else ("", "")
        try:
            yield index, TeamEntry(players, team.unit, name, team.group, *leader).cleaned(size.players, size.reserves)
        except BadInput as refusal:
            inquiry.about(team.sheet).error(team.row, refusal.message)
        if label:
            labelled[team.sheet].append(team)
    for sheet, teams in labelled.items():
        text = _("A label such as “%(text)s” cannot be the number, so it is shown beside the names.")
        inquiry.about(sheet).warn((team.row for team in teams), Message(text, text=excerpt(teams[0].number)))


def _differences(roster: Roster, entries: Mapping[int, TeamEntry], snapshot: Snapshot) -> Iterator[Difference]:
    """Yield how each unit's form would change or take out teams that the unit has entered."""
    entered: defaultdict[str, list[TeamInfo]] = defaultdict(list)
    for team in snapshot.teams.values():
        entered[name_key(team.unit)].append(team)
    listed: defaultdict[str, dict[int, TeamEntry]] = defaultdict(dict)
    for index, entry in entries.items():
        listed[name_key(entry.unit)][index] = entry
    units = {name_key(unit): unit for unit in roster.forms() if name_key(unit) in entered}
    if not units:
        return
    phones, leaders = phones_of(snapshot.event), leaders_phones_of(snapshot.event)
    for key, unit in units.items():
        difference = difference_of(
            unit, listed[key], entered[key], lambda team: TeamEntry.of(team, phones[team.number], leaders[team.number])
        )
        if difference.changed or difference.removed:
            yield difference


def _replaces(difference: Difference, inquiry: Inquiry) -> bool:
    options = {"replace": Message(_("Replace its entries")), "add": Message(_("Only add what is new"))}
    if not difference.changed and not difference.kept:  # With nobody in common it is more likely a supplement.
        options = dict(reversed(options.items()))
    text = _("%(unit)s has entered already, and this form differs. Does it replace what was entered?")
    return inquiry.ask_under(difference.key, [1], Message(text, unit=difference.unit), options) == "replace"


def _repeats(
    listed: Sequence[ListedTeam],
    entries: Mapping[int, TeamEntry],
    revised: Collection[int],
    snapshot: Snapshot,
    inquiry: Inquiry,
) -> Iterator[int]:
    """Yield the index of each team to skip as a repeat.

    The same partners are the same team, even if their unit is now spelt differently. A single name is weaker
    evidence: it may be listed twice, and matches one entered player, who must not be of another unit.
    """
    alone = snapshot.entry_size == 1
    entered: defaultdict[tuple[str, ...], list[TeamInfo]] = defaultdict(list)
    for known in snapshot.teams.values():
        entered[players_key(known.players)].append(known)
    firsts: dict[tuple[tuple[str, ...], str], ListedTeam] = {}
    for index, entry in entries.items():
        team, namesakes = listed[index], entered[players_key(entry.names)]
        first = firsts.setdefault((players_key(entry.names), name_key(entry.unit) * alone), team)
        match = next((known for known in namesakes if not alone or same_unit(known.unit, entry.unit)), None)
        if index in revised:
            continue
        if match:
            if alone:
                namesakes.remove(match)
            text = _(
                "%(names)s: already entered as team %(team)s, so skipped.",
                pgettext("singles", "%(names)s: already entered as player %(team)s, so skipped."),
            )
            inquiry.about(team.sheet).warn([team.row], Message(text, names=entry.label, team=match.number))
            yield index
        elif first is not team and (not alone or (first.sheet != team.sheet and _is_one_person(team, inquiry))):
            inquiry.about(team.sheet).warn(
                [team.row], Message(_("%(names)s: listed before, so skipped."), names=entry.label)
            )
            yield index


def _is_one_person(team: ListedTeam, inquiry: Inquiry) -> bool:
    message = Message(
        _("Some names are on an earlier sheet too, such as %(name)s. Are they the same people?"),
        name=team.players[0].name,
    )
    options = {"same": Message(_("The same people")), "namesakes": Message(_("Others of the same name"))}
    return inquiry.about(team.sheet).ask("namesakes", [team.row], message, options) == "same"
