from django.urls import reverse

from campaign.leagues.models import Campaign
from campaign.ledger.verifying import verify_chain
from tests.factories import CampaignFactory


def save(form, typed=()):
    form.fields.buttons.add(None)
    return form.fill(dict(typed)).press(None)


def now(olga):
    return Campaign.objects.get(pk=olga.campaign.pk)


def test_a_set_up_goes_into_play_and_leaves_unpublished_edits_in_the_draft(olga):
    olga.entry("items", "sword").fill({"/cost": "12"}).press()
    form, stale = olga.open("set-up"), olga.open("set-up")
    allowed = [id for id in form.fields.sent["warbands"] if id != "skaven"]
    save(form, {"warbands": allowed, "starting-gold": "on", "starting-gold:gold": "600"})
    assert "A warband starts with 600 gold" in form.html and "cannot be founded: Skaven" in form.html
    assert (now(olga).rules.warbands["reikland"].purse["gold"], now(olga).rules.items["sword"].cost) == (600, 10)
    assert olga.edits.keys() == {"items", "switched_on"} and verify_chain(now(olga).chain) is None
    found = olga.browser.post(
        reverse("new-warband", args=[olga.campaign.slug]), {"type": "skaven", "key": "k"}, follow=True
    )
    assert "A house rule bans Skaven" in found.text and 'value="skaven"' not in found.text
    assert "The set-up changed after you opened the page" in save(stale, {"slings": "on"}).html

    later = CampaignFactory(user=olga.user, name="Next year", setting="mordheim")
    page = olga.browser.get(reverse("set-up", args=[later.slug]), {"like": olga.campaign.slug})
    assert page.context["form"]["starting-gold:gold"].value() == "600"


def test_what_is_refused_keeps_what_was_typed(olga):
    form = save(olga.open("set-up"), {"miscasts": "on", "slings": "on", "slings:range": "900"})
    assert "Fill this in" in form.html and "less than or equal to 72" in form.html and form["slings:range"] == "900"
    form = save(olga.open("set-up"), {"warbands": []})
    assert "At least one type of warband must be allowed" in form.html and now(olga).packs == olga.campaign.packs
