from django.urls import path

from campaign.leagues.trust.views import check_hash, export, luck, witness

urlpatterns = [
    path("log/check/", check_hash.check_hash, name="check-hash"),
    path("log/luck/", luck.luck, name="luck"),
    path("log/export.<slug:format>", export.export_log, name="export-log"),
    path("log/witness/", witness.witness, name="witness"),
    path("log/witness/dice/", witness.witness_dice, name="witness-dice"),
    path("log/witness/rule/", witness.witness_rule, name="witness-rule"),
]
