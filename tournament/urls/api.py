from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from tournament.accounts import api as organizers
from tournament.backups import api as backups
from tournament.events.api import events, log, wording
from tournament.exports.api import jobs, workbooks
from tournament.hall.api import connection, notices
from tournament.meets import api as meets
from tournament.pairing import api as groups
from tournament.plans import api as plans
from tournament.results.api import referees, reports, results
from tournament.rounds.api import matches, rounds, stages
from tournament.rules_desk import api as rules_desk
from tournament.rulings import api as rulings
from tournament.signup.api import check_in, sign_ups
from tournament.standings import api as standings
from tournament.teams.api import partners, rosters, teams

app_name = "api"

of_an_event = [
    path("", events.OneEvent.as_view(), name="event"),
    path("teams/", teams.Teams.as_view(), name="teams"),
    path("teams/<int:number>/", teams.OneTeam.as_view(), name="team"),
    path("teams/<int:number>/substitutions/", teams.Substitutions.as_view(), name="substitutions"),
    path("teams/<int:number>/check-in/", check_in.TeamCheckIn.as_view(), name="team-check-in"),
    path("check-in/", check_in.CheckIn.as_view(), name="check-in"),
    path("check-in/scan/", check_in.Scan.as_view(), name="scan"),
    path("check-in/left-out/", check_in.LeftOut.as_view(), name="left-out"),
    path("sign-up/", sign_ups.SignUpSettings.as_view(), name="sign-up-settings"),
    path("sign-up/units/", sign_ups.ListedUnits.as_view(), name="units"),
    path("sign-ups/", sign_ups.SignUps.as_view(), name="sign-ups"),
    path("sign-ups/admit/", sign_ups.Admit.as_view(), name="admit"),
    path("sign-ups/turn-down/", sign_ups.TurnDown.as_view(), name="turn-down"),
    path("partners/", partners.Partners.as_view(), name="partners"),
    path("partners/add/", partners.AddIndividuals.as_view(), name="add-individuals"),
    path("partners/remove/", partners.RemoveIndividuals.as_view(), name="remove-individuals"),
    path("roster/", rosters.Roster.as_view(), name="roster"),
    path("roster/blank.xlsx", rosters.BlankRoster.as_view(), name="blank-roster"),
    path("copy/", events.Copy.as_view(), name="copy"),
    path("meet/", meets.MeetOfEvent.as_view(), name="meet-of-event"),
    path("meet/exports/", meets.MeetExports.as_view(), name="meet-book"),
    path("divisions/", meets.Divisions.as_view(), name="divisions"),
    path("divisions/from-groups/", meets.DivideByGroups.as_view(), name="divide"),
    path("qualifiers/", meets.Qualifiers.as_view(), name="qualifiers"),
    path("archive/", backups.Archive.as_view(), name="archive"),
    path("erase-phones/", backups.ErasePhones.as_view(), name="erase-phones"),
    path("teams/<int:number>/new-card/", referees.TeamCard.as_view(), name="new-team-card"),
    path("draw/", events.Draw.as_view(), name="draw"),
    path("rounds/", rounds.Rounds.as_view(), name="rounds"),
    path("rounds/<int:number>/", rounds.OneRound.as_view(), name="round"),
    path("rounds/<int:number>/publish/", rounds.Publish.as_view(), name="publish"),
    path("rounds/<int:number>/seating/", rounds.RoundSeating.as_view(), name="seating"),
    path("rounds/<int:number>/lineups/<int:team>/", matches.TeamLineUp.as_view(), name="line-up"),
    path("rounds/<int:number>/matches/<int:match>/decider/", matches.MatchDecider.as_view(), name="match-decider"),
    path("rounds/<int:number>/results/", results.RoundResults.as_view(), name="results"),
    path("rounds/<int:number>/tables/<int:table>/result/", results.TableResult.as_view(), name="result"),
    path("rounds/<int:number>/tables/<int:table>/ruling/", results.TableRuling.as_view(), name="table-ruling"),
    path("rounds/<int:number>/clock/", notices.RoundClock.as_view(), name="clock"),
    path("announcements/", notices.Announcements.as_view(), name="announcements"),
    path("announcements/<int:announcement_id>/", notices.OneAnnouncement.as_view(), name="announcement"),
    path("connection/", connection.HallConnection.as_view(), name="connection"),
    path("connection/codes-replaced/", connection.ReplacedCodes.as_view(), name="codes-replaced"),
    path("standings/", standings.EventStandings.as_view(), name="standings"),
    path("standings.xlsx", workbooks.StandingsWorkbook.as_view(), name="standings-workbook"),
    path("exports/", jobs.Exports.as_view(), name="exports"),
    path("jobs/<int:job_id>/", jobs.OneJob.as_view(), name="job"),
    path("jobs/<int:job_id>/file/", jobs.JobFile.as_view(), name="job-file"),
    path("player-standings/", standings.PlayerStandings.as_view(), name="player-standings"),
    path("unit-standings/", standings.UnitStandings.as_view(), name="unit-standings"),
    path("groups/", groups.Groups.as_view(), name="groups"),
    path("plan/", plans.Plan.as_view(), name="plan"),
    path("rehearsal/", plans.Rehearsal.as_view(), name="rehearsal"),
    path("stages/", stages.Stages.as_view(), name="stages"),
    path("stages/<int:number>/", stages.OneStage.as_view(), name="stage"),
    path("rulings/", rulings.Rulings.as_view(), name="rulings"),
    path("teams/<int:number>/status-preview/", rulings.StatusPreview.as_view(), name="status-preview"),
    path("teams/<int:number>/disqualification/", rulings.Disqualification.as_view(), name="disqualification"),
    path("rulings/<int:number>/", rulings.OneRuling.as_view(), name="ruling"),
    path("penalties/", rulings.Penalties.as_view(), name="penalties"),
    path("penalties/<int:number>/", rulings.OnePenalty.as_view(), name="penalty"),
    path("finish/", events.Finish.as_view(), name="finish"),
    path("reopen/", events.Reopen.as_view(), name="reopen"),
    path("organizers/", organizers.Organizers.as_view(), name="organizers"),
    path("organizers/<int:user_id>/", organizers.OneOrganizer.as_view(), name="organizer"),
    path("invitations/", organizers.Invitations.as_view(), name="invitations"),
    path("invitations/<int:invitation_id>/", organizers.OneInvitation.as_view(), name="invitation"),
    path("referees/", referees.Referees.as_view(), name="referees"),
    path("referees/<int:referee_id>/", referees.OneReferee.as_view(), name="referee"),
    path("self-reporting/", referees.SelfReportingSwitch.as_view(), name="self-reporting"),
    path("reports/", reports.Reports.as_view(), name="reports"),
    path("reports/<int:report_id>/accept/", reports.Accept.as_view(), name="accept-report"),
    path("reports/<int:report_id>/dismiss/", reports.Dismiss.as_view(), name="dismiss-report"),
    path("rules-text/", wording.RulesText.as_view(), name="rules-text"),
    path("certificate/", wording.Certificate.as_view(), name="certificate"),
    path("unit-certificate/", wording.UnitCertificate.as_view(), name="unit-certificate"),
    path("programme/", wording.Programme.as_view(), name="programme"),
    path("log/", log.Log.as_view(), name="log"),
]

