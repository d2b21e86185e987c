from django.urls import URLPattern, URLResolver, include, path

from tournament.accounts.views import organizers
from tournament.console import views as console
from tournament.events.views import events, log, rules, wording
from tournament.exports.views import exports
from tournament.hall.views import announcements, clock, connect, hall
from tournament.meets.views import organizer as meets
from tournament.meets.views import stations
from tournament.pairing.views import draw, groups
from tournament.plans import views as plans
from tournament.results.views import desk, referees, reports, tables
from tournament.rounds.views import matches, repairs, rounds, stages
from tournament.rulings.views import rulings
from tournament.signup.views import check_in, organizer
from tournament.standings.views import organizer as standings
from tournament.teams.views import partners, rosters, team_events, teams

app_name = "organizer"

of_a_round = [
    path("", rounds.one_round, name="round"),
    path("publish/", rounds.publish, name="publish"),
    path("again/", rounds.pair_again, name="pair-again"),
    path("swap/", rounds.swap, name="swap"),
    path("reseat/", repairs.reseat, name="reseat"),
    path("latecomer/", repairs.latecomer, name="latecomer"),
    path("corrected-winner/", repairs.corrected_winner, name="corrected-winner"),
    path("take-back/", repairs.take_back, name="take-back"),
    path("clock/start/", clock.start, name="start-clock"),
    path("clock/pause/", clock.pause, name="pause-clock"),
    path("clock/resume/", clock.resume, name="resume-clock"),
    path("clock/extend/", clock.extend, name="extend-clock"),
    path("clock/reset/", clock.reset, name="reset-clock"),
    path("matches/<int:match>/", matches.one_match, name="match"),
    path("matches/<int:match>/change/", matches.change_match, name="change-match"),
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
    path("teams/partners/", partners.overview, name="partners"),
    path("teams/partners/take/", partners.take_individuals, name="take-individuals"),
    path("teams/partners/remove/", partners.remove, name="remove-individuals"),
    path("teams/partners/draw/", partners.draw, name="draw-partners"),
    path("teams/sign-up/", organizer.overview, name="sign-up"),
    path("teams/sign-up/units/", organizer.units, name="units"),
    path("teams/sign-up/waiting/", organizer.decide, name="waiting-list"),
    path("teams/sign-up/links/", organizer.private_links, name="sign-up-links"),
    path("teams/check-in/", check_in.check_in_desk, name="check-in"),
    path("teams/check-in/phones/", check_in.allow_phones, name="self-check-in"),
    path("teams/check-in/leave-out/", check_in.leave_out, name="leave-out"),
    path("teams/check-in/bring-back/", check_in.bring_back, name="bring-back"),
    path("teams/<int:number>/", teams.one_team, name="team"),
    path("teams/<int:number>/status/", teams.change_status, name="team-status"),
    path("teams/<int:number>/substitute/", teams.substitution, name="substitute"),
    path("teams/<int:number>/remove/", teams.remove, name="remove-team"),
    path("draw/", draw.the_draw, name="draw"),
    path("teams/groups/", groups.the_groups, name="groups"),
    path("settings/plan/", plans.plan, name="plan"),
    path("settings/plan/template/", plans.from_template, name="plan-template"),
    path("settings/plan/stages/<int:number>/", plans.planned_stage, name="planned-stage"),
    path("settings/plan/drop/", plans.drop_stage, name="drop-stage"),
    path("settings/plan/rehearse/", plans.rehearse, name="rehearse"),
    path("settings/plan/discard-rehearsal/", plans.discard_rehearsal, name="discard-rehearsal"),
    path("stages/next/", stages.next_stage, name="next-stage"),
    path("stages/<int:number>/", rules.stage_rules, name="stage-rules"),
    path("stages/<int:number>/take-back/", stages.take_back, name="take-back-stage"),
    path("rounds/pair-ahead/", rounds.pair_ahead, name="pair-ahead"),
    path("rounds/", rounds.latest, name="rounds"),
    path("rounds/pair/", rounds.pair, name="pair"),
    path("rounds/by-hand/", rounds.pair_by_hand, name="pair-by-hand"),
    path("rounds/<int:number>/", include(of_a_round)),
    path("desk/", desk.records_desk, name="desk"),
    path("desk/<int:number>/", desk.records_desk, name="desk-for-round"),
    path("desk/<int:number>/entry/", desk.type_result, name="desk-entry"),
    path("desk/<int:number>/progress/", desk.progress, name="desk-progress"),
    path("desk/reports/", reports.unsettled, name="reports"),
    path("desk/reports/<int:report_id>/accept/", reports.accept, name="accept-report"),
    path("desk/reports/<int:report_id>/dismiss/", reports.dismiss, name="dismiss-report"),
    path("hall/referees/", referees.overview, name="referees"),
    path("hall/referees/<int:referee_id>/revoke/", referees.revoke, name="revoke-referee"),
    path("hall/referees/self-reporting/", referees.switch_self_reporting, name="self-reporting"),
    path("standings/", standings.standings, name="standings"),
    path("standings/charts/", standings.charts, name="charts"),
    path("standings/players/", standings.players, name="player-standings"),
    path("standings/units/", standings.units, name="unit-standings"),
    path("standings/book/", exports.export, name="export"),
    path("standings/book/<int:job_id>/", exports.job, name="job"),
    path("hall/", hall.hall, name="hall"),
    path("hall/connect/", connect.connect, name="connect"),
    path("hall/connect/codes-replaced/", connect.codes_replaced, name="codes-replaced"),
    path("hall/announcements/", announcements.announcements, name="announcements"),
    path("hall/announcements/<int:announcement_id>/take-down/", announcements.take_down, name="take-down"),
    path("rulings/", rulings.rulings, name="rulings"),
    path("rulings/<int:ruling_id>/revoke/", rulings.revoke, name="revoke-ruling"),
    path("rounds/<int:number>/tables/<int:table>/revoke/", tables.revoke, name="revoke-table-ruling"),
    path("hall/referees/team-card/", referees.replace_team_card, name="replace-team-card"),
    path("meet/", meets.overview, name="meet"),
    path("meet/add-division/", meets.add_division, name="add-division"),
    path("meet/add-station/", stations.add_station, name="add-station"),
    path("meet/add-final/", stations.add_final, name="add-final"),
    path("meet/divide/", meets.divide, name="divide"),
    path("meet/number-tables/", meets.number_tables, name="number-tables"),
    path("meet/settings/", meets.settings, name="meet-settings"),
    path("meet/namesakes/", meets.namesakes, name="namesakes"),
    path("meet/book/", meets.export, name="meet-book"),
    path("meet/leave/", meets.leave, name="leave-meet"),
    path("teams/team-event/", team_events.set_up, name="team-event"),
    path("teams/qualifiers/", meets.qualifiers, name="qualifiers"),
    path("log/", log.log, name="log"),
    path("settings/", events.settings, name="settings"),
    path("settings/questions/", rules.questions, name="rule-questions"),
    path("settings/rules/", rules.rules, name="rules"),
    path("settings/rules/examples/", rules.examples, name="rule-examples"),
    path("settings/copy/", events.copy, name="copy-event"),
    path("settings/organizers/", organizers.overview, name="organizers"),
    path("settings/organizers/<int:user_id>/remove/", organizers.remove, name="remove-organizer"),
    path("settings/organizers/invitations/<int:invitation_id>/revoke/", organizers.revoke, name="revoke-invitation"),
    path("settings/rules-text/", wording.rules_text, name="rules-text"),
    path("settings/certificate/", wording.certificate, name="certificate"),
    path("settings/unit-certificate/", wording.certificate, {"for_units": True}, name="unit-certificate"),
    path("settings/programme/", wording.programme, name="programme"),
    path("settings/delete/", events.delete, name="delete-event"),
]

urlpatterns = [
    path("new/", events.new_event, name="new-event"),
    path("o/<slug:slug>/", include(of_an_event)),
]
