"""How an event is expected to go: the stages that have begun, those that are planned, and its timetable."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from django.utils.translation import gettext

from scoring.day_plans import DayPlan, StageOutlook, even_groups, stage_after
from scoring.formats import FORMATS, Group
from scoring.limits import MAX_ROUNDS
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.core.words import in_a_row, translate
from tournament.events.queries.wording import ProgrammeWording, programme_wording_of
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import without_partners

USUAL_FIELD = 32
"""What a plan is drawn for while nothing says how many teams will come."""


@dataclass(frozen=True)
class Outlook:
    stages: Sequence[StageOutlook]
    """Up to the first that cannot work."""
    problem: Message | None = None
    field: str | None = None
    """The part of that stage that is at fault."""

    @property
    def warnings(self) -> list[Message]:
        return [stage.warning for stage in self.stages if stage.warning]


def expected_teams(snapshot: Snapshot, plan: DayPlan) -> int:
    entered = len(snapshot.active)
    if snapshot.event.drawn_at:
        return entered
    if snapshot.draws_partners:
        entered += len(without_partners(snapshot.event)) // snapshot.team_size
    return max(plan.teams or 0, entered) or snapshot.rules.max_teams or USUAL_FIELD


def groups_to_come(snapshot: Snapshot, plan: DayPlan) -> list[str]:
    """Return a group for each team that is expected and not yet entered. They join the roster's groups in turn."""
    missing = expected_teams(snapshot, plan) - len(snapshot.active)
    return list(islice(cycle(snapshot.stages[0].group_names or [""]), missing))


def outlook_of(snapshot: Snapshot, plan: DayPlan) -> Outlook:
    game, stages = snapshot.game, _begun(snapshot, plan)
    for request in plan.after(snapshot.stage.number):
        try:
            rules = game.read_stage_rules(snapshot.rules, game.suited_to_format(request.rules, snapshot.rules))
            stage = stage_after(stages[-1], request, rules)
            if (rounds := sum(one.rounds for one in (*stages, stage))) > MAX_ROUNDS:
                text = _("That takes %(rounds)s rounds in all, and an event can have at most %(limit)s.")
                raise BadInput(text, rounds=rounds, limit=MAX_ROUNDS)
        except BadInput as refusal:
            text = _("Stage %(stage)s cannot work as planned: %(problem)s")
            return Outlook(stages, Message(text, stage=len(stages) + 1, problem=refusal.message), refusal.field)
        stages.append(stage)
    return Outlook(stages)


def groups_still_to_deal(snapshot: Snapshot, plan: DayPlan) -> bool:
    return plan.groups > 1 and not (snapshot.rounds or snapshot.draft or snapshot.stage.group_names)


def rounds_by_stage(snapshot: Snapshot) -> list[tuple[StageOutlook, range]]:
    """Return each stage, begun or planned, with the numbers of its rounds."""
    stages, last = outlook_of(snapshot, snapshot.plan).stages, 0
    found = []
    for stage in stages[: len(snapshot.stages)] if snapshot.finished else stages:
        first = last + 1
        if stage.number < len(snapshot.stages) or snapshot.finished:
            last += len(snapshot.rounds_of(snapshot.stage_numbered(stage.number)))
        elif stage.number == len(snapshot.stages) and snapshot.rounds:
            last = snapshot.planned_rounds
        else:
            last += stage.rounds
        found.append((stage, range(first, last + 1)))
    return found


def programme_wording(snapshot: Snapshot) -> ProgrammeWording:
    """Return the organizer's timetable and officials, or in place of either what the plan and the cards say."""
    own = programme_wording_of(snapshot.event)
    return ProgrammeWording(own.timetable or "\n".join(_timetable(snapshot)), own.officials or _officials(snapshot))


def _timetable(snapshot: Snapshot) -> Iterator[str]:
    """A round has its time as far as the start and the rounds' lengths are known."""
    plan, stages = snapshot.plan, rounds_by_stage(snapshot)
    start = 60 * plan.starts_at.hour + plan.starts_at.minute if plan.starts_at else None
    for stage, numbers in stages:
        bracket, minutes = FORMATS[stage.rules.format].bracket, stage.rules.minutes
        size = max(stage.groups.values())
        if snapshot.rounds and stage.number <= len(snapshot.stages):
            size = max(map(len, snapshot.scheduled_teams(snapshot.stage_numbered(stage.number)).values()))
        matches = bracket(Group(stage.rules, stage.sides, range(1, size + 1))).rounds if bracket else ()
        for depth, number in enumerate(numbers):
            name = matches[depth][0].name if depth < len(matches) else stage.label if len(stages) > 1 else None
            words = [gettext("Round %(round)s") % {"round": number}, *([translate(name)] if name else [])]
            end = None if start is None or minutes is None else start + minutes
            time = "–".join(f"{one // 60 % 24}:{one % 60:02}" for one in (start, end) if one is not None)
            yield f"{time} {' · '.join(words)}".strip()
            start = end and end + plan.break_minutes


def _officials(snapshot: Snapshot) -> str:
    cards = snapshot.event.referees.filter(revoked_at=None).order_by("id").values_list("name", flat=True)
    names = in_a_row(dict.fromkeys(cards))
    return gettext("Chief referee:\nDeputy chief referee:\nPairings and records:\nReferees: %(names)s") % {
        "names": names
    }


def _begun(snapshot: Snapshot, plan: DayPlan) -> list[StageOutlook]:
    """The stage being played counts only the teams that could still go through."""
    sides, stages = snapshot.game.sides, []
    for stage in snapshot.stages:
        gone = snapshot.gone if stage is snapshot.stage else ()
        sizes = {name: size for name, teams in stage.groups.items() if (size := len(set(teams).difference(gone)))}
        if not snapshot.rounds and not stage.group_names:
            sizes = even_groups(expected_teams(snapshot, plan), plan.groups)
        elif not snapshot.rounds:
            sizes = dict(Counter(sizes) + Counter(groups_to_come(snapshot, plan)))
        stages.append(StageOutlook(stage.number, stage.rules, sizes or {"": 0}, sides, stage.has_sections))
    return stages
