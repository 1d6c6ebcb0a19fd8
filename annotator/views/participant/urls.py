"""Addresses of these pages."""

from django.urls import path

from annotator.views.participant import joining, screen, withdrawal

urlpatterns = [
    path("join/<slug:slug>/<slug:key>/", joining.join, name="join"),
    path("invited/<slug:key>/", joining.invited, name="invited"),
    path("annotate/<slug:slug>/", screen.annotate, name="annotate"),
    path("annotate/<slug:slug>/instructions/", joining.instructions, name="instructions"),
    path("annotate/<slug:slug>/withdraw/", withdrawal.withdraw, name="withdraw"),
    path("studies/<slug:slug>/preview/", screen.preview, name="preview"),
]
