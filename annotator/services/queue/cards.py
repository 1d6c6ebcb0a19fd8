"""A task with all that is needed to show it."""

from dataclasses import dataclass
from typing import Any

import orjson

from annotator.database import run_prepared
from annotator.models import Study, Task
from annotator.models.images import photo_url
from predictor.scene import Box, Region

PAIR_COLUMNS = """p.id, p.couple, i.id, i.name, i.width, i.height,
    a.label, a.number, a.x0, a.y0, a.x1, a.y1, b.label, b.number, b.x0, b.y0, b.x1, b.y1"""
PAIR_JOINS = """JOIN annotator_image i ON i.id = p.image_id
    JOIN annotator_region a ON a.id = p.subject_id
    JOIN annotator_region b ON b.id = p.object_id"""
_OPEN = f"""
    SELECT t.id, t.turn, t.kind, t.arm, t.suggestions, {PAIR_COLUMNS}
    FROM annotator_task t JOIN annotator_pair p ON p.id = t.pair_id {PAIR_JOINS}
    WHERE t.study_id = %s AND t.participant_id = %s AND t.state = 'open'"""


@dataclass(slots=True)
class Card:
    id: int
    turn: int
    kind: str
    arm: str
    suggestions: str
    pair: tuple[Any, ...]  # the values of PAIR_COLUMNS

    @property
    def pair_id(self) -> int:
        return int(self.pair[0])

    @property
    def couple(self) -> int:
        return int(self.pair[1])


def open_cards(study_id: int, participant_id: int) -> list[Card]:
    rows = run_prepared(_OPEN, [study_id, participant_id])
    cards = [Card(row[0], row[1], row[2], row[3], row[4], row[5:]) for row in rows]
    return sorted(cards, key=lambda card: card.turn)


def show_card(card: Card, study: Study) -> dict[str, Any]:
    """The task as the API gives it. Nothing in it tells gold from work."""
    _, couple, image_id, name, width, height = card.pair[:6]
    subject, object_ = _region(card.pair[6:12]), _region(card.pair[12:])
    sentence = study.phrasing.sentence(subject, object_)
    shown = orjson.loads(card.suggestions) if card.arm == Task.Arm.ASSISTED else ()
    task = {
        "id": card.id,
        "pair": couple,
        "image": name,
        "image_url": photo_url(image_id),
        "width": width,
        "height": height,
        "subject": _show_region(subject, sentence.subject),
        "object": _show_region(object_, sentence.object),
        "sentence": sentence.text,
        "parts": sentence.parts,
        "suggestions": [{"preposition": word, "probability": chance} for word, chance in shown],
    }
    if sentence.article:
        task["joined"] = {word: sentence.joined(word) for word in study.vocabulary.prepositions}
    if card.kind == Task.Kind.PRACTICE:
        task["practice"] = True
    return task


def _region(columns: tuple[Any, ...]) -> Region:
    return Region(columns[0], Box(*columns[2:]), columns[1])


def _show_region(region: Region, name: str) -> dict[str, Any]:
    return {"label": region.label, "name": name, "number": region.number, "box": list(region.box)}
