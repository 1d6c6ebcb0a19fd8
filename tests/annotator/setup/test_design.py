"""A study's own words, and that they stay fixed once people have been asked."""

import pytest

from annotator.services import copying, jobs
from annotator.services.queue import places
from annotator.services.studies import change_study
from annotator.services.studies.meaning import DesignLocked, labels_of
from tests.support.factories import Annotator, add_images, make_study, make_user


def sentences(study):
    return {task["sentence"] for task in Annotator(study).next()["tasks"]}


def test_french_has_its_articles_and_contractions(db):
    study = make_study()
    add_images(study, 1, ("aeroplane", "dog"))
    change_study(study, {"preset": "french"})
    assert sentences(study) == {"L'avion est ___ le chien", "Le chien est ___ l'avion"}
    plane, dog = (region.plain for region in study.images.get().regions.order_by("number"))
    sentence = study.phrasing.sentence
    assert sentence(plane, dog).completed("à côté de") == "L'avion est à côté du chien"
    assert sentence(dog, plane).completed("près de") == "Le chien est près de l'avion"


def test_a_study_in_japanese_takes_answers(study):
    design = {
        "language": "ja",
        "sentence": "{subject}は{object}の{preposition}にある",
        "prepositions": "上下：上、下\n近く：横、隣",
        "synonyms": "横、隣",
        "converses": "上、下",
        "label_names": "dog＝犬\nsofa＝ソファ",
    }
    change_study(study, design)
    assert study.vocabulary.groups == (("上下", ("上", "下")), ("近く", ("横", "隣")))
    assert "犬はソファの___にある" in sentences(study)
    Annotator(study).work(lambda task: ["隣"], limit=1)
    assert study.tasks.counted().get().prepositions == "隣"


@pytest.mark.parametrize(
    "change",
    [
        {"prepositions": "on, under"},
        {"synonyms": "on, under"},
        {"converses": ""},
        {"sentence": "The {object} is {preposition} the {subject}"},
        {"language": "de"},
        {"label_names": "dog = cat"},
        {"ask_best": "yes"},
        {"preset": "french"},
        {"vocabulary_data": {"groups": [{"name": "", "prepositions": ["on"]}]}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_meaning_is_fixed_from_the_first_sentence_handed_out(study, change):
    before = study.vocabulary, study.phrasing
    Annotator(study).next()
    with pytest.raises(DesignLocked):
        change_study(study, change)
    change_study(study, {})
    assert (study.vocabulary, study.phrasing) == before


def test_a_final_answer_fixes_it_too(study):
    study.pairs.update(final="on")
    with pytest.raises(DesignLocked, match="dog"):
        change_study(study, {"label_names": "dog = cat"})


def test_regrouping_and_naming_unasked_objects_stay_free(study):
    Annotator(study).work()
    add_images(study, 1, ("tvmonitor", "cat"))
    words = ", ".join(reversed(study.vocabulary.prepositions))
    change_study(study, {"prepositions": f"All: {words}", "label_names": "tvmonitor = screen"})
    assert [name for name, _ in study.vocabulary.groups] == ["All"]
    assert study.phrasing.name("tvmonitor") == "screen"


def test_new_instructions_and_consent_come_with_a_remark(study):
    Annotator(study).work(limit=1)
    told = []
    change_study(study, {"consent": "New.", "instructions": "New."}, told.append)
    assert len(told) == 2
    assert Annotator(study).participant.consent.version == 2


def test_remembered_labels_follow_an_import(study):
    assert labels_of(study) == ["dog", "sofa"]
    add_images(study, 1, ("cat", "dog"))
    assert labels_of(study) == ["cat", "dog", "sofa"]


def test_a_copy_has_the_photos_and_gold_but_no_answers_and_is_free_to_change(study):
    change_study(study, {"completion_code": "A1", "answers_per_pair": 2})
    places.change_pair(study.pairs.first(), role="gold")
    study.pairs.filter(role="gold").update(gold_right="on")
    Annotator(study).work()

    copy = copying.copy_study(study, owner=make_user(study), title="Again")
    job = copy.jobs.get()
    jobs.run_job(job.pk)
    copy.jobs.update(state="queued")
    jobs.run_job(job.pk)

    assert (copy.state, copy.completion_code, copy.answers_per_pair) == ("draft", "", 2)
    assert copy.join_key != study.join_key
    assert (copy.images.count(), copy.pairs.count(), copy.tasks.count()) == (4, 8, 0)
    assert copy.pairs.filter(role="gold", gold_right="on").count() == 2
    assert not copy.pairs.exclude(subject__image__study=copy).exists()
    change_study(copy, {"preset": "french", "state": "open"})
    assert "Le chien est ___ le canapé" in sentences(copy)
