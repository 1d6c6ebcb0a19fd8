"""Random secrets, of which the database keeps only a hash."""

import hashlib
import secrets


def new_secret() -> str:
    return secrets.token_hex(24)


def digest(secret: str) -> str:
    """A fast hash is enough: the secrets are random, so there is nothing to guess from."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
