import pytest
from django.test import Client

from annotator.models import Role
from annotator.services.access import issue_token
from tests.support.exports import mixed_study
from tests.support.factories import bearer, make_user


@pytest.fixture
def study(db):
    return mixed_study()


@pytest.fixture
def api(study):
    """Makes a client with the token of someone in that role, or of an outsider for None."""

    def client(role=Role.READER):
        user = make_user(study, role) if role else make_user()
        return Client(headers=bearer(issue_token(user, "test")))

    return client
