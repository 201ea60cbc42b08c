from django.urls import path

from campaign.audit.views import back, check_hash, export, log, luck, undo, witness

urlpatterns = [
    path("log/", log.log, name="log"),
    path("log/<int:number>/", log.entry, name="entry"),
    path("log/<int:number>/undo/", undo.undo_entry, name="undo-entry"),
    path("log/<int:number>/back/", back.take_back, name="take-back"),
    path("battles/<uuid:id>/undo/", undo.undo_battle, name="undo-battle"),
    path("log/check/", check_hash.check_hash, name="check-hash"),
    path("log/luck/", luck.luck, name="luck"),
    path("log/export.<slug:format>", export.export_log, name="export-log"),
    path("log/witness/", witness.witness, name="witness"),
    path("log/witness/dice/", witness.witness_dice, name="witness-dice"),
    path("log/witness/rule/", witness.witness_rule, name="witness-rule"),
]
