import pytest

from tests.support.factories import make_user


@pytest.fixture
def owner(client, study):
    """The client, signed in as an owner of ``study``."""
    client.force_login(make_user(study))
    return client
