"""Everything under ``/api/``."""

from django.urls import include, path

_AREAS = ("annotating", "data.urls", "importing", "predicting", "reviewing", "describing")

urlpatterns = [path("", include(f"annotator.api.{area}")) for area in _AREAS]
