from django.urls import URLPattern, URLResolver, include, path

from tournament.web.organizer import (
    console,
    desk,
    draw,
    events,
    hall,
    log,
    organizers,
    referees,
    repairs,
    reports,
    rosters,
    rounds,
    standings,
    tables,
    teams,
    wording,
)

app_name = "organizer"

of_a_round = [
    path("", rounds.one_round, name="round"),
    path("publish/", rounds.publish, name="publish"),
    path("again/", rounds.pair_again, name="pair-again"),
    path("swap/", rounds.swap, name="swap"),
    path("reseat/", repairs.reseat, name="reseat"),
    path("latecomer/", repairs.latecomer, name="latecomer"),
    path("take-back/", repairs.take_back, name="take-back"),
    path("tables/<int:table>/", tables.one_table, name="table"),
]

of_an_event: list[URLPattern | URLResolver] = [
    path("", console.console, name="console"),
    path("finish/", console.finish, name="finish"),
    path("reopen/", console.reopen, name="reopen"),
    path("add-round/", console.add_round, name="add-round"),
    path("teams/", teams.all_teams, name="teams"),
    path("teams/new/", teams.new_team, name="new-team"),
    path("teams/import/", rosters.import_teams, name="import"),
    path("teams/blank.xlsx", rosters.download_blank, name="blank-roster"),
    path("teams/clear/", teams.remove_all, name="remove-teams"),
    path("teams/<int:number>/", teams.one_team, name="team"),
    path("teams/<int:number>/status/", teams.change_status, name="team-status"),
    path("teams/<int:number>/remove/", teams.remove, name="remove-team"),
    path("draw/", draw.the_draw, name="draw"),
    path("rounds/", rounds.latest, name="rounds"),
    path("rounds/pair/", rounds.pair, name="pair"),
    path("rounds/by-hand/", rounds.pair_by_hand, name="pair-by-hand"),
    path("rounds/<int:number>/", include(of_a_round)),
    path("desk/", desk.desk, name="desk"),
    path("desk/<int:number>/", desk.desk, name="desk-for-round"),
    path("desk/<int:number>/entry/", desk.entry, name="desk-entry"),
    path("desk/<int:number>/progress/", desk.progress, name="desk-progress"),
    path("desk/reports/", reports.unsettled, name="reports"),
    path("desk/reports/<int:report_id>/accept/", reports.accept, name="accept-report"),
    path("desk/reports/<int:report_id>/dismiss/", reports.dismiss, name="dismiss-report"),
    path("hall/referees/", referees.overview, name="referees"),
    path("hall/referees/<int:referee_id>/revoke/", referees.revoke, name="revoke-referee"),
    path("hall/referees/self-reporting/", referees.switch_self_reporting, name="self-reporting"),
    path("standings/", standings.standings, name="standings"),
    path("hall/", hall.hall, name="hall"),
    path("log/", log.log, name="log"),
    path("settings/", events.settings, name="settings"),
    path("settings/organizers/", organizers.overview, name="organizers"),
    path("settings/organizers/<int:user_id>/remove/", organizers.remove, name="remove-organizer"),
    path("settings/organizers/invitations/<int:invitation_id>/revoke/", organizers.revoke, name="revoke-invitation"),
    path("settings/rules-text/", wording.rules_text, name="rules-text"),
    path("settings/certificate/", wording.certificate, name="certificate"),
    path("settings/delete/", events.delete, name="delete-event"),
]

urlpatterns = [
    path("new/", events.new_event, name="new-event"),
    path("o/<slug:slug>/", include(of_an_event)),
]
