"""Refusals that pages, the API and commands each report in their own way."""

from predictor.errors import InputError


class NotAllowed(InputError):
    """The caller may not do this."""


class NotFound(InputError):
    """No such thing, or none that the caller may know of."""


class Conflict(InputError):
    """The request is well formed, but clashes with what is stored."""


class TooMany(InputError):
    """A rate limit was passed."""


def http_status(error: InputError) -> int:
    statuses = {NotAllowed: 403, NotFound: 404, Conflict: 409, TooMany: 429}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 400)
