"""Reading one setting as a person types it, and showing it again."""

import math
import re
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from annotator.models import Study
from annotator.services.studies import plain_text
from annotator.services.studies.platforms import checked_exit_url
from predictor.errors import InputError
from predictor.sentences import BLANK

FIELDS: dict[str, models.Field[Any, Any]] = {
    field.name: field
    for field in Study._meta.concrete_fields
    if field.editable and field.name not in ("id", "slug", "vocabulary_data")
}
MAX_TEXT_LENGTH = 500_000
MAX_NAME_LENGTH = 200

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True)
_SWITCH |= dict.fromkeys(("false", "no", "off", "0"), False)
_UNSET = ("", "none", "null", "any", "no limit", "unlimited")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class SettingsError(InputError):
    """What is wrong with each setting, by its name."""

    def __init__(self, faults: Mapping[str, str]) -> None:
        super().__init__("\n".join(f"{name}: {fault}" for name, fault in faults.items()))
        self.faults = dict(faults)


def read_value(name: str, given: object) -> Any:
    """The value to store for one of FIELDS. ``given`` is text, or already of the right type."""
    if name == "label_names":
        return _names(given)
    field = FIELDS[name]
    if isinstance(given, dict | list):
        raise InputError("Give a single value.")
    value = _typed(field, clean_text("" if given is None else given))
    try:
        return field.clean(value, None)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error


def clean_text(given: object) -> str:
    text = str(given).replace("\r\n", "\n").strip()
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"It is over the limit of {MAX_TEXT_LENGTH:,} characters.")
    if _UNSTORABLE.search(text):
        raise InputError("It holds characters that are not text.")
    return text


def as_text(study: Study, name: str) -> str:
    """A setting as a form shows it. Reading the text back changes nothing."""
    if name == "prepositions":
        return plain_text.write_groups(study.vocabulary.groups)
    if name in ("synonyms", "converses"):
        return plain_text.write_sets(getattr(study.vocabulary, name))
    value = getattr(study, name)
    if name == "label_names":
        return plain_text.write_names(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)


def _typed(field: models.Field[Any, Any], text: str) -> Any:
    word = text.lower()
    if isinstance(field, models.BooleanField):
        if word not in _SWITCH:
            raise InputError("Say yes or no.")
        return _SWITCH[word]
    if isinstance(field, models.IntegerField):
        if field.null and word in _UNSET:
            return None
        if not re.fullmatch(r"[+-]?\d{1,18}", text):
            raise InputError("Give a whole number.")
        return int(text)
    if isinstance(field, models.FloatField):
        return _number(field, text)
    if word in _UNSET and field.name.endswith(("_url", "id_parameter", "platform")):
        return ""
    if field.choices:
        choices = [str(value) for value, _ in field.flatchoices]
        if word not in choices:
            raise InputError(f"Choose from: {', '.join(choices)}.")
        return word
    return _words(field, text)


def _number(field: models.Field[Any, Any], text: str) -> float:
    is_share = field.name.endswith("_share")
    scale = 100 if is_share and text.endswith("%") else 1
    try:
        number = float((text[:-1] if scale == 100 else text).replace(",", ".")) / scale
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError("Give a number.")
    if is_share:
        most = getattr(field.validators[-1], "limit_value", 1)
        if not 0 <= number <= most:
            raise InputError(f"Give a share from 0 to {most:.0%} (as a fraction, {most:g}).")
    return number


def _words(field: models.Field[Any, Any], text: str) -> str:
    if field.name.endswith("_url"):
        return checked_exit_url(text)
    if field.name.endswith("_code") and "://" in text:
        raise InputError("This is a web address. Give it as the exit's address, not as its code.")
    if not isinstance(field, models.TextField):
        text = " ".join(text.split())
    if field.name == "sentence" and "{preposition}" not in text:
        text = re.sub(f"{BLANK}_*", "{preposition}", text)
    if field.name == "language":
        language, dash, region = text.replace("_", "-").partition("-")
        text = language.lower() + dash + region
    if field.max_length and len(text) > field.max_length:
        raise InputError(f"It has {len(text):,} characters; the limit is {field.max_length:,}.")
    return text


def _names(given: object) -> dict[str, str]:
    names = plain_text.read_names(clean_text(given)) if isinstance(given, str) else given
    if not isinstance(names, Mapping) or not all(isinstance(n, str) for n in names.values()):
        raise InputError("Give a name for each label: “tvmonitor = screen”.")
    names = {clean_text(label): " ".join(clean_text(name).split()) for label, name in names.items()}
    if any(len(text) > MAX_NAME_LENGTH for entry in names.items() for text in entry):
        raise InputError(f"A label or a name has at most {MAX_NAME_LENGTH} characters.")
    return names
