"""Counts what captions with boxes tell: what is mentioned, by which name, and in which layout."""

from collections import Counter, defaultdict
from typing import Any

from predictor.midge import geometry, salience
from predictor.midge.determiners import amount_key
from predictor.midge.learning.counting import Counts
from predictor.midge.learning.phrases import Link, Phrase
from predictor.midge.links import layouts_before
from predictor.midge.nouns import label_words
from predictor.midge.statistics import key, parts
from predictor.midge.taxonomy import singulars
from predictor.midge.words import AMOUNTS, NUMERAL
from predictor.scene import Box, Scene

Reading = tuple[list[Phrase], list[Link]]
_FEWEST_EXAMPLES = 50


class BoxCounts:
    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.names: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._examples: list[tuple[str, list[float], int, int]] = []
        self._matches: dict[tuple[str, str], bool] = {}

    def count(self, scene: Scene, readings: list[Reading]) -> None:
        boxes = labelled(scene)
        mentions: Counter[str] = Counter()
        for phrases, links in readings:
            labels = [self.label_of(phrase.noun, boxes) for phrase in phrases]
            mentions.update(set(labels))
            for place, (phrase, label) in enumerate(zip(phrases, labels, strict=True)):
                if label:
                    self.names[label][phrase.noun] += 1
                    self._count_amount(phrase, len(salience.foreground(boxes[label])), place == 0)
            for link in links:
                first, second = labels[link.first], labels[link.second or link.first]
                if not (first and (name := self.counts.link_key(link))):
                    continue
                verb, preposition = parts(name)
                box = max(boxes[first], key=lambda box: box.area)
                if verb:
                    subject = self.counts.taxonomy.pooled(phrases[link.first].noun)
                    self.counts.add(f"verbs when {geometry.shape(box)}", subject, verb)
                    self.counts.add("verbs", subject, verb)
                if second and first != second:
                    layout = geometry.layout(
                        box, boxes[second][geometry.nearest(box, boxes[second])]
                    )
                    word = preposition or key(verb, "")
                    noun = self.counts.taxonomy.pooled(phrases[link.second or 0].noun)
                    self.counts.add("layouts", word, layout)
                    by_person = self.counts.taxonomy.is_a(first, "person")
                    self.counts.add(layouts_before(by_person), noun, key(word, layout))
                    self.counts.add("layouts", "", layout)
        rows = salience.features(list(boxes.values()), scene.width, scene.height)
        for label, row in zip(boxes, rows, strict=True):
            self._examples.append((label, row, mentions[label], len(readings) - mentions[label]))

    def label_of(self, noun: str, labels: dict[str, list[Box]]) -> str:
        """The label that a caption's noun refers to; "" if none."""
        for label in labels:
            if (noun, label) not in self._matches:
                taxonomy = self.counts.taxonomy
                sense = taxonomy.path(label)[0]
                shortened = f" {label}".endswith(f" {noun}") or noun in singulars(label)
                self._matches[noun, label] = shortened or (
                    sense > 0 and sense in taxonomy.path(noun)
                )
            if self._matches[noun, label]:
                return label
        return ""

    def short_names(self) -> dict[str, str]:
        """Labels that people nearly always cut short: "dining table" is "table"."""
        return {
            label: noun
            for label, nouns in sorted(self.names.items())
            for noun, count in nouns.most_common(1)
            if label.endswith(f" {noun}") and count >= max(20, 4 * nouns[label])
        }

    def mention_model(self) -> dict[str, Any] | None:
        """A logistic regression for whether a caption mentions a label's objects."""
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        examples = [
            ({f"={label}": 1, **{f"#{n}": value for n, value in enumerate(row)}}, outcome, weight)
            for label, row, mentioned, passed_over in self._examples
            for outcome, weight in ((True, mentioned), (False, passed_over))
            if weight
        ]
        if len(examples) < _FEWEST_EXAMPLES or len({example[1] for example in examples}) < 2:
            return None
        rows, outcomes, weights = zip(*examples, strict=True)
        columns = DictVectorizer()
        model = LogisticRegression(C=0.3, max_iter=1000)
        model.fit(columns.fit_transform(rows), outcomes, sample_weight=weights)
        fitted = dict(zip(columns.feature_names_, model.coef_[0].round(3).tolist(), strict=True))
        return {
            "intercept": round(float(model.intercept_[0]), 3),
            "weights": [value for name, value in fitted.items() if name[0] == "#"],
            "labels": {name[1:]: value for name, value in fitted.items() if name[0] == "="},
        }

    def _count_amount(self, phrase: Phrase, number: int, subject: bool) -> None:
        if phrase.plural and number > 1:
            style = {NUMERAL: "exact", "": "bare"}.get(phrase.determiner)
            if style := "vague" if phrase.determiner in AMOUNTS else style:
                self.counts.add("amount styles", amount_key(number, subject), style)


def labelled(scene: Scene) -> dict[str, list[Box]]:
    boxes = defaultdict(list)
    for region in scene.regions:
        boxes[label_words(region.label).lower()].append(region.box)
    return dict(boxes)
