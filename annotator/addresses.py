"""Which network address a request came from, for rate limits."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    """The visitor's address, looking past the installation's own proxies.

    Each proxy appends the address it heard from to X-Forwarded-For. Only hops on a private
    network are believed, so the first public one from the right is the visitor, whatever they
    wrote into the header themselves.
    """
    hops = [request.META.get("REMOTE_ADDR", "")]
    if settings.PUBLIC_URL:
        hops += reversed(request.headers.get("X-Forwarded-For", "").split(","))
    visitor = ""
    for address in map(_parsed, hops):
        if address is None:
            break
        # One IPv6 subscriber has a whole /64 to choose from.
        visitor = str(ip_network((address, 64), strict=False) if address.version == 6 else address)
        if address.is_global:
            break
    return visitor


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
