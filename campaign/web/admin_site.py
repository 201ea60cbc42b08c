"""The Django admin as this site has it: for superusers, behind our own sign-in, and read-only for game state."""

from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse


class AdminSite(admin.AdminSite):
    site_header = site_title = "Wyrdledger admin"
    index_title = "Accounts, packs and records"
    index_template = "admin/home.html"
    site_url = "/site/"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """There is one sign-in page, so that there is one limit on guessing."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            return render(request, "accounts/admins_only.html", status=403)
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account")


class Listing(admin.ModelAdmin):  # type: ignore[type-arg]
    """`lookups` are all that an address may filter by. Any other could be used to spell out a hidden field."""

    actions = None
    lookups: tuple[str, ...] = ()
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        return lookup.removesuffix("__exact") in (*self.lookups, *self.list_filter)


class ReadOnly(Listing):
    """Game state changes only in an operation, which the admin has none of."""

    lookups: tuple[str, ...] = ("campaign",)
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    sortable_by = ()
    view_on_site = False  # those pages are for a campaign's members

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
