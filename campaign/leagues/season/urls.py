from django.urls import path

from campaign.speed.deferred import deferred

awards, closing, house_rules, pairing, printing, results, rounds, scoring, standings = deferred(
    "campaign.leagues.season.views",
    "awards",
    "closing",
    "house_rules",
    "pairing",
    "printing",
    "results",
    "rounds",
    "scoring",
    "standings",
)

urlpatterns = [
    path("rounds/", rounds.rounds, name="rounds"),
    path("rounds/new/", rounds.new_round, name="new-round"),
    path("rounds/<int:number>/", rounds.round_report, name="round"),
    path("rounds/<int:number>/print/", printing.print_round, name="print-round"),
    path("rounds/<int:number>/plan/", rounds.edit_round, name="edit-round"),
    path("rounds/<int:number>/pair/", pairing.pair, name="pair"),
    path("rounds/<int:number>/pair/by-hand/", pairing.pair_by_hand, name="pair-by-hand"),
    path("rounds/<int:number>/fit-in/", pairing.fit_in, name="fit-in"),
    path("pairings/<uuid:id>/report/", results.report_game, name="report-game"),
    path("pairings/<uuid:id>/forfeit/", results.forfeit, name="forfeit"),
    path("sides/<uuid:id>/confirm/", results.confirm, name="confirm"),
    path("sides/<uuid:id>/dispute/", results.dispute, name="dispute"),
    path("battles/<uuid:id>/settle/", results.settle, name="settle"),
    path("standings/", standings.standings, name="standings"),
    path("standings/<uuid:id>/", standings.record, name="record"),
    path("standings/<uuid:id>/drop-out/", pairing.drop_out, name="drop-out"),
    path("standings/<uuid:id>/catch-up/", awards.catch_up, name="catch-up"),
    path("awards/new/", awards.award, name="award"),
    path("awards/<uuid:id>/withdraw/", awards.withdraw_award, name="withdraw-award"),
    path("scoring/", scoring.scoring, name="scoring"),
    path("finale/", closing.finale, name="finale"),
    path("finale/close/", closing.close, name="close-season"),
    path("finale/reopen/", closing.reopen, name="reopen-season"),
    path("house-rules/", house_rules.house_rules, name="house-rules"),
    path("house-rules/write/", house_rules.edit_house_rules, name="edit-house-rules"),
]
