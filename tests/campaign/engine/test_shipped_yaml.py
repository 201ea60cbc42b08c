"""The shipped packs are read by a quicker parser than anyone else's, so both must agree on them."""

import pytest
import yaml
from django.conf import settings
from ruamel.yaml import YAML


@pytest.mark.parametrize("folder", sorted(settings.SHIPPED_PACKS.iterdir()), ids=lambda folder: folder.name)
def test_both_parsers_read_the_same(folder):
    for path in folder.glob("*.yaml"):
        text = path.read_text(encoding="utf-8")
        assert yaml.load(text, yaml.CBaseLoader) == YAML(typ="base", pure=True).load(text), path.name
