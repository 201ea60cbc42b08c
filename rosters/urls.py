from django.urls import include, path

from rosters.views import correcting, founding, managing, taps, trading_post, warband, warrior

of_warband = [
    path("", warband.warband, name="warband"),
    path("fallen/", warband.fallen, name="fallen"),
    path("muster/", founding.muster, name="muster"),
    path("trading-post/", trading_post.trading_post, name="trading-post"),
    path("warriors/<uuid:warrior_id>/", warrior.warrior, name="warrior"),
    path("warriors/<uuid:warrior_id>/dismiss/", warrior.confirm_dismissal, name="confirm-dismissal"),
    path("hire/", taps.hire, name="hire"),
    path("enlarge/", taps.enlarge, name="enlarge-group"),
    path("dismiss/", taps.dismiss, name="dismiss"),
    path("buy/", taps.buy, name="buy-item"),
    path("give-back/", taps.give_back, name="return-item"),
    path("move/", taps.move, name="move-item"),
    path("manage/", managing.manage, name="manage-warband"),
    path("retire/", managing.retire, name="retire-warband"),
    path("copy/", managing.copy, name="copy-warband"),
    path("override/<slug:kind>/", managing.override, name="override"),
    path("correct/", correcting.correct_warband, name="correct-warband"),
    path("correct/<uuid:warrior_id>/", correcting.correct_warrior, name="correct-warrior"),
]

urlpatterns = [
    path("warbands/new/", founding.new_warband, name="new-warband"),
    path("warbands/<uuid:id>/", include(of_warband)),
]
