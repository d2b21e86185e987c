"""The facts of an event. Whatever can be derived from them is never stored."""

from tournament.models.accounts import Invitation, LoginAttempt, User
from tournament.models.events import Event, Stamp
from tournament.models.hall import Announcement, PhoneVisit, PrintedAddress, RoundClock
from tournament.models.jobs import Job, JobState
from tournament.models.log import LogEntry
from tournament.models.meets import Identity, Meet
from tournament.models.play import Appearance, LineUp, Round, Seat, Stage, StageEntry, Table
from tournament.models.results import Referee, Report, ReportStatus, Result, SelfReporting
from tournament.models.rulings import OrderedTeam, Ruling, RulingKind
from tournament.models.signup import Admission, Attendance, SignUp
from tournament.models.teams import Individual, Player, Status, Team, Unit
from tournament.models.wording import Wording

__all__ = [
    "Admission",
    "Announcement",
    "Appearance",
    "Attendance",
    "Event",
    "Identity",
    "Individual",
    "Invitation",
    "Job",
    "JobState",
    "LineUp",
    "LogEntry",
    "LoginAttempt",
    "Meet",
    "OrderedTeam",
    "PhoneVisit",
    "Player",
    "PrintedAddress",
    "Referee",
    "Report",
    "ReportStatus",
    "Result",
    "Round",
    "RoundClock",
    "Ruling",
    "RulingKind",
    "Seat",
    "SelfReporting",
    "SignUp",
    "Stage",
    "StageEntry",
    "Stamp",
    "Status",
    "Table",
    "Team",
    "Unit",
    "User",
    "Wording",
]
