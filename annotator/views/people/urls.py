"""Addresses of these pages."""

from django.contrib.auth import views as auth
from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="site.html"), name="home"),
    path("account/", TemplateView.as_view(template_name="site.html"), name="account"),
    path("sign-in/", auth.LoginView.as_view(template_name="admin/login.html"), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
]
