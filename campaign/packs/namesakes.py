"""A release may bring a pack whose id a site gave to its own. The site's keeps the id, and the newcomer gives way."""

import re
from collections.abc import Collection, Mapping

SUFFIX = "-shipped"  # no uploaded pack may have an id that ends so
_ID = re.compile(r"(?m)^(id|extends): (\S+)$")
_NAME = re.compile(r"(?m)^name: .+$")


def giving_way(files: Mapping[str, str], taken: Collection[str]) -> dict[str, str]:
    """A shipped pack's files, with other ids for itself and for what it extends if theirs are `taken`."""
    text = files["pack.yaml"]
    if dict(_ID.findall(text))["id"] in taken:
        text = _NAME.sub(r"\g<0> (shipped)", text)
    text = _ID.sub(lambda line: line[0] + SUFFIX * (line[2] in taken), text)
    return {**files, "pack.yaml": text}
