import pytest

from tests.support.installation import Installation
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def installation(request, tmp_path):
    """An empty installation, on each database in turn."""
    environment = {}
    if request.param == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Installation(tmp_path / "home", **environment) as installed:
        yield installed
