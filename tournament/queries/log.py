"""What the log can record, and how a result is written into it."""

from enum import Enum
from typing import Any

from scoring.messages import gettext_noop as _
from scoring.verdicts import Verdict


class Action(Enum):
    """The code that is stored, and the sentence that it is read as. An entry's subject fills the blanks."""

    sentence: str

    def __new__(cls, code: str, sentence: str = "") -> "Action":
        action = object.__new__(cls)
        action._value_, action.sentence = code, sentence
        return action

    CREATE_EVENT = "create_event", _("Created the event")
    EDIT_EVENT = "edit_event", _("Edited the event's details")
    CHANGE_RULES = "change_rules", _("Changed the rules")
    FINISH_EVENT = "finish_event", _("Finished the event after round %(round)s")
    REOPEN_EVENT = "reopen_event", _("Reopened the event")

    INVITE_ORGANIZER = "invite_organizer", _("Invited %(name)s to help organize")
    REVOKE_INVITATION = "revoke_invitation", _("Revoked the invitation for %(name)s")
    ADD_ORGANIZER = "add_organizer", _("%(name)s became an organizer")
    REMOVE_ORGANIZER = "remove_organizer", _("Removed the organizer %(name)s")

    ENTER_TEAM = "enter_team", _("Entered team %(team)s")
    EDIT_TEAM = "edit_team", _("Edited team %(team)s")
    REMOVE_TEAM = "remove_team", _("Removed team %(team)s")
    WITHDRAW_TEAM = "withdraw_team", _("Withdrew team %(team)s")
    DISQUALIFY_TEAM = "disqualify_team", _("Disqualified team %(team)s")
    REINSTATE_TEAM = "reinstate_team", _("Reinstated team %(team)s")

    DRAW = "draw", _("Made the draw")
    SET_GROUPS = "set_groups", _("Put teams into groups")
    START_STAGE = "start_stage", _("Started stage %(stage)s")
    TAKE_BACK_STAGE = "take_back_stage", _("Took back stage %(stage)s")
    MAKE_RULING = "make_ruling", _("Made a ruling on team %(teams)s")
    REVOKE_RULING = "revoke_ruling", _("Revoked a ruling on team %(teams)s")
    ADD_ROUND = "add_round", _("Added round %(round)s")
    PAIR_ROUND = "pair_round", _("Paired round %(round)s")
    PAIR_BY_HAND = "pair_by_hand", _("Paired round %(round)s by hand")
    RESEAT_ROUND = "reseat_round", _("Changed the seating of round %(round)s")
    PUBLISH_ROUND = "publish_round", _("Published round %(round)s")
    DISCARD_DRAFT = "discard_draft", _("Discarded the draft of round %(round)s")
    TAKE_BACK_ROUND = "take_back_round", _("Took back round %(round)s")

    RECORD_RESULT = "record_result", _("Entered round %(round)s, table %(table)s")
    CORRECT_RESULT = "correct_result", _("Corrected round %(round)s, table %(table)s")
    VOID_RESULT = "void_result", _("Voided round %(round)s, table %(table)s")


def logged_result(verdict: Verdict) -> dict[str, Any]:
    """The sheet, and what it came to under the rules of the time."""
    sides = [
        {"team": team, "mark": earned.mark, "outcome": earned.outcome, "absent": earned.absent}
        for team, earned in verdict.sides.items()
    ]
    return {"sheet": verdict.sheet, "finished": verdict.finished, "sides": sides}
