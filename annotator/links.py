"""Absolute addresses, for links that are printed or pasted elsewhere."""

from django.conf import settings

from annotator import home


def absolute_url(path: str) -> str:
    return f"{settings.PUBLIC_URL or home.last_address()}{path}"
