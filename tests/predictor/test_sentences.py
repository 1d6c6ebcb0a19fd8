import pytest

from predictor.errors import InputError
from predictor.scene import Box, Region
from predictor.sentences import Phrasing, preset_phrasing
from predictor.vocabulary import Vocabulary, preset


def sentence(subject, object_, phrasing):
    box = Box(0, 0, 1, 1)
    return phrasing.sentence(Region(subject, box, 1), Region(object_, box, 2))


@pytest.mark.parametrize(
    ("subject", "object_", "text"),
    [
        ("person", "person", "The person₁ is ___ the person₂"),
        ("pottedplant", "diningtable", "The potted plant is ___ the dining table"),
        ("{object}", "<b>", "The {object} is ___ the <b>"),
    ],
)
def test_english(subject, object_, text):
    assert sentence(subject, object_, Phrasing()).text == text


@pytest.mark.parametrize(
    ("subject", "preposition", "object_", "text"),
    [
        ("cat", "à côté de", "dog", "Le chat est à côté du chien"),
        ("person", "près de", "aeroplane", "La personne est près de l'avion"),
        ("bird", "au-dessus de", "car", "L'oiseau est au-dessus de la voiture"),
        ("cow", "face à", "horse", "La vache est face au cheval"),
        ("dog", "sur", "dog", "Le chien₁ est sur le chien₂"),
        ("dog", "loin de", "kayak", "Le chien est loin de l'objet « kayak »"),
    ],
)
def test_french_articles_and_contractions(subject, preposition, object_, text):
    assert sentence(subject, object_, preset_phrasing("french")).completed(preposition) == text


def test_a_template_needs_each_slot_once():
    with pytest.raises(InputError, match="exactly once"):
        Phrasing("The {subject} is {preposition}")


def test_the_default_vocabulary_is_the_papers():
    vocabulary = preset()
    assert (len(vocabulary.prepositions), len(vocabulary.synonyms)) == (38, 11)
    assert Vocabulary.from_dict(vocabulary.to_dict()) == vocabulary


@pytest.mark.parametrize("words", [["on", "On"], ["none"], ["a|b"], [""], [], "on", [1]])
def test_a_faulty_vocabulary_is_refused(words):
    with pytest.raises(InputError):
        Vocabulary.from_dict({"groups": [{"name": "", "prepositions": words}]})
