"""A description as its page shows it: nouns tied to boxes, words marked by source, and trees."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from annotator.reports.descriptions import Described
from predictor.midge.trees import CORPUS, CROWD, GUESS, PREDICTOR, Tree, Word, spaced
from predictor.sentences import display_name

_TONES = 6  # in images.css
SOURCES = {
    CROWD: "from the annotators’ answers",
    PREDICTOR: "from the study’s model",
    CORPUS: "from the boxes’ layout and how people write captions",
    GUESS: "guessed: usual in captions, and not checked against the photo",
}


class Run(NamedTuple):
    """Neighbouring words that are shown alike."""

    text: str
    source: str
    mention: str  # for a noun, the classes that it shares with its boxes


@dataclass(frozen=True)
class Wording:
    described: Described

    @cached_property
    def _sentences(self) -> list[Tree]:
        return self.described.description.sentences

    @cached_property
    def _mentions(self) -> dict[str, str]:
        """The classes of each object that a noun stands for."""
        groups = dict.fromkeys(word.objects for tree in self._sentences for word in tree.words())
        return {
            id_: f"mention-{place} tone-{place % _TONES}"
            for place, ids in enumerate(filter(None, groups))
            for id_ in ids
        }

    @cached_property
    def sentences(self) -> list[list[Run]]:
        return [
            [
                self._run(list(words))
                for _, words in groupby(
                    tree.words(), lambda word: (word.source, word.objects, word.tag == ",")
                )
            ]
            for tree in self._sentences
        ]

    @property
    def legend(self) -> list[tuple[str, str, str]]:
        """Each source that was used, with its first words and what it means."""
        first = {run.source: run.text for runs in self.sentences[::-1] for run in runs[::-1]}
        return [(source, first[source], SOURCES[source]) for source in SOURCES if source in first]

    @property
    def trees(self) -> list[dict[str, Any]]:
        return [self._node(tree) for tree in self._sentences]

    @cached_property
    def objects(self) -> list[dict[str, Any]]:
        """For the photo and the table. Objects of one name are numbered."""
        detections = self.described.picture.detections
        counts = Counter(found.label for found in detections)
        reasons = {dropped.id: dropped.reason for dropped in self.described.description.dropped}
        return [
            {
                "id": found.id,
                "name": display_name(found.label) + f" {found.id}" * (counts[found.label] > 1),
                "box": found.box,
                "role": self._mentions.get(found.id, "other"),
                "is_named": found.id in self._mentions,
                "score": found.confidence,
                "reason": reasons.get(found.id),
            }
            for found in detections
        ]

    @property
    def boxes(self) -> list[dict[str, Any]]:
        """The named ones last, to be drawn on top."""
        return sorted(self.objects, key=lambda item: item["is_named"])

    def _run(self, words: list[Word]) -> Run:
        first = next(iter(words[0].objects), "")
        text = spaced(word.text for word in words)
        return Run(text, words[0].source, self._mentions.get(first, ""))

    def _node(self, part: Tree | Word) -> dict[str, Any]:
        if isinstance(part, Word):
            return {"label": part.tag, "run": self._run([part])}
        return {"label": part.label, "children": list(map(self._node, part.children))}
