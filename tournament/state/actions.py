"""What the log can record, and how a result is written into it."""

from enum import Enum
from typing import Any

from scoring.messages import gettext_noop as _
from scoring.messages import pgettext
from scoring.verdicts import Verdict


class Action(Enum):
    """The code that is stored, and the sentence that it is read as. An entry's subject fills the blanks."""

    sentence: str

    def __new__(cls, code: str, sentence: str = "") -> "Action":
        action = object.__new__(cls)
        action._value_, action.sentence = code, sentence
        return action

    CREATE_EVENT = "create_event", _("Created the event")
    COPY_EVENT = "copy_event", _("Copied the set-up of “%(source)s”")
    JOIN_MEET = "join_meet", _("Made the event part of “%(name)s”")
    LEAVE_MEET = "leave_meet", _("Took the event out of “%(name)s”")
    EDIT_MEET = "edit_meet", _("Changed the settings of “%(name)s”")
    MOVE_TO_DIVISION = "move_to_division", _("Put entries in the division “%(name)s” (%(count)s)")
    JOIN_PEOPLE = "join_people", _("Counted %(name)s as one person with an entrant of another event")
    PART_PEOPLE = "part_people", _("Counted %(name)s apart from a namesake")
    UNDO_DRAW = "undo_draw", _("Undid the draw, as none of those drawn is left")
    EDIT_EVENT = "edit_event", _("Edited the event's details")
    CHANGE_RULES = "change_rules", _("Changed the rules")
    CHANGE_STAGE_RULES = "change_stage_rules", _("Changed the rules of stage %(stage)s")
    EDIT_RULES_TEXT = "edit_rules_text", _("Edited the text on the rules page")
    EDIT_CERTIFICATE = "edit_certificate", _("Edited the wording of the certificates")
    EDIT_UNIT_CERTIFICATE = "edit_unit_certificate", _("Edited the wording of the units' certificates")
    EDIT_PROGRAMME = "edit_programme", _("Edited the programme")
    FINISH_EVENT = "finish_event", _("Finished the event after round %(round)s")
    REOPEN_EVENT = "reopen_event", _("Reopened the event")
    IMPORT_ARCHIVE = "import_archive", _("Imported the event from an archive")
    RESTORE_BACKUP = "restore_backup", _("Restored the backup %(name)s")
    ERASE_PHONES = "erase_phones", _("Erased the phone numbers (%(count)s)")
    ERASE_MOVED_PHONES = "erase_moved_phones", _("Erased the phone numbers of another division (%(count)s)")

    INVITE_ORGANIZER = "invite_organizer", _("Invited %(name)s to help organize")
    REVOKE_INVITATION = "revoke_invitation", _("Revoked the invitation for %(name)s")
    ADD_ORGANIZER = "add_organizer", _("%(name)s became an organizer")
    REMOVE_ORGANIZER = "remove_organizer", _("Removed the organizer %(name)s")

    ENTER_TEAM = "enter_team", _("Entered team %(team)s", pgettext("singles", "Entered player %(team)s"))
    EDIT_TEAM = "edit_team", _("Edited team %(team)s", pgettext("singles", "Edited player %(team)s"))
    SUBSTITUTE = (
        "substitute",
        _("Made a substitution in team %(team)s", pgettext("singles", "Put a substitute in for player %(team)s")),
    )
    REMOVE_TEAM = "remove_team", _("Removed team %(team)s", pgettext("singles", "Removed player %(team)s"))
    WITHDRAW_TEAM = "withdraw_team", _("Withdrew team %(team)s", pgettext("singles", "Withdrew player %(team)s"))
    DISQUALIFY_TEAM = (
        "disqualify_team",
        _("Disqualified team %(team)s", pgettext("singles", "Disqualified player %(team)s")),
    )
    REVOKE_DISQUALIFICATION = (
        "revoke_disqualification",
        _(
            "Revoked the disqualification of team %(team)s",
            pgettext("singles", "Revoked the disqualification of player %(team)s"),
        ),
    )
    REINSTATE_TEAM = "reinstate_team", _("Reinstated team %(team)s", pgettext("singles", "Reinstated player %(team)s"))

    ENTER_INDIVIDUAL = "enter_individual", _("Put %(names)s on the list for partners by lot")
    REMOVE_INDIVIDUAL = "remove_individual", _("Took %(names)s off the list for partners by lot")
    DRAW_PARTNERS = "draw_partners", _("Drew the partners")

    SET_UP_SIGN_UP = "set_up_sign_up", _("Changed the settings of sign-up")
    LIST_UNITS = "list_units", _("Changed the list of units")
    SIGN_UP = "sign_up", _("%(names)s signed up")
    JOIN_WAITING_LIST = "join_waiting_list", _("%(names)s joined the waiting list")
    AMEND_SIGN_UP = "amend_sign_up", _("%(names)s amended their sign-up")
    CANCEL_SIGN_UP = "cancel_sign_up", _("%(names)s cancelled their sign-up")
    ADMIT_SIGN_UP = "admit_sign_up", _("Admitted %(names)s from the waiting list")
    TURN_DOWN_SIGN_UP = "turn_down_sign_up", _("Took %(names)s off the waiting list")

    OPEN_CHECK_IN = "open_check_in", _("Turned on self check-in")
    CLOSE_CHECK_IN = "close_check_in", _("Turned off self check-in")
    CHECK_IN = "check_in", _("Checked team %(team)s in", pgettext("singles", "Checked player %(team)s in"))
    UNDO_CHECK_IN = (
        "undo_check_in",
        _("Undid the check-in of team %(team)s", pgettext("singles", "Undid the check-in of player %(team)s")),
    )
    LEAVE_OUT_ABSENTEES = (
        "leave_out_absentees",
        _("Left out the absent teams %(teams)s", pgettext("singles", "Left out the absent players %(teams)s")),
    )
    BRING_BACK_ABSENTEES = (
        "bring_back_absentees",
        _("Brought back the absent teams %(teams)s", pgettext("singles", "Brought back the absent players %(teams)s")),
    )

    DRAW = "draw", _("Made the draw")
    SET_GROUPS = "set_groups", _("Set the groups")
    CHANGE_PLAN = "change_plan", _("Changed the plan of the day")
    START_STAGE = "start_stage", _("Started stage %(stage)s")
    TAKE_BACK_STAGE = "take_back_stage", _("Took back stage %(stage)s")
    MAKE_RULING = (
        "make_ruling",
        _("Made a ruling on team %(teams)s", pgettext("singles", "Made a ruling on player %(teams)s")),
    )
    REVOKE_RULING = (
        "revoke_ruling",
        _("Revoked a ruling on team %(teams)s", pgettext("singles", "Revoked a ruling on player %(teams)s")),
    )
    ADD_ROUND = "add_round", _("Added round %(round)s")
    PAIR_ROUND = "pair_round", _("Paired round %(round)s")
    PAIR_BY_HAND = "pair_by_hand", _("Paired round %(round)s by hand")
    RESEAT_ROUND = "reseat_round", _("Changed the seating of round %(round)s")
    PUBLISH_ROUND = "publish_round", _("Published round %(round)s")
    DISCARD_DRAFT = "discard_draft", _("Discarded the draft of round %(round)s")
    TAKE_BACK_ROUND = "take_back_round", _("Took back round %(round)s")

    SEND_LINE_UP = "send_line_up", _("Gave number %(team)s's line-up for round %(round)s")
    REVEAL_LINE_UPS = "reveal_line_ups", _("Revealed the line-ups of number %(teams)s in round %(round)s")
    DECIDE_MATCH = "decide_match", _("Named number %(team)s the winner of round %(round)s, match %(match)s")
    DROP_DECIDER = "drop_decider", _("Dropped number %(team)s's win by decider in round %(round)s")

    START_CLOCK = "start_clock", _("Started the clock of round %(round)s")
    PAUSE_CLOCK = "pause_clock", _("Paused the clock of round %(round)s")
    RESUME_CLOCK = "resume_clock", _("Resumed the clock of round %(round)s")
    EXTEND_CLOCK = "extend_clock", _("Added time to round %(round)s")
    RESET_CLOCK = "reset_clock", _("Reset the clock of round %(round)s")
    POST_ANNOUNCEMENT = "post_announcement", _("Announced “%(text)s”")
    REMOVE_ANNOUNCEMENT = "remove_announcement", _("Took down the announcement “%(text)s”")
    CHOOSE_ADDRESS = "choose_address", _("Chose %(address)s as the address for phones")
    FORGET_ADDRESS = "forget_address", _("Left the address for phones to be chosen automatically")
    REPLACE_CODES = "replace_codes", _("Replaced the printed codes for %(address)s")

    ADD_REFEREE = "add_referee", _("Made a referee's card for %(name)s")
    REPLACE_TEAM_CARD = (
        "replace_team_card",
        _("Replaced the card of team %(team)s", pgettext("singles", "Replaced the card of player %(team)s")),
    )
    REVOKE_REFEREE = "revoke_referee", _("Revoked the referee's card of %(name)s")
    START_SELF_REPORTING = "start_self_reporting", _("Let the tables report themselves")
    STOP_SELF_REPORTING = "stop_self_reporting", _("Stopped the tables reporting themselves")
    REPORT_RESULT = "report_result", _("Reported round %(round)s, table %(table)s")
    HOLD_REPORT = "hold_report", _("Sent an entry for round %(round)s, table %(table)s that went to the records desk")
    DISPUTE_REPORT = "dispute_report", _("Disputed the result of round %(round)s, table %(table)s")
    ACCEPT_REPORT = "accept_report", _("Accepted the entry by %(name)s for round %(round)s, table %(table)s")
    DISMISS_REPORT = "dismiss_report", _("Dismissed the entry by %(name)s for round %(round)s, table %(table)s")

    RECORD_RESULT = "record_result", _("Entered round %(round)s, table %(table)s")
    CORRECT_RESULT = "correct_result", _("Corrected round %(round)s, table %(table)s")
    VOID_RESULT = "void_result", _("Voided round %(round)s, table %(table)s")


def logged_result(verdict: Verdict) -> dict[str, Any]:
    """The sheet, and what it came to under the rules of the time."""
    sides = [
        {"team": team, "mark": earned.mark, "outcome": earned.outcome, "absent": earned.absent}
        for team, earned in verdict.sides.items()
    ]
    decided = {"decided_by": verdict.decided_by} if verdict.decided_by else {}
    games = {"games": list(map(logged_result, verdict.games))} if verdict.games else {}
    return {"sheet": verdict.sheet, "finished": verdict.finished, "sides": sides, **decided, **games}