of_a_meet = [
    path("", meets.OneMeet.as_view(), name="meet"),
    path("standings/", meets.PersonTotals.as_view(), name="meet-standings"),
    path("unit-standings/", meets.UnitTotals.as_view(), name="meet-unit-standings"),
    path("standings.xlsx", meets.TotalsWorkbook.as_view(), name="meet-workbook"),
    path("people/", meets.People.as_view(), name="meet-people"),
    path("people/join/", meets.JoinPeople.as_view(), name="join-people"),
    path("people/part/", meets.PartPerson.as_view(), name="part-person"),
    path("table-numbers/", meets.TableNumbers.as_view(), name="table-numbers"),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("account/join/", organizers.Join.as_view(), name="join"),
    path("account/password/", organizers.Password.as_view(), name="password"),
    path("k/sign-ups/<str:token>/", sign_ups.OwnSignUp.as_view(), name="own-sign-up"),
    path("desk/<slug:game>/<slug:question>/", rules_desk.RulesDesk.as_view(), name="rules-desk"),
    path("archives/", backups.Archives.as_view(), name="archives"),
    path("hall/", connection.HallSwitch.as_view(), name="hall-switch"),
    path("backups/", backups.Backups.as_view(), name="backups"),
    path("backups/second-folder/", backups.SecondFolder.as_view(), name="second-folder"),
    path("backups/deleted/<slug:address>/erase-phones/", backups.EraseDeleted.as_view(), name="erase-deleted"),
    path("backups/<str:name>/restore/", backups.Restore.as_view(), name="restore"),
    path("meets/", meets.Meets.as_view(), name="meets"),
    path("meets/<slug:meet>/", include(of_a_meet)),
    path("events/", events.Events.as_view(), name="events"),
    path("events/<slug:slug>/", include(of_an_event)),
]
