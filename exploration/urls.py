from django.urls import path

from exploration.city import views as city
from exploration.views import at_the_table, battle, dealing, new_battle, next_battle, sequence, side, trades

urlpatterns = [
    path("warbands/<uuid:id>/battles/new/", new_battle.new_battle, name="new-battle"),
    path("warbands/<uuid:id>/briefing/", next_battle.next_battle, name="briefing"),
    path("warbands/<uuid:id>/deal/", dealing.deal, name="deal"),
    path("warbands/<uuid:id>/trades/", trades.trades, name="trades"),
    path("sequences/<uuid:id>/withdraw-trade/", trades.withdraw, name="withdraw-trade"),
    path("battles/<uuid:id>/call-off/", battle.call_off, name="call-off"),
    path("sides/<uuid:id>/", side.side, name="side"),
    path("city/", city.city, name="city"),
    path("sides/<uuid:id>/district/", city.district, name="district"),
    path("sides/<uuid:id>/tally/", at_the_table.tally, name="tally"),
    path("sides/<uuid:id>/throw/", at_the_table.throw, name="throw"),
    path("sides/<uuid:id>/odds/", at_the_table.odds, name="odds"),
    path("sides/<uuid:id>/amend/", side.amend, name="amend-battle"),
    path("sides/<uuid:id>/back/", side.take_back_result, name="take-back-result"),
    path("sides/<uuid:id>/rolls/", side.make_ready, name="make-ready"),
    path("sequences/<uuid:id>/", sequence.sequence, name="sequence"),
    path("sequences/<uuid:id>/retry/", sequence.retry, name="retry-run"),
    path("sequences/<uuid:id>/skip/", sequence.skip, name="skip-run"),
    path("sequences/<uuid:id>/back/", sequence.step_back, name="step-back"),
    path("sequences/<uuid:id>/undo/", sequence.undo, name="undo-sequence"),
]
