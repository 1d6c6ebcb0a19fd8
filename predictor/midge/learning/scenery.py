"""Counts the settings that captions give to things: "in a field", "down the street"."""

from collections.abc import Collection

from predictor.midge import salience
from predictor.midge.learning.boxes import BoxCounts, Reading, labelled
from predictor.midge.learning.counting import Counts
from predictor.midge.learning.wordnet import WordNet
from predictor.midge.statistics import key
from predictor.midge.taxonomy import PLACES
from predictor.midge.words import SETTING_PREPOSITIONS, WITH
from predictor.scene import Scene

_LOCATED_SHARE = 0.25


def setting_nouns(counts: Counts, wordnet: WordNet) -> set[str]:
    """Nouns that often say where something is. Clothes are left out: they suggest a gender."""
    return {
        noun
        for noun, located in counts.located.items()
        if located >= max(2, _LOCATED_SHARE * counts.nouns[noun])
        and wordnet.mainly_visible(noun)
        and not counts.taxonomy.is_a(noun, "person", "animal", "clothing", "body part", "food")
    }


def count_settings(
    boxes: BoxCounts, settings: Collection[str], scene: Scene | None, readings: list[Reading]
) -> None:
    """Of one image. A thing stands alone only if no caption names another that has a box."""
    labels = labelled(scene) if scene else {}
    named = {boxes.label_of(phrase.noun, labels) for phrases, _ in readings for phrase in phrases}
    for reading in readings:
        _count_caption(boxes, settings, scene, reading, alone=len(named - {""}) == 1)


def _count_caption(
    boxes: BoxCounts, settings: Collection[str], scene: Scene | None, reading: Reading, alone: bool
) -> None:
    """By each noun of a caption, by each two, and by how near a noun is that stands alone."""
    counts = boxes.counts
    phrases, links = reading
    labels = labelled(scene) if scene else {}
    places = [
        phrases[link.second]
        for link in links
        if link.second is not None
        and link.preposition in SETTING_PREPOSITIONS
        and phrases[link.second].noun in settings
        and not phrases[link.second].partial
        # An object with a box would be described from that box, and never has to be guessed.
        and not boxes.label_of(phrases[link.second].noun, labels)
    ]
    first = phrases[0].noun if phrases else ""
    opening = first in settings and counts.taxonomy.is_a(first, *PLACES)
    if opening and any(link.first == 0 and link.preposition == WITH for link in links):
        places.append(phrases[0])  # "a living room with a couch"
    things = (p.noun for p in phrases if p not in places and p.noun in counts.taxonomy.senses)
    nouns = list(dict.fromkeys(map(counts.taxonomy.pooled, things)))[:3]
    for place in places:
        if nouns and not counts.taxonomy.is_a(nouns[0], "person", "animal"):
            counts.add("scenes", place.noun, "first" if place is phrases[0] else "last")
        for noun in nouns:
            counts.add("settings", noun, place.noun)
            for other in nouns:
                if noun < other:
                    counts.add("shared settings", key(noun, other), place.noun)
        if scene and nouns and alone and (label := boxes.label_of(nouns[0], labels)):
            distance = salience.distance(labels[label], scene.width, scene.height)
            counts.add(f"settings when {distance}", nouns[0], place.noun)
        if place.determiner in ("", "a", "the"):
            wording = key(
                place.determiner,
                " ".join(place.adjectives),
                " ".join((*place.compound, place.written)),
            )
            counts.add("wordings", place.noun, key(nouns[0] if nouns else "", wording))
