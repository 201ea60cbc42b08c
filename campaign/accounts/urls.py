from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from campaign.accounts import views
from campaign.accounts.forms import SignInForm

login = LoginView.as_view(template_name="accounts/login.html", form_class=SignInForm, redirect_authenticated_user=True)

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("first-admin/<slug:token>/", views.set_up, name="first-admin"),
]
