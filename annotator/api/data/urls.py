"""Addresses of the data endpoints."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
