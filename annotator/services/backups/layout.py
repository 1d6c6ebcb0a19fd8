"""What a backup holds, and under which names."""

from django.apps.registry import Apps
from django.db.models import Model

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
FILES = "files/"


def tables_of(apps: Apps) -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy]


def table_member(model: type[Model]) -> str:
    """JSON Lines: the columns' names, then one list of values a row."""
    return f"tables/{model._meta.db_table}.jsonl"
