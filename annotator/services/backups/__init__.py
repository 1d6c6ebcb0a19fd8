"""The whole installation as one zip: ``manifest.json``, ``tables/`` and ``files/``."""

from annotator.services.backups.restoring import restore
from annotator.services.backups.saving import back_up

__all__ = ["back_up", "restore"]
