from itertools import groupby
from typing import Any

from django.http import QueryDict

from campaign.engine.questions import Choice

MOST_TO_TAP = 12


def lay_out(choice: Choice, sent: QueryDict) -> dict[str, Any]:
    """What the template `leagues/choice.html` needs to put a choice, keeping any shares that were `sent`."""
    main = [option for option in choice.options if not option.minor]
    style: str = "cards" if choice.style == "share" and choice.picks == 1 else choice.style
    if style == "number" and len(main) <= MOST_TO_TAP:
        style = "few"
    groups = {name: [option for option in main if option.group == name] for name, _ in groupby(o.group for o in main)}
    return {
        "choice": choice,
        "style": style,
        "groups": [(name, sorted(options, key=lambda option: bool(option.closed))) for name, options in groups.items()],
        "ways_out": [option for option in choice.options if option.minor],
        "shares": [(option, sent.get(f"share-{option.key}", "0")) for option in main] if style == "share" else [],
        "ticks": [(o, o.key in sent.getlist("tick") if "ticking" in sent else o.ticked) for o in main],
        "points": [str(points) for points in range(choice.picks + 1)],
    }
