"""One release of one study: its name, and how to cite it."""

import re
from dataclasses import dataclass
from datetime import datetime

from annotator.links import absolute_url
from annotator.models import Study
from annotator.models.releases import release_name
from annotator.reports.releases.details import Details

_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "`": r"\textasciigrave{}"}
_TEX |= {sign: f"\\{sign}" for sign in "#$%&_"}


@dataclass(frozen=True)
class Edition:
    study: Study
    number: int
    created_at: datetime
    details: Details

    @property
    def name(self) -> str:
        return release_name(self.study, self.number)

    @property
    def url(self) -> str:
        return self.details.url or absolute_url(f"/studies/{self.study.slug}/data/")

    @property
    def description(self) -> str:
        return self.details.description or (
            "Spatial prepositions for ordered pairs of objects in images, with each answer and "
            "their consensus."
        )

    @property
    def bibtex(self) -> str:
        people = " and ".join(map(_tex, self.details.creators))
        fields = {
            "title": "{" + _tex(self.study.title) + "}",
            "author": people or "{" + _tex(self.details.organisation) + "}",
            "year": self.created_at.year,
            "publisher": _tex(self.details.organisation),
            "note": f"Dataset, release {self.number}",
            "url": re.sub(r"[{}\\`]", lambda sign: f"%{ord(sign[0]):X}", self.details.url),
        }
        lines = (f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        return f"@misc{{{self.name},\n{''.join(lines)}}}"


def _tex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_TEX))
