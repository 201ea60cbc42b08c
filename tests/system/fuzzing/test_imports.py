"""Spoilt warbands, spreadsheets and house rules, sent to the pages that take them in, as far as they will go."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.editor.workbench import house_draft
from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain
from campaign.spreadsheets.workbooks import workbook_of
from rosters.import_export import own_format
from rosters.models import Warband
from tests.factories import OrganiserFactory
from tests.rosters.import_export.files import BUILDER, COMPANION, MOLE_MEN, SHEET, TOOLHEIM, WYRDCRY, arrive
from tests.support.forms import Form, Page
from tests.support.junk import DEPTH, Findings, chance_for, spoil_bytes, spoil_document, spoil_text
from tests.system.fuzzing.visiting import Visitor, rolled_back

pytestmark = pytest.mark.django_db
SHEETS = {
    "tables": "D6,Name,Gold,XP,Item\n1–3,Rats,,,\n4+,Chest,d6 x 10,1,2 swords\n",
    "items": "Name,Cost,Rarity,Category\nSword,12,Common,\nShield,15,,\n",
}
HOUSE_RULES = "numbers: {resale_percent: 40}\nitems:\n  sword: {cost: 12, name: Long sword}\n"


def workbook(text):
    return workbook_of([line.split(",") for line in text.splitlines()], [])


WARBANDS = {
    "toolheim": lambda: [TOOLHEIM, MOLE_MEN],
    "companion": lambda: list(COMPANION.values()),
    "builder": lambda: [BUILDER],
    "wyrdcry": lambda: [WYRDCRY],
    "spreadsheet": lambda: [SHEET, SHEET, workbook(SHEET)],
    "our own": lambda: [json.loads(own_format.dump(arrive(TOOLHEIM).sheet, "mordheim"))],
}


def spoil_file(sound, chance):
    if isinstance(sound, dict):
        document, how = spoil_document(sound, chance)
        return json.dumps(document).encode(), how
    if isinstance(sound, str):
        text, how = spoil_text(sound, chance)
        return text.encode(), how
    if chance.random() < 0.3:
        return spoil_bytes(sound, chance)
    with ZipFile(BytesIO(sound)) as before, ZipFile(out := BytesIO(), "w") as after:
        for name in before.namelist():
            text = before.read(name).decode()
            if "worksheets/" in name:
                text, how = spoil_text(text, chance)
            after.writestr(name, text)
    return out.getvalue(), how


class Importer:
    def __init__(self, setting):
        self.member = OrganiserFactory(user__username="olga", name="Ostermark", setting=setting)
        self.visitor, self.campaign = Visitor({"organiser": self.member.user}), self.member.campaign

    def url(self, name, *about):
        return reverse(name, args=[self.campaign.slug, *about])

    def upload(self, url, field, name, content, /, **more):
        values = {"key": ["once"], field: [SimpleUploadedFile(name, content)]} | more
        return self.visitor.send(Form("organiser", url, "post", url, values, {}))

    def press(self, button, answer):
        """Whether the page has that button, and it stores something. If not, a page must say why."""
        forms = list(Page("organiser", answer.url, answer.text).new_forms(set()))
        if choosing := next((form for form in forms if "choose" in form.values), None):  # the type of warband
            answer = self.visitor.send(choosing.filled_further())
            forms = list(Page("organiser", answer.url, answer.text).new_forms(set()))
        forms = [form for form in forms if button in form.values]
        answer = self.visitor.send(forms[0]) if forms else answer
        assert answer.changed or answer.says_something, "It is refused in silence."
        return bool(answer.changed)


@pytest.mark.parametrize("format", WARBANDS)
def test_a_warband_is_refused_or_can_be_shown_and_exported(format):
    olga = Importer("wyrdcry" if format == "wyrdcry" else "mordheim")
    findings, chance, files, imported = Findings(), chance_for(format), WARBANDS[format](), 0
    for tried in range(30 * DEPTH):
        if imported and tried >= 6 * DEPTH:
            break
        content, how = spoil_file(chance.choice(files), chance)
        with findings.trying(how), rolled_back():
            if olga.press("import", olga.upload(olga.url("import-warband"), "file", "band", content)):
                imported += 1
                ending = chance.choice(["json", "txt", "csv", "xlsx"])
                exported = olga.visitor.open("organiser", olga.url("warband-file", Warband.objects.get().uuid, ending))
                assert exported.status == 200 and verify_chain(Chain.objects.get()) is None
    findings.require_none()
    assert imported


@pytest.mark.parametrize("section", SHEETS)
def test_a_spreadsheet_of_rules_is_refused_or_saved(section):
    sheet = SHEETS[section]
    olga, findings, chance = Importer("expedition"), Findings(), chance_for(section)
    url = f"{olga.url('editor-sheet')}?section={section}"
    with rolled_back():
        assert olga.press("save", olga.upload(url, "file", "sheet", workbook(sheet), name=["Cellar"]))
    for _ in range(6 * DEPTH):
        content, how = spoil_file(chance.choice([sheet, sheet, workbook(sheet)]), chance)
        with findings.trying(how), rolled_back():
            olga.press("save", olga.upload(url, "file", "sheet", content, name=["Cellar"]))
    findings.require_none()


def test_a_file_of_house_rules_is_refused_or_becomes_the_draft():
    olga, findings, chance = Importer("expedition"), Findings(), chance_for("house rules")
    draft = house_draft(olga.campaign)

    def send(text):
        return olga.upload(olga.url("editor-files"), "files", "a.yaml", text.encode(), revision=[draft.revision])

    with rolled_back():
        assert send(draft.text + HOUSE_RULES).changed
    for _ in range(5 * DEPTH):
        text, how = spoil_text(draft.text[draft.text.index("format:") :] + HOUSE_RULES, chance)
        with findings.trying(how), rolled_back():
            answer = send(text)
            assert answer.says_something and (answer.moved or not answer.changed)
    findings.require_none()
