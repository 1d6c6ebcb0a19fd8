"""Addresses of the Data page and the API reference."""

from django.urls import path

from annotator.views.data import pages
from annotator.views.data.reference import reference

_DATA = "studies/<slug:slug>/data/"

urlpatterns = [
    path("api/", reference, name="api-reference"),
    path(_DATA, pages.data, name="data"),
    path(f"{_DATA}download/", pages.download, name="download"),
    path(f"{_DATA}releases/", pages.make_release, name="make-release"),
    path(f"{_DATA}releases/<id:number>/zip/", pages.release_zip, name="release-zip"),
    path(f"{_DATA}releases/<id:number>/retract/", pages.retract, name="retract-release"),
]
