"""Runs the eight steps on one picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from predictor.midge.combining import trees_for
from predictor.midge.evidence import Picture
from predictor.midge.filtering import Dropped, believable
from predictor.midge.further import Suggestion, further_detectors
from predictor.midge.grouping import sentences
from predictor.midge.mentions import Context
from predictor.midge.noun_phrases import Scored
from predictor.midge.options import Options, Predictor
from predictor.midge.ordering import orders
from predictor.midge.selection import ranked
from predictor.midge.statistics import Statistics, shipped_statistics
from predictor.midge.trees import Tree, spaced


@dataclass(frozen=True, slots=True)
class Description:
    image: str
    candidates: tuple[tuple[Tree, ...], ...]  # for each sentence, the chosen tree first
    dropped: tuple[Dropped, ...]
    further_detectors: tuple[Suggestion, ...]

    @property
    def sentences(self) -> list[Tree]:
        return [trees[0].capitalised() for trees in self.candidates]

    @property
    def text(self) -> str:
        return " ".join(map(written, self.sentences))

    @property
    def marked(self) -> str:
        """The text, with guessed words in square brackets."""
        return " ".join(written(sentence, marking=True) for sentence in self.sentences)

    @property
    def trees(self) -> list[str]:
        return [sentence.bracketed() for sentence in self.sentences]

    def to_dict(self, *, candidates: bool = False) -> dict[str, Any]:
        words = [(n, word) for n, tree in enumerate(self.sentences) for word in tree.words()]
        record = {
            "image": self.image,
            "text": self.text,
            "trees": self.trees,
            "marked": self.marked,
            "guessed": [word.text for _, word in words if word.guessed],
            "words": [
                {"text": w.text, "tag": w.tag, "sentence": n, "source": w.source or None}
                | {"objects": list(w.objects)}
                for n, w in words
            ],
            "dropped": [dropped._asdict() for dropped in self.dropped],
            "further_detectors": [suggestion._asdict() for suggestion in self.further_detectors],
        }
        if candidates:
            record["candidates"] = list(self.others())
        return record

    def others(self) -> Iterator[dict[str, Any]]:
        """The candidates that were not chosen, best first within each sentence."""
        for place, trees in enumerate(self.candidates):
            for tree in map(Tree.capitalised, trees[1:]):
                yield {
                    "sentence": place,
                    "text": written(tree),
                    "marked": written(tree, marking=True),
                    "tree": tree.bracketed(),
                }


def describe(
    picture: Picture,
    options: Options | None = None,
    *,
    statistics: Statistics | None = None,
    predictor: Predictor | None = None,
) -> Description:
    """A picture with nothing believable in it gets no sentence."""
    options, statistics = options or Options(), statistics or shipped_statistics()
    context = Context(picture, options, statistics, predictor)
    detections, dropped = believable(picture.detections, options.min_confidence, statistics)
    groups = sentences(detections, context)
    candidates = []
    for place, group in enumerate(groups):
        found = (
            Scored(order_score + score, tree)
            for order_score, order in orders(group, context)
            for score, tree in trees_for(order, context, opening=place == 0)
        )
        candidates.append(tuple(ranked(found, options.selection, statistics)))
    further = further_detectors(groups[0] if groups else (), detections, statistics)
    return Description(picture.image, tuple(candidates), tuple(dropped), tuple(further))


def written(sentence: Tree, *, marking: bool = False) -> str:
    runs = groupby(sentence.words(), key=lambda word: marking and word.guessed)
    texts = ((guessed, spaced(word.text for word in words)) for guessed, words in runs)
    return spaced(f"[{text}]" if guessed else text for guessed, text in texts) + "."
