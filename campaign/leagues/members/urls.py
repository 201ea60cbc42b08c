from django.urls import URLPattern, path

from campaign.leagues.members.views import deleting, handing_out, leaving, member, people, public, site

in_campaign: list[URLPattern] = [
    path("people/", people.people, name="people"),
    path("people/keep/", people.keep, name="keep-seat"),
    path("people/seats/", handing_out.hand_out_seats, name="hand-out-seats"),
    path("people/hand-over/", people.hand_entrant_over, name="hand-over"),
    path("people/<uuid:id>/", member.seat, name="seat"),
    path("people/<uuid:id>/role/", member.role, name="seat-role"),
    path("people/<uuid:id>/remove/", member.remove, name="remove-seat"),
    path("people/<uuid:id>/invite/", member.invite, name="seat-invite"),
    path("leave/", leaving.leave_campaign, name="leave"),
]

urlpatterns = [
    path("accounts/delete/", deleting.delete, name="delete-account"),
    path("public/<slug:slug>/", public.public_campaign, name="public-campaign"),
    path("site/", site.site, name="site"),
    path("site/sign-up/", site.sign_up, name="site-sign-up"),
    path("site/limits/", site.limits, name="site-limits"),
    path("site/password-link/", site.password_link, name="site-password-link"),
    path("site/mail/", site.try_mail, name="site-mail"),
    path("site/admins/", site.admins, name="site-admins"),
    path("site/campaigns/<slug:slug>/", site.appoint, name="site-appoint"),
]
