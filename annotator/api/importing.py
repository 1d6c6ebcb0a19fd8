"""Uploading photos and boxes."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
