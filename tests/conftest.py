"""Fixtures for every test."""

import pytest

from tests.support import factories


@pytest.fixture(autouse=True)
def scratch_storage(settings, tmp_path_factory):
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("files")


@pytest.fixture
def study(db):
    """An open study of four two-object photos."""
    return factories.make_study(images=4)
