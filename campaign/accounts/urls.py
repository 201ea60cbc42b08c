from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("email/", views.email, name="account-email"),
    path("login/", views.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("forgotten/", views.forgotten, name="forgotten-password"),
    path("reset/<int:id>/<slug:token>/", views.reset, name="reset-password"),
    path("first-admin/<slug:token>/", views.set_up, name="first-admin"),
]
