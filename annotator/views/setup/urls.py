"""Addresses of these pages."""

from django.urls import include, path

from annotator.views.setup import (
    checklist,
    copying,
    design,
    participants,
    personal_links,
    recruiting,
    team,
    texts,
    upload,
    work,
)

_pages = [
    path("setup/", checklist.checklist, name="setup"),
    path("setup/state/", checklist.set_state, name="setup-state"),
    path("setup/tick/", checklist.tick, name="setup-tick"),
    path("setup/upload/", upload.upload, name="setup-upload"),
    path("setup/design/", design.design, name="setup-design"),
    path("setup/texts/", texts.texts, name="setup-texts"),
    path("setup/work/", work.work, name="setup-work"),
    path("setup/recruiting/", recruiting.recruiting, name="setup-recruiting"),
    path("setup/recruiting/new-key/", recruiting.new_key, name="setup-new-key"),
    path("setup/team/", team.team_page, name="setup-team"),
    path("setup/team/<id:user_id>/role/", team.role, name="setup-role"),
    path("setup/team/<id:user_id>/reset/", team.reset, name="setup-reset"),
    path("setup/team/invitations/<id:invitation_id>/cancel/", team.cancel, name="setup-cancel"),
    path("setup/copy/", copying.copy, name="setup-copy"),
    path("setup/delete/", copying.delete, name="setup-delete"),
    path("participants/", participants.participants, name="participants"),
    path("participants/payments.csv", participants.payments, name="payments"),
    path(
        "participants/<id:participant_id>/withdraw/",
        participants.withdraw,
        name="withdraw-participant",
    ),
    path("participants/links/", personal_links.links, name="personal-links"),
    path("participants/links/all.csv", personal_links.table, name="personal-links-csv"),
    path("participants/links/<id:link_id>/revoke/", personal_links.revoke, name="revoke-link"),
]

urlpatterns = [path("studies/<slug:slug>/", include(_pages))]
