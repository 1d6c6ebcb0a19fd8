"""What only the researchers can say about a release."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from predictor.errors import InputError
from predictor.formats.values import quoted

MAX_CREATORS = 200
MAX_NAME_LENGTH = 300
MAX_TEXT_LENGTH = 5000


class Licence(NamedTuple):
    name: str
    url: str


_COMMONS = "https://creativecommons.org"
# By the identifiers that Hugging Face uses.
LICENCES = {
    "cc-by-4.0": Licence("CC BY 4.0", f"{_COMMONS}/licenses/by/4.0/"),
    "cc-by-sa-4.0": Licence("CC BY-SA 4.0", f"{_COMMONS}/licenses/by-sa/4.0/"),
    "cc-by-nc-4.0": Licence("CC BY-NC 4.0", f"{_COMMONS}/licenses/by-nc/4.0/"),
    "cc-by-nc-sa-4.0": Licence("CC BY-NC-SA 4.0", f"{_COMMONS}/licenses/by-nc-sa/4.0/"),
    "cc0-1.0": Licence("CC0 1.0", f"{_COMMONS}/publicdomain/zero/1.0/"),
    "odc-by": Licence("ODC-By 1.0", "https://opendatacommons.org/licenses/by/1-0/"),
}

HELP = {
    "creators": "The people to credit, in order",
    "organisation": "The lab or institution to credit",
    "licence": f"Of the answers: {', '.join(LICENCES)}, or the address of another",
    "description": "A few sentences about the dataset",
    "url": "Where the dataset will be published, such as a DOI's address",
    "photo_credit": "Where the photos and boxes come from, and their terms",
    "photos": "Put the photos in the zip",
    "completed": "Only pairs that have all their answers, or a reviewer's",
    "unassisted": "Only answers given without suggestions",
}

_EMAIL = re.compile(r"[\w.+-]@[\w-]+\.[^\W\d]")


@dataclass(frozen=True)
class Details:
    creators: tuple[str, ...] = ()
    organisation: str = ""
    licence: str = ""
    description: str = ""
    url: str = ""
    photo_credit: str = ""
    photos: bool = False
    completed: bool = False
    unassisted: bool = False

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Details":
        """From values as people type them."""
        tidy: dict[str, Any] = {
            name: value.strip() if isinstance(value, str) else value
            for name, value in fields.items()
        }
        tidy["creators"] = tuple(filter(None, map(str.strip, tidy.get("creators", ()))))
        typed = tidy.get("licence", "").lower()
        for key, terms in LICENCES.items():
            if typed in (key, terms.name.lower(), terms.url):
                tidy["licence"] = key
        return cls(**tidy)

    @property
    def terms(self) -> Licence:
        return LICENCES.get(self.licence, Licence("its own licence", self.licence))

    def check(self) -> None:
        if not (self.creators or self.organisation):
            raise InputError("A release needs a creator or an organisation to credit.")
        if self.licence not in LICENCES and not _is_address(self.licence):
            raise InputError(
                f"A release needs a licence: {', '.join(LICENCES)}, or the address of another."
            )
        if self.url and not _is_address(self.url):
            raise InputError(f"{quoted(self.url)} is not an address like https://example.org/data.")
        if self.photos and not self.photo_credit:
            raise InputError("A release with photos needs their credit: their source and terms.")
        if len(self.creators) > MAX_CREATORS:
            raise InputError(f"A release credits at most {MAX_CREATORS} creators.")
        for name in (*self.creators, self.organisation):
            _check_text(name, MAX_NAME_LENGTH)
        for text in (self.description, self.photo_credit, self.url, self.licence):
            _check_text(text, MAX_TEXT_LENGTH)


def _check_text(text: str, longest: int) -> None:
    if len(text) > longest or not "".join(text.split()).isprintable():
        raise InputError(f"{quoted(text)} is not plain text of at most {longest:,} characters.")
    if _EMAIL.search(text):
        raise InputError(f"A release holds no e-mail address. Take it out of {quoted(text)}.")


def _is_address(text: str) -> bool:
    try:
        URLValidator(["http", "https"])(text)
    except ValidationError:
        return False
    return text.isprintable() and not re.search(r"[<>]|//[^/]*@", text)
