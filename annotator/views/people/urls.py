"""Addresses of these pages."""

from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import RedirectView

from annotator.views.people import account, directory, home, invitations, signing_in

urlpatterns = [
    path("", home.home, name="home"),
    path("new-study/", home.new_study, name="new-study"),
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-in/<slug:secret>/", signing_in.by_link, name="sign-in-link"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("invitations/<slug:secret>/", invitations.invitation, name="invitation"),
    path("account/", account.account, name="account"),
    path("account/tokens/", account.new_token, name="new-token"),
    path("account/tokens/<id:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("people/", directory.people, name="people"),
    path("people/<id:user_id>/reset/", directory.reset, name="people-reset"),
    path("people/<id:user_id>/switch/", directory.switch, name="people-switch"),
    path("people/invitations/<id:invitation_id>/cancel/", directory.cancel, name="people-cancel"),
    # Django's admin has password forms of its own, which no rate limit guards.
    path(
        "admin/login/",
        RedirectView.as_view(pattern_name="sign-in", query_string=True),
        name="admin-sign-in",
    ),
    path(
        "admin/password_change/",
        RedirectView.as_view(pattern_name="account"),
        name="admin-password",
    ),
]
