"""The installation's folder, and the two facts kept in it outside the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

HOME = Path(os.environ.get("LOCATIVE_HOME") or user_data_path("locative")).expanduser().resolve()
DEFAULT_PORT = 8000
_ADDRESS_FILE = HOME / "address"


def make_home() -> None:
    HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key() -> str:
    path = HOME / "secret_key"
    if not path.exists():
        make_home()
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=HOME) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def remember_address(address: str) -> None:
    """Record where the server listens, so that other commands print links that work."""
    _ADDRESS_FILE.write_text(address)


def last_address() -> str:
    if _ADDRESS_FILE.exists():
        return _ADDRESS_FILE.read_text()
    return f"http://127.0.0.1:{DEFAULT_PORT}"
