"""Addresses of these pages."""

from django.urls import path

from annotator.views.model import actions, page

urlpatterns = [
    path("studies/<slug:slug>/model/", page.model_page, name="model"),
    path("studies/<slug:slug>/model/run/", page.run_status, name="model-run"),
    path("studies/<slug:slug>/model/change/", actions.change_model, name="model-change"),
]
