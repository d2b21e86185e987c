"""Where an event stands, and what keeps it from its next step."""

from enum import StrEnum

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.core.fingerprints import fingerprint
from tournament.pairing.queries.due import can_go_on
from tournament.state.records import RoundInfo
from tournament.state.snapshot import Snapshot


class Step(StrEnum):
    """The one thing to do next."""

    ENTER_TEAMS = "teams"
    DRAW = "draw"
    PAIR = "pair"
    PUBLISH = "publish"
    ENTER_RESULTS = "results"
    FINISH = "finish"
    DONE = "done"


def next_step(snapshot: Snapshot) -> Step:
    if snapshot.finished:
        return Step.DONE
    if snapshot.draft:
        return Step.PUBLISH
    if snapshot.complete_rounds < len(snapshot.rounds):
        return Step.ENTER_RESULTS
    if not can_go_on(snapshot):
        return Step.FINISH if snapshot.rounds else Step.ENTER_TEAMS
    if not snapshot.event.drawn_at:
        return Step.DRAW
    return Step.PAIR if len(snapshot.rounds) < snapshot.planned_rounds else Step.FINISH


def progress_fingerprint(snapshot: Snapshot) -> str:
    """Name how far the event has come and has yet to go, so that a step asked for on an old page can be refused."""
    return fingerprint((snapshot.stage.id, len(snapshot.rounds), snapshot.planned_rounds))


def round_in_play(snapshot: Snapshot) -> RoundInfo | None:
    """The round whose results are awaited: the latest with tables still out, or else the latest of all."""
    return next((played for played in reversed(snapshot.rounds) if not played.complete), snapshot.current)


def waiting_draft(snapshot: Snapshot) -> Message | None:
    if snapshot.draft is None:
        return None
    return Message(_("Round %(round)s is still a draft. Publish or discard it first."), round=snapshot.draft.number)


def missing_results(snapshot: Snapshot) -> Message | None:
    for played in snapshot.rounds:
        if played.still_out:
            return Message(
                _("Round %(round)s still lacks the result of table %(tables)s. Enter it, or a forfeit, first."),
                round=played.number,
                tables=[table.number for table in played.still_out],
            )
        if played.undecided:
            text = _("Match %(matches)s of round %(round)s is level. Name its winner first.")
            return Message(text, round=played.number, matches=[match.ordinal for match in played.undecided])
    return None
