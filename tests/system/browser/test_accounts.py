from django.urls import reverse
from playwright.sync_api import expect

from campaign.accounts.first_admin import issue_token
from campaign.accounts.models import User


def test_the_first_admin_signs_up_changes_password_and_signs_in_on_a_phone(desktop, phone):
    page = desktop()
    page.goto(reverse("first-admin", args=[issue_token()]))
    page.get_by_label("Username").fill("Greta")
    page.get_by_label("Password").fill("warpstone token")
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Greta").click()
    page.get_by_label("Current password").fill("warpstone token")
    page.get_by_label("New password").fill("a rusty halberd")
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_role("status")).to_contain_text("Your password is changed")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

    page = phone(java_script_enabled=False)
    page.goto(reverse("account"))
    page.get_by_label("Username").fill("greta")
    page.get_by_label("Password").fill("a rusty halberd")
    page.get_by_role("button", name="Sign in").tap()
    expect(page.get_by_role("heading", name="Greta")).to_be_visible()
    assert User.objects.get().is_superuser
