from rosters.import_export.forms import sealed
from tests.system.every_url.expectations import MEMBERS, OWNER, PLAYERS, SIGNED_IN, Page

SHEET = "Warband type,Undead\nName,Type\nMircea,Vampire\n"


def pages(c):
    band = [c.warband.uuid]
    corrected = {"source": sealed(SHEET), "type_shown": "undead", "import": "1", "band-name": "The Pale Court"}
    corrected |= {"band-purse-gold": "9", "w0-rank": "leader", "w0-profile": "M6", "w0-gear": "Sword"}
    return {
        "import-anywhere": Page(SIGNED_IN, SIGNED_IN),
        "import-warband": Page(PLAYERS, PLAYERS, forms=[corrected]),
        # It leads back to the roster of a warband that is not home-made.
        "retype-warband": Page(OWNER, OWNER, band, also=(302,)),
        "warband-template": Page(MEMBERS, about=["csv"]),
        "export-warband": Page(MEMBERS, about=band),
        "warband-file": Page(MEMBERS, about=[*band, "json"]),
    }
