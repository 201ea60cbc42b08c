"""Two campaigns with one of everything, and the address of every route in them."""

import re
from contextlib import suppress

from django.apps import apps
from django.urls import reverse

from campaign.accounts.site import set_sign_up
from campaign.editor.workbench import house_draft, site_draft
from tests.factories import AdminFactory
from tests.system.every_url.expectations import MEMBERS, expectations
from tests.system.every_url.midseason import Midseason, publish_an_edit
from tests.system.every_url.walker import Forms, Walker, routes

# Django makes the admin's URLs, and one expectation holds for them all.
OWN = [(name, route) for name, route in routes() if not name.startswith("admin:")]
ROUTES, ADMIN_ROUTES = dict(OWN), [route for name, route in routes() if name.startswith("admin:")]


class Site:
    """Two campaigns. The outsider organises the other one."""

    def __init__(self):
        self.ours = Midseason("Ostermark")
        self.theirs = theirs = Midseason("Stirland", "other-")
        set_sign_up(open=True)
        publish_an_edit(house_draft(self.ours.campaign))
        publish_an_edit(site_draft("mordheim"))
        users = {role: getattr(self.ours, role).user for role in [*MEMBERS, "former"]}
        users |= {"anonymous": None, "outsider": theirs.organiser.user, "admin": AdminFactory(username="admin")}
        self.visit, forms = Walker(users).visit, Forms()
        self.pages, self.their_pages = expectations(self.ours), expectations(theirs)
        for name, page in self.pages.items():
            if page.readers and name in ROUTES and not name.startswith("packs:"):
                with suppress(Exception):  # a broken page fails its own test, not all of them
                    forms.read(self.url(name), self.visit(ablest(page.readers), self.url(name)).text)
        self.fields = forms.fields

    def url(self, name, about=None):
        campaign = [self.pages[name].slug or self.ours.slug] if "<slug:slug>" in ROUTES[name] else []
        return reverse(
            name, args=[*campaign, *(self.pages[name].about if about is None else about)], query=self.pages[name].query
        )


def ablest(roles):
    return next(role for role in ("anonymous", "organiser", "admin") if role in roles)


def admin_url(route):
    """About the model's first row, if it has one."""
    labels = {f"admin/{model._meta.label_lower.replace('.', '/')}/": model for model in apps.get_models()}
    row = next((model.objects.first() for label, model in labels.items() if route.startswith(label)), None)
    route = re.sub(r"\^?\(\?P<app_label>(\w+).*", r"\1/", route).replace("(?P<url>.*)$", "nowhere/")
    return "/" + re.sub(r"<[\w:]+>", str(row.pk if row else 1), route)
