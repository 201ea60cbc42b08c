from django.urls import include, path

from exploration.expeditions.views import equipping, impulse_chart, meeting, recruiting, table, team

of_team = [
    path("", team.team, name="team"),
    path("muster/", team.muster, name="muster-team"),
    path("members/<uuid:member_id>/", team.member, name="team-member"),
    path("members/<uuid:member_id>/dismiss/", team.dismiss, name="dismiss-member"),
    path("training/", team.extra_training, name="extra-training"),
    path("troops/", recruiting.troops_on_offer, name="troops"),
    path("troops/enter/", recruiting.enter_troop, name="enter-troop"),
    path("gear/", equipping.team_gear, name="team-gear"),
    path("gear/<uuid:item_id>/trade/", equipping.trade, name="trade-item"),
    path("expeditions/new/", meeting.new_expedition, name="new-expedition"),
]
of_expedition = [
    path("", table.expedition, name="expedition"),
    path("layout/", meeting.layout, name="lay-out"),
    path("call-off/", meeting.call_off, name="call-off-expedition"),
    path("teams/<uuid:team_id>/set-out/", table.set_out, name="set-out"),
    path("markers/<int:number>/", table.marker, name="marker"),
    path("members/<uuid:member_id>/", table.member, name="member-at-table"),
    path("impulses/", impulse_chart.impulse_chart, name="impulse-chart"),
    path("end/", table.end, name="end-expedition"),
    path("teams/<uuid:team_id>/aftermath/", table.aftermath, name="aftermath"),
]

urlpatterns = [
    path("teams/new/", team.new_team, name="new-team"),
    path("teams/<uuid:id>/", include(of_team)),
    path("expeditions/<uuid:id>/", include(of_expedition)),
    path("sequences/<uuid:id>/withdraw/", equipping.withdraw, name="withdraw-sequence"),
]
