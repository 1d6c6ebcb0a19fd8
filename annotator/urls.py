"""Every address. Those that annotators hit most come first, as matching goes in order."""

from django.contrib import admin
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from annotator.views.health import health
from annotator.views.photos import photo


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # no more than a database's integers hold


register_converter(IdConverter, "id")

_PAGES = ("participant", "people", "setup", "review", "model", "images", "data")

urlpatterns = [
    path("api/", include("annotator.api.urls")),
    path("photos/<id:image_id>/", photo, name="photo"),
    path("healthz", health, name="health"),
    *(path("", include(f"annotator.views.{area}.urls")) for area in _PAGES),
    path("admin/", admin.site.urls),
]
handler404 = "annotator.api.errors.not_found"
