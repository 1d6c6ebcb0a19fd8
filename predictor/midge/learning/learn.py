"""Turns captions into a statistics document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

import orjson

from predictor.errors import InputError
from predictor.midge.learning.boxes import BoxCounts, labelled
from predictor.midge.learning.captions import Captioned
from predictor.midge.learning.counting import Counts
from predictor.midge.learning.parsing import Parser, Token, plain
from predictor.midge.learning.phrases import read_caption
from predictor.midge.learning.scenery import count_settings, setting_nouns
from predictor.midge.learning.wordnet import WordNet
from predictor.midge.nouns import unseen_plural
from predictor.midge.statistics import FORMAT_VERSION, LEAST_COUNT
from predictor.midge.taxonomy import singulars
from predictor.midge.words import ATTRIBUTE_CLASSES

# Single sightings stay in the other tables, where they add up under a hypernym.
_PRUNED = ("bigrams", "companions", "shared settings")


def learn(
    images: Sequence[Captioned],
    parse: Parser,
    wordnet: WordNet,
    *,
    credit: str = "",
) -> dict[str, Any]:
    texts = [plain(caption) for image in images for caption in image.captions]
    parsed = list(parse(texts))
    taxonomy = wordnet.taxonomy()
    labels = {label for image in images if image.scene for label in labelled(image.scene)}
    for label in sorted(labels - taxonomy.senses.keys()):
        if taxonomy.entry(label) not in singulars(label):
            taxonomy = taxonomy.with_noun(label)

    participles = _commonest_forms(parsed, "VBG")
    counts = Counts(taxonomy, participles)
    readings = [read_caption(tokens, taxonomy.senses) for tokens in parsed]
    for tokens, reading in zip(parsed, readings, strict=True):
        counts.count(tokens, *reading)
    if not counts.nouns:
        raise InputError("its captions hold no English nouns")

    boxes, settings, waiting = BoxCounts(counts), setting_nouns(counts, wordnet), iter(readings)
    for image in images:
        own = list(islice(waiting, len(image.captions)))
        if image.scene:
            boxes.count(image.scene, own)
        count_settings(boxes, settings, image.scene, own)

    adjectives = {word for words in counts.tables["adjectives"].values() for word in words}
    classes = {word: name for name, words in ATTRIBUTE_CLASSES.items() for word in words.split()}
    written: dict[str, Counter[str]] = counts.tables.pop("plurals", {})
    plurals = {noun: _plural(noun, forms) for noun, forms in written.items()}
    # Worked out now, so that describing these labels never waits for inflect to load.
    for noun in {label.rpartition(" ")[2] for label in labels}:
        if noun.isalpha() and not noun.endswith("s") and not plurals.get(noun):
            plurals[noun] = unseen_plural(noun)
    return {
        "format_version": FORMAT_VERSION,
        "credit": credit,
        "wordnet_notice": wordnet.notice,
        "captions": len(texts),
        "nouns": dict(counts.nouns),
        "plurals": plurals,
        "short_names": boxes.short_names(),
        "acronyms": wordnet.acronyms(),
        "participles": participles,
        "attribute_classes": wordnet.attribute_classes(adjectives) | classes,
        "mention_model": boxes.mention_model(),
        "taxonomy": asdict(taxonomy),
        "tables": {name: _kept(name, table) for name, table in counts.tables.items()},
    }


def to_bytes(document: dict[str, Any]) -> bytes:
    """The same captions always give the same bytes."""
    return orjson.dumps(document, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def _commonest_forms(parsed: list[list[Token]], tag: str) -> dict[str, str]:
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for token in (token for tokens in parsed for token in tokens):
        if token.tag == tag and token.text.endswith("ing") and token.lemma != token.text:
            forms[token.lemma][token.text] += 1
    return {lemma: written.most_common(1)[0][0] for lemma, written in forms.items()}


def _plural(noun: str, forms: Counter[str]) -> str:
    """The commonest plural, unless it is likely to be a slip of the writer or the tagger."""
    form, count = forms.most_common(1)[0]
    return form if form == f"{noun}s" or count >= 5 else ""


def _kept(name: str, table: dict[str, Counter[str]]) -> dict[str, dict[str, int]]:
    least = LEAST_COUNT if name in _PRUNED else 1
    rows = ((given, {k: n for k, n in row.items() if n >= least}) for given, row in table.items())
    return {given: row for given, row in rows if row}
