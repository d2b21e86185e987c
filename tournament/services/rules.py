"""Changing the rules of an event that exists."""

from collections.abc import Mapping
from typing import Any

from scoring.fields import write_fields
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.models import Event
from tournament.queries.log import Action
from tournament.queries.snapshot import Snapshot
from tournament.refusals import WrongMoment
from tournament.services.changes import Actor, Change, changing


def override_rules(change: Change, snapshot: Snapshot, overrides: Mapping[str, Any]) -> None:
    rules = snapshot.game.read_rules({**change.event.rules, **overrides})
    old, new = write_fields(snapshot.rules), write_fields(rules)
    changed = [key for key in new if new[key] != old[key]]
    if not changed:
        return
    change.need_unfinished()
    paired = len(snapshot.rounds) + bool(snapshot.draft)
    if rules.rounds < paired:
        raise BadInput(_("%(paired)s rounds are paired already."), paired=paired, field="rounds")
    if snapshot.rounds and changed != ["rounds"]:
        change.need_reason(_("Play has begun, so a change to the rules needs a reason."))
    change.update_event(rules=new)
    change.log(
        Action.CHANGE_RULES,
        before={"rules": {key: old[key] for key in changed}},
        after={"rules": {key: new[key] for key in changed}},
    )


def add_round(event: Event, actor: Actor, number: int, reason: str = "") -> None:
    """Plan one more round at the end. Naming its number keeps a double click from adding two."""
    with changing(event, actor, reason) as (change, snapshot):
        if number != snapshot.planned_rounds + 1:
            raise WrongMoment(_("%(rounds)s rounds are planned already."), rounds=snapshot.planned_rounds)
        change.update_event(rules=write_fields(snapshot.game.read_rules({**change.event.rules, "rounds": number})))
        change.log(Action.ADD_ROUND, round=number)
