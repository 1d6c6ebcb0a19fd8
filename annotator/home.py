"""The installation's folder, and the two facts kept in it outside the database."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from predictor.whole_file import whole_file

HOME = Path(os.environ.get("LOCATIVE_HOME") or user_data_path("locative")).expanduser().resolve()
DEFAULT_PORT = 8000
_ADDRESS_FILE = HOME / "address"
_SECRET_KEY_FILE = HOME / "secret_key"


def make_home() -> None:
    HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key() -> str:
    """The key in this home, or a new one that ``keep_secret_key`` is yet to store."""
    if _SECRET_KEY_FILE.exists():
        return _SECRET_KEY_FILE.read_text().strip()
    return secrets.token_urlsafe(50)


def keep_secret_key(key: str) -> None:
    if not _SECRET_KEY_FILE.exists() or _SECRET_KEY_FILE.read_text() != key:
        with whole_file(_SECRET_KEY_FILE, private=True) as file:
            file.write(key.encode())
        secret_key.cache_clear()


def remember_address(address: str) -> None:
    """Record where the server listens, so that other commands print links that work."""
    _ADDRESS_FILE.write_text(address)


@contextmanager
def keeping_address() -> Iterator[None]:
    """Around a passing server, after which links point to the installation's own again."""
    before = last_address() if _ADDRESS_FILE.exists() else None
    try:
        yield
    finally:
        if before:
            remember_address(before)


def last_address() -> str:
    if _ADDRESS_FILE.exists():
        return _ADDRESS_FILE.read_text()
    return f"http://127.0.0.1:{DEFAULT_PORT}"
