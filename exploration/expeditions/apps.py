from django.apps import AppConfig


class ExpeditionsConfig(AppConfig):
    name = "exploration.expeditions"
    label = "expeditions"
