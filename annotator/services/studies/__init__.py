"""Creating a study and changing its settings. Pages and commands share this one validation."""

from annotator.services.studies.changing import change_study, replace_join_key, tick_step
from annotator.services.studies.creating import create_study, find_or_new_study, find_study
from annotator.services.studies.deleting import delete_study
from annotator.services.studies.values import SettingsError

__all__ = [
    "SettingsError",
    "change_study",
    "create_study",
    "delete_study",
    "find_or_new_study",
    "find_study",
    "replace_join_key",
    "tick_step",
]
