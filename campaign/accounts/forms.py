from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import IntegrityError, transaction

from campaign.accounts.allowances import WRONG_CONFIRMATIONS, WRONG_PASSWORDS, network_of
from campaign.accounts.models import User
from campaign.engine.errors import Refused

LONGEST_NAME = 30
LONGEST_PASSWORD = 200
LONGEST_EMAIL = 254
NAME_TAKEN = "Someone here already has that name. Choose another, or sign in if it is you."
NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class NewPasswordField(forms.CharField):
    """Asked once: typing it twice on a phone loses more players than a slip does."""

    def __init__(self, label: str) -> None:
        super().__init__(
            label=label,
            strip=False,
            max_length=LONGEST_PASSWORD,
            validators=[validate_password],
            help_text="At least 8 characters.",
            widget=forms.PasswordInput({"autocomplete": "new-password", "minlength": 8}),
        )


class SignUpForm(forms.Form):
    username = auth.UsernameField(
        max_length=LONGEST_NAME,
        validators=[UnicodeUsernameValidator(message="Use letters, digits and . - _ @ + only, with no spaces.")],
        help_text="The name that other players see. No spaces.",
        widget=forms.TextInput(NAME_INPUT),
    )
    password = NewPasswordField("Password")

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.named(username).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return username

    def save(self, *, admin: bool = False) -> User:
        """Raises `Refused` if the name has been taken since the form was checked."""
        user = User(username=self.cleaned_data["username"], is_superuser=admin, is_staff=admin)
        user.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError as error:
            raise Refused(NAME_TAKEN) from error
        return user


class SignInForm(auth.AuthenticationForm):
    username = auth.UsernameField(widget=forms.TextInput(NAME_INPUT))
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match. Capitals matter in the password.",
    }

    def clean(self) -> dict[str, Any]:
        network = network_of(self.request) if self.request else ""
        WRONG_PASSWORDS.require_left(network)
        try:
            return super().clean()
        except forms.ValidationError:
            WRONG_PASSWORDS.spend(network)
            raise


class ConfirmedForm(forms.Form):
    """Asks for the password, so that a phone left on the table is not enough."""

    current_password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_current_password(self) -> str:
        password: str = self.cleaned_data["current_password"]
        WRONG_CONFIRMATIONS.require_left(str(self.user.pk))
        if not self.user.check_password(password):
            WRONG_CONFIRMATIONS.spend(str(self.user.pk))
            raise forms.ValidationError("That is not your current password.")
        return password


class ChangePasswordForm(ConfirmedForm):
    new_password = NewPasswordField("New password")

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["new_password"])
        self.user.save(update_fields=["password"])


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label="E-mail address",
        required=False,
        max_length=LONGEST_EMAIL,
        help_text="For password links, and any reminders that you ask for. No player or organiser sees it. "
        "Leave it empty to remove it.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    field_order = ["email"]

    def save(self) -> None:
        self.user.email = self.cleaned_data["email"]
        self.user.save(update_fields=["email"])


class ForgottenForm(forms.Form):
    who = forms.CharField(
        label="Username or e-mail address", max_length=LONGEST_EMAIL, widget=forms.TextInput(NAME_INPUT)
    )


class ResetForm(forms.Form):
    new_password = NewPasswordField("New password")


class AccountField(auth.UsernameField):
    """A username, which cleans to its account."""

    def __init__(self, label: str = "Username") -> None:
        attributes = NAME_INPUT | {"list": "usernames"}
        super().__init__(label=label, max_length=150, widget=forms.TextInput(attributes))

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"autocomplete": "off"}

    def clean(self, value: Any) -> User:
        name = super().clean(value)
        if user := User.objects.named(name).filter(is_active=True).first():
            return user
        raise forms.ValidationError(f"Nobody here is called “{name}”.")
