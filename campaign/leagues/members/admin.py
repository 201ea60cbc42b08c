"""Accounts in the Django admin. They are here because deleting one means leaving its campaigns."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from campaign.accounts.models import User
from campaign.accounts.site import is_last_admin
from campaign.engine.errors import Refused
from campaign.leagues.members.deleting import delete_account, seats_of
from campaign.web.admin_site import Listing
from campaign.web.forms import EditForm


def _free_name(name: str, user: User) -> str:
    if User.objects.named(name).exclude(pk=user.pk).exists():
        raise forms.ValidationError("Someone has that name already.")
    return name


class NewUserForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email")

    def clean_username(self) -> str:
        return _free_name(self.cleaned_data["username"], self.instance)


class UserForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email", "is_active", "is_superuser")
        labels = {"is_superuser": "Site admin"}
        help_texts = {"is_superuser": "", "is_active": "Someone who is not active cannot sign in."}

    def clean_username(self) -> str:
        return _free_name(self.cleaned_data["username"], self.instance)

    def clean(self) -> None:
        try:
            if not self.errors:
                self.changes(self.initial)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        stays = self.cleaned_data.get("is_superuser") and self.cleaned_data.get("is_active")
        if not stays and is_last_admin(self.instance):
            raise forms.ValidationError("This is the site's only admin. Make someone else an admin first.")
        super().clean()


@admin.register(User)
class UserAdmin(Listing):
    list_display = ("username", "email", "is_superuser", "is_active", "last_login")
    list_filter = ("is_superuser", "is_active")
    ordering = ("username",)
    search_fields = ("username", "email")

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        return super().get_form(request, obj, change, **options | {"form": UserForm if obj else NewUserForm})

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        """A save is one transaction, in which the account is read under its lock."""
        user = super().get_object(request, object_id, from_field)
        return User.objects.select_for_update().filter(pk=user.pk).first() if user and request.POST else user

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("forgotten_password", "campaigns", "date_joined", "last_login") if obj else ()

    def forgotten_password(self, user: User) -> str:
        return format_html('<a href="{}">Make a link that sets a new one</a>', reverse("site"))

    def campaigns(self, user: User) -> str:
        return ", ".join(f"{member.campaign} ({member.role})" for member in seats_of(user)) or "None"

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.save()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        said = [f"The account {user}. Its seats stay in their campaigns, as “a former member”." for user in objs]
        return said, {"accounts": len(said)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refused as refusal:
            messages.error(request, f"The account was not deleted. Its owner would be told: “{refusal}”")
            return redirect("admin:accounts_user_change", object_id)

    def _keep_no_history(self, *arguments: Any, **more: Any) -> Any:
        """Django's own log would keep a name after its account had been deleted."""

    log_addition = log_change = log_deletions = _keep_no_history
