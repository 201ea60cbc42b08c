from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.accounts.forms import ConfirmedForm
from campaign.accounts.models import User
from campaign.engine.errors import Refused
from campaign.leagues.members.deleting import delete_account, needs_another_admin, seats_of
from campaign.leagues.members.operations import needs_successor


@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ConfirmedForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_account(user)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("login")
    members = list(seats_of(user))
    context = {
        "form": form,
        "campaigns": [member.campaign for member in members],
        "held": [member.campaign for member in members if needs_successor(member)],
        "only_admin": needs_another_admin(user),
    }
    return render(request, "leagues/members/delete_account.html", context)
