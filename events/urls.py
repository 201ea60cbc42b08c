from django.urls import URLPattern, URLResolver, include, path

from events.views import army, battle, desk, founding, map_page, orders, realm, recruiting, report, result, task

of_a_realm = [
    path("", realm.realm_page, name="realm"),
    path("banner/", founding.restyle, name="restyle-realm"),
    path("orders/", orders.give_orders, name="give-orders"),
    path("back/<int:number>/", orders.take_back, name="realm-back"),
    path("armies/new/", recruiting.raise_army, name="raise-army"),
    path("armies/<uuid:id>/", army.army_page, name="army"),
    path("armies/<uuid:id>/recruit/", recruiting.recruit, name="recruit"),
    path("armies/<uuid:id>/split/", army.split, name="split-army"),
    path("armies/<uuid:id>/correct/", army.correct, name="correct-army"),
    path("tasks/<uuid:id>/", task.task_page, name="task"),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("map/", map_page.map_page, name="map"),
    path("map/", include("events.terrain.urls")),
    path("map/desk/", desk.turn_desk, name="turn-desk"),
    path("map/turns/<int:number>/", report.turn_report, name="turn-report"),
    path("map/battles/<uuid:id>/", battle.battle_page, name="map-battle"),
    path("map/results/<int:number>/", result.put_right, name="put-right"),
    path("realms/new/", founding.new_realm, name="new-realm"),
    path("realms/<uuid:realm>/", include(of_a_realm)),
]
