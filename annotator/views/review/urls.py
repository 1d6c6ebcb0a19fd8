"""Addresses of these pages."""

from django.urls import include, path

from annotator.views.review import (
    agreement,
    annotators,
    base,
    checks,
    gallery,
    overview,
    pairs,
    prepositions,
)

_pages = [
    path("", overview.overview, name="overview"),
    path("figures/", base.update_figures, name="update-figures"),
    path("agreement/", agreement.agreement, name="agreement"),
    path("prepositions/", prepositions.prepositions, name="prepositions"),
    path("annotators/", annotators.annotators, name="annotators"),
    path("annotators/<id:participant_id>/", annotators.annotator, name="annotator"),
    path("annotators/<id:participant_id>/exclusion/", annotators.exclusion, name="exclusion"),
    path("pairs/", gallery.gallery, name="pairs"),
    path("pairs/<id:pair_id>/", pairs.pair, name="pair"),
    path("pairs/<id:pair_id>/decide/", pairs.decide, name="decide"),
    path("pairs/<id:pair_id>/check/", checks.check, name="pair-check"),
    path("adjudicate/", pairs.adjudicate, name="adjudicate"),
]

urlpatterns = [path("studies/<slug:slug>/", include(_pages))]
