"""Addresses of these pages."""

from django.urls import path

from annotator.views.images import gallery, page

urlpatterns = [
    path("studies/<slug:slug>/photos/", gallery.gallery, name="gallery"),
    path("studies/<slug:slug>/photos/<id:image_id>/", page.image, name="image"),
]
