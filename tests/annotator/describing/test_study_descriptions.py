import io
import json
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.models import Image, Pair, Region, Role
from annotator.models.predictions import ModelState
from annotator.reports.descriptions import Describer, with_regions
from annotator.reports.exports.files import write_export
from annotator.reports.exports.selection import Selection
from annotator.services.access import issue_token
from predictor.vocabulary import Vocabulary
from tests.support.commands import as_json, run
from tests.support.factories import Annotator, add_images, bearer, make_study, make_user
from tests.support.trained import add_scenes, trained_study


def dog_is(word, converse):
    return lambda task: [word if task["subject"]["label"] == "dog" else converse]


@pytest.fixture
def answered(db):
    """Three photos, of which the first has answers."""
    study = make_study(images=1, answers_per_pair=1)
    Annotator(study).work(dog_is("behind", "in front of"))
    add_images(study, 2)
    return study


def prepositions(study):
    """For each image, (source, words). The page's way and the export's must agree."""
    describer = Describer(study)
    whole = [one.to_dict() for one in describer.all()]
    some = describer.some(list(with_regions(study.images.order_by("name"))))
    assert whole == [one.to_dict() for one in some]
    sourced = [[word for word in one["words"] if word["source"]] for one in whole]
    return [(w[0]["source"], " ".join(x["text"] for x in w)) if w else None for w in sourced]


def captions(study, **selection):
    write_export(study, "captions", Selection(**selection), file := io.BytesIO())
    return json.loads(file.getvalue())


def test_the_crowd_speaks_where_it_has_answered(answered):
    first, *others = prepositions(answered)
    assert first == ("crowd", "behind")
    assert {source for source, _ in others} == {"corpus"}
    assert "dog behind" in as_json("describe", "--study", answered.slug)[0]["text"]


def test_a_reviewer_overrules_the_crowd(answered):
    answered.pairs.filter(subject__label="dog", taken=1).update(final="under")
    assert prepositions(answered)[0] == ("crowd", "under")


def test_excluded_people_and_withdrawn_pairs_have_no_say(answered):
    answered.participants.update(excluded=True)
    assert prepositions(answered)[0][0] == "corpus"
    answered.participants.update(excluded=False)
    answered.pairs.update(role=Pair.Role.WITHDRAWN)
    assert prepositions(answered)[0][0] == "corpus"


def test_the_studys_model_fills_in_only_while_it_is_trusted(db):
    study = trained_study(images=40)
    fresh = list(with_regions(study.images.filter(pairs__in=add_scenes(study, 8)).distinct()))

    def sources():
        found = Describer(study, colours=False).some(fresh)
        return {word["source"] for one in found for word in one.to_dict()["words"]} - {None}

    assert "predictor" in sources()
    ModelState.objects.update(trusted=False)
    assert sources() == {"corpus"}


def test_another_languages_words_stay_out(db):
    words = Vocabulary((("Alle", ("hinter", "vor")),)).to_dict()
    study = make_study(images=1, language="de", vocabulary_data=words, label_names={"dog": "Hund"})
    Annotator(study).work(dog_is("hinter", "vor"))
    out, err = run("describe", "--study", study.slug)
    assert "dog" in out
    assert "hinter" not in out
    assert "not in English" in err


def test_labels_go_by_the_studys_names(db):
    study = make_study(label_names={"c1": "bench", "c2": "cat"})
    add_images(study, 1, labels=("c1", "c2"))
    [text] = [one["text"] for one in as_json("describe", "--study", study.slug)]
    assert "cat" in text
    assert "bench" in text


def test_a_photo_lost_from_storage_costs_only_its_colours(answered):
    default_storage.delete(answered.images.order_by("name")[0].file)
    out, err = run("describe", "--study", answered.slug)
    assert "A dog behind" in out
    assert "missing from storage" in err


def test_an_empty_study_gives_empty_results(db):
    study = make_study()
    assert as_json("describe", "--study", study.slug) == []
    assert (captions(study)["images"], captions(study)["annotations"]) == ([], [])


def test_answers_stay_with_their_photos_whatever_the_names(db):
    study = make_study(images=5, answers_per_pair=1)
    names = ["b.jpg", "Z.jpg", "é.jpg", "a_.jpg", "A.jpg"]
    words = dict(zip(names, ["behind", "under", "near", "beyond", "above"], strict=True))
    for image, name in zip(study.images.all(), names, strict=True):
        Image.objects.filter(pk=image.pk).update(name=name)
        image.pairs.filter(subject__label="dog").update(final=words[name])
    document = captions(study)
    for image, caption in zip(document["images"], document["annotations"], strict=True):
        assert caption["image_id"] == image["id"]
        assert f"dog {words[image['file_name']]} " in caption["caption"]


def test_captions_leave_out_what_has_no_objects_and_mark_detected_boxes(answered, tmp_path):
    Image.objects.create(study=answered, name="0-empty.jpg", width=9, height=9)
    Region.objects.filter(image=answered.images.order_by("name").last()).update(score=0.9)
    run("export", "--study", answered.slug, "--format", "captions", "-o", tmp_path / "c.json")
    document = json.loads((tmp_path / "c.json").read_bytes())
    assert len(document["images"]) == 4
    marks = [(one["image_id"], one["model_labelled"]) for one in document["annotations"]]
    assert marks == [(2, False), (3, False), (4, True)]
    recent = captions(answered, since=timezone.now() - timedelta(hours=1))
    assert recent["annotations"][0] == document["annotations"][0]
    assert captions(answered, since=timezone.now() + timedelta(hours=1))["images"] == []


@pytest.fixture
def get(client, answered):
    headers = bearer(issue_token(make_user(answered, Role.READER), "test"))
    return lambda path, method="get": getattr(client, method)(
        f"/api/studies/{answered.slug}/{path}", headers=headers
    )


def test_the_api_says_what_the_command_says(get, answered):
    page = get("descriptions/?limit=2&guess=true").json()
    rest = get(page["next"].partition(f"{answered.slug}/")[2]).json()
    results = page["results"] + rest["results"]
    assert get(f"images/{results[0]['id']}/description/?guess=true").json() == results[0]
    for one in results:
        del one["id"]
    assert results == as_json("describe", "--study", answered.slug, "--guess")
    assert get("descriptions/?length=1&colours=false").json()["results"][0]["text"] == "A dog."


def test_captions_download_through_the_api_and_the_data_page(get, answered, client):
    client.force_login(make_user(answered, Role.READER))
    by_page = client.get(f"/studies/{answered.slug}/data/download/?format=captions")
    for reply in (by_page, get("export.captions")):
        assert json.loads(b"".join(reply.streaming_content)) == captions(answered)
        assert ".captions.json" in reply["Content-Disposition"]


def test_the_api_refuses_what_it_should(get, answered, client):
    for query in ("length=9", "gess=true", "min_confidence=nan", "limit=1000"):
        assert get(f"descriptions/?{query}").status_code == 400, query
    other = make_study(images=1)
    assert get(f"images/{other.images.get().pk}/description/").status_code == 404
    assert get("descriptions/", "post").status_code in (403, 405)
    address = f"/api/studies/{answered.slug}/descriptions/"
    assert client.get(address).status_code == 401
    for token, status in ((issue_token(make_user(other), "t"), 404), ("wrong", 401)):
        assert client.get(address, headers=bearer(token)).status_code == status
