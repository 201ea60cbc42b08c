from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from campaign.accounts.resetting import sends_mail
from campaign.engine.errors import Refused
from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    attempt,
    housekeeping,
    organisers_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.operations.invites import link_to
from campaign.news import calendar, services
from campaign.news.models import Post, Subscription, Topic, Webhook
from campaign.news.posting import posts_of
from campaign.web.forms import EditForm


class ChatForm(EditForm):
    # As a password, it is neither shown again nor kept in `seen`.
    address = forms.CharField(
        label="The webhook's address",
        max_length=500,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    topics = forms.MultipleChoiceField(
        label="What is posted", choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )

    def clean_address(self) -> str:
        try:
            return self.cleaned_data["address"] and services.checked_address(self.cleaned_data["address"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


def _site(request: HttpRequest) -> str:
    return link_to(request, "/").url.removesuffix("/")


def _connect(operation: Operation, form: ChatForm, site: str) -> None:
    """What waits in the outbox goes to a new address. Saving is also how to try again at once."""
    campaign, address = operation.campaign, form.cleaned_data["address"]
    webhook = Webhook.objects.filter(campaign=campaign).first()
    if not (webhook or address):
        raise Refused("Paste the webhook's address.")
    topics = form.merged({"topics": webhook.topics if webhook else Topic.values})["topics"]
    values: dict[str, Any] = {"topics": topics, "site": site} | ({"address": address} if address else {})
    if not webhook:
        webhook = Webhook.objects.create(campaign=campaign, read_to=operation.ledger.chain.length, **values)
    elif address or webhook.failure:
        values |= {"not_before": timezone.now(), "failure": "", "failures": 0}
    Webhook.objects.filter(pk=webhook.pk).update(**values)
    if address:
        hello = f"News of {campaign.name} will be posted here."
        Post.objects.bulk_create(posts_of(webhook, 0, hello, campaign.get_absolute_url()))


@sensitive_post_parameters("address")
@housekeeping
@organisers_only
@require_http_methods(FORM_METHODS)
def chat(request: CampaignRequest) -> HttpResponse:
    webhook = Webhook.objects.filter(campaign=request.campaign).first()
    form = ChatForm(posted(request), initial={"topics": webhook.topics if webhook else Topic.values})

    def save(operation: Operation) -> str:
        operation.require_organiser()
        if "disconnect" in request.POST:
            Webhook.objects.filter(campaign=operation.campaign).delete()
            messages.success(request, "Nothing more is posted, and the address is forgotten.")
        else:
            _connect(operation, form, _site(request))
            messages.success(request, "Saved. A greeting is on its way." if form.cleaned_data["address"] else "Saved.")
        return request.path

    context = {"tab": "settings", "form": form, "webhook": webhook}
    if webhook:
        context |= {"service": services.name_of(webhook.address), "waiting": webhook.posts.filter(sent=False).count()}
    return submit(request, form, save) or render(request, "news/chat.html", context)


@housekeeping
@require_http_methods(FORM_METHODS)
def news(request: CampaignRequest) -> HttpResponse:
    """A member's own calendar feed and e-mails."""

    def save(operation: Operation) -> str:
        if request.POST.get("email") == "yes":
            Subscription.objects.get_or_create(member=operation.member)
        else:
            Subscription.objects.filter(member=operation.member).delete()
        return request.path

    if request.method == "POST":
        return attempt(request, save, request.path)
    feed = link_to(request, calendar.feed_path(request.member)).url
    context = {"tab": "league", "feed": feed, "webcal": f"webcal:{feed.partition(':')[2]}", "sends_mail": sends_mail()}
    context["subscribed"] = Subscription.objects.filter(member=request.member).exists()
    return render(request, "news/news.html", context)


@never_cache
@require_safe
def calendar_feed(request: HttpRequest, key: str) -> HttpResponse:
    if not (member := calendar.holder_of(key)):
        raise Http404
    return HttpResponse(calendar.feed(member, _site(request)), content_type="text/calendar; charset=utf-8")
