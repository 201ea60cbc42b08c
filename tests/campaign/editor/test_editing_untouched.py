"""A form must be able to show every shipped rule, and give it back as it was."""

from copy import deepcopy

import pytest
from django.conf import settings
from django.http import QueryDict
from django.utils.http import urlencode

from campaign.editor.contents import lines_of, sections_of
from campaign.editor.forms.building import draw
from campaign.editor.forms.fields import Raw
from campaign.editor.forms.groups import Collection
from campaign.editor.forms.paper import Paper
from campaign.editor.workbench import Workbench, site_draft
from campaign.engine.packs.layers import differences
from campaign.packs.store import latest_versions, playable
from tests.support.editing import Fields

pytestmark = pytest.mark.slow


def test_every_shipped_entry_comes_back_from_its_form_unchanged(db):
    seen, most = [], 0
    for version in playable(latest_versions()):
        bench = Workbench(site_draft(version.slug))
        for section in sections_of(bench).values():
            shape = section.shape.inner[1] if section.by_entry else section.shape
            for line in lines_of(bench, section):
                if line.entry is None or (section.key, line.entry) in seen:
                    continue
                seen.append((section.key, line.entry))
                whole = Paper(shape, bench.rules, "", line.entry, line.entry).form()
                apart = [node for node in whole.children if isinstance(node, Collection) and node.apart]
                for focus in [(), *(part.place for node in apart for part in node.children)]:
                    paper = Paper(shape, bench.rules, "", line.entry, deepcopy(line.entry), focus)
                    form = paper.form()
                    # What a switch writes can be any part of a pack, so it is shown as YAML.
                    raw = [node.name for node in form.walk() if isinstance(node, Raw)]
                    assert section.key == "switches" or not raw, line.id
                    sent = Fields(draw(form)).sent | {"paper": paper.sealed}
                    most = max(most, len(sent))
                    back = Paper.returned(shape, bench.rules, "", QueryDict(urlencode(sent, doseq=True)))
                    assert differences({"": line.entry}, {"": back.working}) == {}, (version.slug, line.id, focus)
                    assert back.working == line.entry
    assert len(seen) > 400
    assert most * 5 < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, most


@pytest.mark.parametrize(
    "place", [("tables", "exploration"), ("tables", "exploration", "1 1 1"), ("warbands", "reikland"), ("numbers", "x")]
)
def test_saving_untouched_leaves_the_draft_empty(olga, place):
    assert olga.entry(*place).press().saved
    assert olga.edits == {}
