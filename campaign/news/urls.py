from django.urls import path

from campaign.news import views

urlpatterns = [
    path("campaigns/<slug:slug>/chat/", views.chat, name="chat"),
    path("campaigns/<slug:slug>/news/", views.news, name="news"),
    path("calendars/<str:key>.ics", views.calendar_feed, name="calendar"),
]
