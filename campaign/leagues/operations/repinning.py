"""What must follow when a campaign's rules change, by a move or by the undoing of one."""

from collections.abc import Collection

from campaign.engine.errors import Refused, RuleError
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Entrant, Round


def settings_in_use(campaign: Campaign) -> set[str]:
    rounds = Round.objects.filter(campaign=campaign).values_list("setting", flat=True)
    battles = Battle.objects.filter(campaign=campaign).values_list("setting", flat=True)
    return {campaign.setting, *rounds, *battles.distinct()}


def require_settings(campaign: Campaign, settings: Collection[str]) -> None:
    if missing := sorted(settings_in_use(campaign).difference(settings)):
        raise Refused(
            f"A round or battle uses the setting {missing[0]}, which those rules lack. "
            "Move back on the page of rules updates instead, which keeps it."
        )


def rate_afresh(operation: Operation) -> None:
    if Entrant.objects.filter(campaign=operation.campaign).exists():
        try:
            operation.campaign.game.rules_changed(operation)
        except RuleError as fault:
            raise Refused(f"These rules cannot be used, because one of them fails. {fault}") from None
