"""The site's packs in the Django admin: their versions, uploading one, and the way into the editor."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from campaign.editor.publishing.importing import import_pack
from campaign.editor.publishing.versions import differences_of
from campaign.editor.publishing.views.files import uploaded_files
from campaign.engine.errors import PackError, PackFault, Refused
from campaign.packs.models import PackVersion
from campaign.web.admin_site import ReadOnly


@admin.register(PackVersion)
class PackVersionAdmin(ReadOnly):
    change_list_template = "admin/packs/versions.html"
    list_display = ("name", "number", "origin", "published", "note", "edit", "download")
    lookups = ()
    ordering = ("slug", "-number")
    fields = (
        "name",
        "slug",
        "number",
        "origin",
        "summary",
        "published",
        "note",
        "digest",
        "edit",
        "download",
        "changes",
    )

    class Media:
        css = {"all": ["editor/publishing.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[PackVersion]:
        """House rules are their campaign's affair."""
        return PackVersion.objects.filter(owner=None).defer("files", "parsed").order_by(*self.ordering)

    def origin(self, version: PackVersion) -> str:
        return "Shipped" if version.shipped else "The site's edits" if version.amends else "Uploaded"

    def edit(self, version: PackVersion) -> str:
        url = reverse("packs:editor", args=[version.amends or version.slug])
        return format_html('<a href="{}">Open the editor</a>', url)

    def download(self, version: PackVersion) -> str:
        url = reverse("packs:editor-download", args=[version.amends or version.slug, version.slug, version.number])
        return format_html('<a href="{}" download>zip</a>', url)

    def changes(self, version: PackVersion) -> str:
        if version.number == 1 and not version.amends:
            return "This is its first version."
        try:
            return render_to_string("editor/publishing/differences.html", {"differences": differences_of(version)})
        except PackError as error:
            return f"They cannot be shown, because a version no longer loads: {error.faults[0]}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Adding a version is uploading one."""
        faults: list[PackFault] = []
        note = request.POST.get("note", "")
        if request.method == "POST":
            try:
                version, new = import_pack(uploaded_files(request), note)
            except PackError as error:
                faults = error.faults
            except Refused as refusal:
                faults = [PackFault(str(refusal))]
            else:
                messages.success(request, f"Published {version}." if new else f"Those files are {version} already.")
                return redirect("admin:packs_packversion_change", version.pk)
        context = {"title": "Upload a pack", "opts": self.opts, "faults": faults, "note": note}
        return render(request, "admin/packs/upload.html", self.admin_site.each_context(request) | context)

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *more: Any, **named: Any) -> Any:
        """Django would take this field to mean adding a row from the form."""
        if "_saveasnew" in request.POST:
            return redirect("admin:packs_packversion_add")
        return super().changeform_view(request, object_id, *more, **named)
