"""Agreement and the other review figures."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
