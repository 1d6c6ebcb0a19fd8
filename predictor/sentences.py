"""The sentence that annotators complete, with the names of its two objects."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, NamedTuple

from predictor.bundled import FIXTURES
from predictor.errors import InputError
from predictor.scene import Region

BLANK = "___"
SLOTS = ("{subject}", "{preposition}", "{object}")
_SLOT = re.compile("(" + "|".join(map(re.escape, SLOTS)) + ")")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RUN_TOGETHER = {
    "diningtable": "dining table",
    "pottedplant": "potted plant",
    "tvmonitor": "TV monitor",
}
_FRENCH_ARTICLE = re.compile(r"(le |la |les |l['’])(.+)", re.IGNORECASE)
_FRENCH_CONTRACTIONS = {
    ("de", "le "): "du ",
    ("de", "les "): "des ",
    ("à", "le "): "au ",
    ("à", "les "): "aux ",
}

Role = Literal["text", "subject", "object", "blank", "article"]


def display_name(label: str) -> str:
    """A dataset's label as words: ``tvmonitor`` and ``traffic_light`` are not English."""
    return _RUN_TOGETHER.get(label, label.replace("_", " "))


class Sentence(NamedTuple):
    subject: str
    object: str
    parts: list[tuple[Role, str]]
    article: str  # the object's, where it can fuse with the preposition

    @property
    def text(self) -> str:
        return "".join(text for _, text in self.parts)

    def joined(self, preposition: str) -> str:
        """What replaces the blank and the article: "à côté de" and "le" give "à côté du "."""
        *start, last = preposition.split(" ")
        fused = _FRENCH_CONTRACTIONS.get((last, self.article))
        return " ".join([*start, fused]) if fused else f"{preposition} {self.article}"

    def completed(self, preposition: str) -> str:
        filling = self.joined(preposition) if self.article else preposition
        return "".join(
            filling if role == "blank" else text for role, text in self.parts if role != "article"
        )


@dataclass(frozen=True)
class Phrasing:
    """How a study words its sentence. French names carry their article: ``le chien``."""

    template: str = "The {subject} is {preposition} the {object}"
    language: str = "en"
    names: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if sorted(_SLOT.findall(self.template)) != sorted(SLOTS):
            raise InputError(f"The sentence must hold each of {', '.join(SLOTS)} exactly once.")
        for name in self.names.values() if self.is_french else ():
            if not _FRENCH_ARTICLE.fullmatch(name):
                raise InputError(f"Give “{name}” its article: le, la, l' or les.")

    @property
    def is_french(self) -> bool:
        return self.language.split("-")[0] == "fr"

    @cached_property
    def _pieces(self) -> list[str]:
        return [piece for piece in _SLOT.split(self.template) if piece]

    def name(self, label: str) -> str:
        """The label as annotators read it, without any article."""
        return self._article_and_noun(label)[1]

    def sentence(self, subject: Region, object_: Region) -> Sentence:
        subject_article, subject_name = self._article_and_noun(subject.label)
        object_article, object_name = self._article_and_noun(object_.label)
        if subject_name == object_name:
            subject_name += str(subject.number).translate(_SUBSCRIPTS)
            object_name += str(object_.number).translate(_SUBSCRIPTS)

        parts: list[tuple[Role, str]] = []
        fusing = ""
        for piece in self._pieces:
            if piece == "{preposition}":
                parts.append(("blank", BLANK))
            elif piece == "{subject}":
                parts += [*_article(subject_article, parts), ("subject", subject_name)]
            elif piece != "{object}":
                parts.append(("text", piece))
            elif object_article and parts[-2:] == [("blank", BLANK), ("text", " ")]:
                fusing = object_article
                parts[-1:] = [("article", f" {fusing}"), ("object", object_name)]
            else:
                parts += [*_article(object_article, parts), ("object", object_name)]
        return Sentence(subject_name, object_name, parts, fusing)

    def _article_and_noun(self, label: str) -> tuple[str, str]:
        name = self.names.get(label) or self.names.get(display_name(label)) or display_name(label)
        if not self.is_french:
            return "", name
        if match := _FRENCH_ARTICLE.fullmatch(name):
            return match[1].lower(), match[2]
        # The gender of an unlisted label is unknown; this wording is right for any.
        return "l'", f"objet « {name} »"


def _article(article: str, before: Sequence[object]) -> list[tuple[Role, str]]:
    return [("text", article if before else article.capitalize())] if article else []


@cache
def preset_phrasing(name: str = "english") -> Phrasing:
    """The wording that goes with the vocabulary preset of the same name."""
    return Phrasing(**json.loads((FIXTURES / "phrasing" / f"{name}.json").read_bytes()))
