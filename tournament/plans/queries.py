"""How an event is expected to go: the stages that have begun, and those that are planned."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from scoring.day_plans import DayPlan, StageOutlook, even_groups, stage_after
from scoring.limits import MAX_ROUNDS
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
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
