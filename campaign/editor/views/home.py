from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.editor.access import Desk, editors_only


@editors_only
def home(request: HttpRequest, desk: Desk, **place: str) -> HttpResponse:
    return render(request, "editor/home.html")
