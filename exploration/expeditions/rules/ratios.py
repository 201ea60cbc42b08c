"""Troop ratios: how many own-list models of lower tiers each better or allied model needs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.engine.prose.expressions import listed
from exploration.expeditions.rules.schema import ExpeditionRules, Tier

Slot = tuple[str, bool]  # a model's tier, and whether it is an ally


@dataclass(frozen=True)
class Account:
    """One tier of a team. `support` counts the own-list models of the tiers named in `supporters`."""

    id: str
    tier: Tier
    own: int
    allied: int
    support: int
    supporters: str

    @property
    def needed(self) -> int:
        return self.own * self.tier.ratio + self.allied * self.tier.allied_ratio

    @property
    def short(self) -> int:
        return max(0, self.needed - self.support)

    def short_for_another(self, allied: bool) -> int:
        ratio = self.tier.allied_ratio if allied else self.tier.ratio
        return max(0, self.needed + ratio - self.support) if ratio else 0

    @property
    def openings(self) -> list[str]:
        """What one more own model needs, and what one more ally does; "" where there is a slot."""
        shorts = (self.short_for_another(allied) for allied in (False, True))
        return [f"{short} more {self.supporters}" if short else "" for short in shorts]

    @property
    def shortfall(self) -> str:
        models = [f"{self.own} {self.tier.name}"] * bool(self.own and self.tier.ratio)
        models += [f"{self.allied} allied {self.tier.name}"] * bool(self.allied)
        verb = "takes" if len(models) == 1 and models[0].startswith("1 ") else "take"
        return (
            f"The team needs {self.short} more {self.supporters} of its own list: "
            f"{listed(models)} {verb} {self.needed}, and it has {self.support}."
        )


def accounts(rules: ExpeditionRules, slots: Iterable[Slot]) -> list[Account]:
    """Lowest tier first."""
    counts, found = Counter(slots), []
    tiers = sorted(rules.tiers.items(), key=lambda each: each[1].rank)
    for id, tier in tiers:
        lower = [each for each in tiers if each[1].rank < tier.rank] or [(id, tier)]
        support = sum(counts[other, False] for other, _ in lower)
        supporters = listed([other.name for _, other in lower], "or")
        found.append(Account(id, tier, counts[id, False], counts[id, True], support, supporters))
    return found


def shortfalls(rules: ExpeditionRules, slots: Iterable[Slot]) -> list[str]:
    return [account.shortfall for account in accounts(rules, slots) if account.short]


def why_not_change(rules: ExpeditionRules, before: Iterable[Slot], after: Iterable[Slot]) -> str:
    """A team that losses have left short may still do whatever makes no shortfall worse."""
    pairs = zip(accounts(rules, before), accounts(rules, after), strict=True)
    return next((now.shortfall for was, now in pairs if now.short > was.short), "")
