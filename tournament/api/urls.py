from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from tournament.api import (
    events,
    log,
    organizers,
    results,
    rosters,
    rounds,
    rulings,
    stages,
    standings,
    teams,
    workbooks,
)

app_name = "api"

of_an_event = [
    path("", events.OneEvent.as_view(), name="event"),
    path("teams/", teams.Teams.as_view(), name="teams"),
    path("teams/<int:number>/", teams.OneTeam.as_view(), name="team"),
    path("roster/", rosters.Roster.as_view(), name="roster"),
    path("roster/blank.xlsx", rosters.BlankRoster.as_view(), name="blank-roster"),
    path("draw/", events.Draw.as_view(), name="draw"),
    path("rounds/", rounds.Rounds.as_view(), name="rounds"),
    path("rounds/<int:number>/", rounds.OneRound.as_view(), name="round"),
    path("rounds/<int:number>/publish/", rounds.Publish.as_view(), name="publish"),
    path("rounds/<int:number>/seating/", rounds.RoundSeating.as_view(), name="seating"),
    path("rounds/<int:number>/results/", results.RoundResults.as_view(), name="results"),
    path("rounds/<int:number>/tables/<int:table>/result/", results.TableResult.as_view(), name="result"),
    path("standings/", standings.EventStandings.as_view(), name="standings"),
    path("standings.xlsx", workbooks.StandingsWorkbook.as_view(), name="standings-workbook"),
    path("unit-standings/", standings.UnitStandings.as_view(), name="unit-standings"),
    path("groups/", stages.Groups.as_view(), name="groups"),
    path("stages/", stages.Stages.as_view(), name="stages"),
    path("stages/<int:number>/", stages.OneStage.as_view(), name="stage"),
    path("rulings/", rulings.Rulings.as_view(), name="rulings"),
    path("rulings/<int:number>/", rulings.OneRuling.as_view(), name="ruling"),
    path("penalties/", rulings.Penalties.as_view(), name="penalties"),
    path("penalties/<int:number>/", rulings.OnePenalty.as_view(), name="penalty"),
    path("finish/", events.Finish.as_view(), name="finish"),
    path("reopen/", events.Reopen.as_view(), name="reopen"),
    path("organizers/", organizers.Organizers.as_view(), name="organizers"),
    path("organizers/<int:user_id>/", organizers.OneOrganizer.as_view(), name="organizer"),
    path("invitations/", organizers.Invitations.as_view(), name="invitations"),
    path("invitations/<int:invitation_id>/", organizers.OneInvitation.as_view(), name="invitation"),
    path("log/", log.Log.as_view(), name="log"),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("account/join/", organizers.Join.as_view(), name="join"),
    path("account/password/", organizers.Password.as_view(), name="password"),
    path("events/", events.Events.as_view(), name="events"),
    path("events/<slug:slug>/", include(of_an_event)),
]
