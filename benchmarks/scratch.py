"""A scratch installation inside the measuring process."""

import os

import django


def install(home, database_url=""):
    """Set Django up, with empty tables: on SQLite, unless a URL is given."""
    os.environ.update(
        LOCATIVE_HOME=str(home),
        DATABASE_URL=database_url,
        DJANGO_SETTINGS_MODULE="annotator.settings",
    )
    django.setup()
    from annotator.database import prepare_database

    prepare_database()
