"""Fractions as people read them."""

from django import template

register = template.Library()


@register.filter
def percent(share: float | None, places: int = 1) -> str:
    return "–" if share is None else f"{share:.{places}%}"
