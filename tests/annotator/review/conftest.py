import pytest

from annotator.models import Role
from tests.support.factories import make_user
from tests.support.reviewed import answered_study


@pytest.fixture
def answered(db):
    return answered_study()


@pytest.fixture
def study(answered):
    return answered[0]


@pytest.fixture
def pairs(answered):
    return answered[1]


@pytest.fixture
def reviewer(study, client):
    """Signed in on ``client``."""
    user = make_user(study, Role.REVIEWER)
    client.force_login(user)
    return user
