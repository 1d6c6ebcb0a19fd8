"""Rate limits. They are counted in the database, so they hold across server processes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotator.database import run, writing
from annotator.errors import NotAllowed, TooMany
from annotator.models import Study
from annotator.models.accounts import RateCounter

WINDOW = timedelta(minutes=10)

JOINS_AN_ADDRESS = 1_000  # for each study: a class of 200, and all their second tries
JOINS_A_STUDY = 10_000
WRONG_KEYS_AN_ADDRESS = 100
# Only failures count. The narrowest limit is what a guesser meets, so that they do not lock
# the account's owner out as well.
SIGN_INS_AN_ACCOUNT_AND_ADDRESS = 10
SIGN_INS_AN_ACCOUNT = 50
SIGN_INS_AN_ADDRESS = 500

_COUNT = """
    INSERT INTO annotator_ratecounter AS c ("key", "count", ends_at) VALUES (%s, 1, %s)
    ON CONFLICT ("key") DO UPDATE SET
        "count" = CASE WHEN c.ends_at > %s THEN c."count" + 1 ELSE 1 END,
        ends_at = CASE WHEN c.ends_at > %s THEN c.ends_at ELSE excluded.ends_at END
    RETURNING "count"
"""


class _Limit(NamedTuple):
    key: str
    most: int


def count_join(study: Study, address: str) -> None:
    """Count one attempt to join; TooMany past the limit."""
    _count(
        "Too many people are joining at once.",
        _limit(JOINS_AN_ADDRESS, "join", study.slug, address),
        _limit(JOINS_A_STUDY, "join", study.slug),
    )


@contextmanager
def counting_wrong_keys(address: str) -> Iterator[None]:
    """Around looking up a join key. Wrong keys never shut out a neighbour with the right one."""
    try:
        yield
    except NotAllowed as refusal:
        complaint = f"{refusal} Too many such links came from your network."
        _count(complaint, _limit(WRONG_KEYS_AN_ADDRESS, "key", address))
        raise


def count_sign_in(username: str, address: str) -> None:
    """Count an attempt before the password is checked, so that parallel guesses count too."""
    _count("Too many wrong passwords.", *_sign_in_limits(username, address))


def forgive_sign_in(username: str, address: str) -> None:
    """Take back the attempt that turned out right."""
    with writing():
        for limit in _sign_in_limits(username, address):
            RateCounter.objects.filter(key=limit.key, count__gt=0).update(count=F("count") - 1)


def _sign_in_limits(username: str, address: str) -> list[_Limit]:
    account = username.upper().casefold()
    return [
        _limit(SIGN_INS_AN_ACCOUNT_AND_ADDRESS, "account", account, address),
        _limit(SIGN_INS_AN_ACCOUNT, "account", account),
        _limit(SIGN_INS_AN_ADDRESS, "sign-in", address),
    ]


def _limit(most: int, *parts: str) -> _Limit:
    return _Limit(salted_hmac("rate limit", ascii(parts), algorithm="sha256").hexdigest(), most)


def _count(complaint: str, *limits: _Limit) -> None:
    """Count against all the limits or, if any is used up, against none."""
    now = timezone.now()
    # Read first, so that a flood of refused attempts does not queue for the write lock.
    counters = RateCounter.objects.filter(ends_at__gt=now).in_bulk([key for key, _ in limits])
    for key, most in limits:
        if key in counters and counters[key].count >= most:
            raise _refusal(complaint, counters[key].ends_at - now)

    start, end = map(connection.ops.adapt_datetimefield_value, (now, now + WINDOW))
    with writing():
        for key, most in limits:
            if run(_COUNT, [key, end, start, start])[0][0] > most:
                raise _refusal(complaint, WINDOW)
    if len(counters) < len(limits):
        with writing():
            RateCounter.objects.filter(ends_at__lt=now - WINDOW).delete()


def _refusal(complaint: str, wait: timedelta) -> TooMany:
    minutes = math.ceil(wait.total_seconds() / 60)
    return TooMany(f"{complaint} Try again in {minutes} minute{'s' * (minutes != 1)}.")
