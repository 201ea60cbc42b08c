"""The styles and scripts that every page needs are joined, to make few requests."""

from pathlib import Path

from django.conf import settings

BUNDLES = {
    "css/site.css": [
        "web/base.css",
        "web/dice.css",
        "leagues/league.css",
        "audit/log.css",
        "events/realm.css",
        "rosters/roster.css",
        "exploration/sequence.css",
        "exploration/battle.css",
        "stories/portraits.css",
        "web/shield.css",
    ],
    "js/site.js": [
        "web/forms.js",
        "web/working.js",
        "web/saving-files.js",
        "exploration/sequence.js",
        "exploration/waiting-taps.js",
        "offline/offline.js",
        "web/second-tap.js",
    ],
    "js/battle.js": ["exploration/rout.js", "exploration/tally.js"],
}


def write_bundles() -> None:
    for name, parts in BUNDLES.items():
        bundle = Path(settings.BUNDLES, name)
        bundle.parent.mkdir(parents=True, exist_ok=True)
        bundle.write_bytes(b"\n".join(Path(settings.ASSETS, "static", part).read_bytes() for part in parts))
