import threading
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from annotator.models import Image, Pair, Region, Study
from annotator.services.importing import ImportOptions, NothingImported, import_path, storing
from annotator.services.progress import Progress
from predictor import scene
from tests.support.factories import Annotator, make_study
from tests.support.programs import real_data
from tests.support.samples import DOG, SOFA, coco, picture, voc, voc_set, write

pytestmark = pytest.mark.django_db
CUP = ("cup", (5, 5, 15, 15))


def counts():
    return Image.objects.count(), Region.objects.count(), Pair.objects.count()


def test_annotators_get_both_orders_and_the_photo(tmp_path, client):
    study, progress = make_study(), Progress()
    files = voc_set(objects=[("tvmonitor", DOG[1]), ("diningtable", SOFA[1])])
    outcome = import_path(study, write(tmp_path, files), progress=progress)
    assert (outcome.images, outcome.objects, outcome.pairs, progress.done) == (1, 2, 2, 1)
    person = Annotator(study)
    tasks = person.next()["tasks"]
    assert {task["sentence"] for task in tasks} == {
        "The TV monitor is ___ the dining table",
        "The dining table is ___ the TV monitor",
    }
    assert [str(region) for region in Region.objects.order_by("number")] == [
        "diningtable 1",
        "tvmonitor 2",
    ]
    reply = client.get(tasks[0]["image_url"], headers={"Authorization": f"Bearer {person.token}"})
    assert b"".join(reply.streaming_content) == files["JPEGImages/a.jpg"]


@pytest.mark.parametrize(
    ("chosen", "options", "pairs"),
    [
        ({}, {}, 6),
        ({"max_pairs_per_image": 2}, {}, 4),
        ({"objects_per_image": 2}, {}, 0),
        ({"objects_per_image": 2}, {"min_size": 11}, 2),
        ({}, {"labels": ["Dog", "cup"]}, 2),
        ({}, {"without_labels": ["dog", "cup"]}, 0),
    ],
)
def test_settings_and_filters_choose_the_pairs(tmp_path, chosen, options, pairs):
    write(tmp_path, voc_set(objects=[SOFA, DOG, CUP]))
    outcome = import_path(make_study(**chosen), tmp_path, ImportOptions(**options))
    assert counts() == (outcome.images, outcome.objects, outcome.pairs) == (1, 3, pairs)
    assert outcome.images_without_pair == (not pairs)


def test_a_filter_that_matches_nothing_is_pointed_out(tmp_path):
    outcome = import_path(make_study(), write(tmp_path, voc_set()), ImportOptions(labels=["dgo"]))
    assert "“dgo”" in outcome.summary()[-1]


def test_a_dry_run_stores_nothing(tmp_path):
    study = Study(slug="new", title="new")
    outcome = import_path(study, write(tmp_path, voc_set("ab")), ImportOptions(dry_run=True))
    assert (outcome.new_images, outcome.new_pairs) == (2, 4)
    assert (counts(), Study.objects.count(), default_storage.listdir("")) == (
        (0, 0, 0),
        0,
        ([], []),
    )


def test_a_second_run_adds_only_what_is_new(tmp_path):
    study = make_study(max_pairs_per_image=1)
    import_path(study, write(tmp_path, voc_set("ab", [SOFA, DOG, CUP])))
    again = import_path(study, tmp_path)
    assert (again.pairs, again.new_images, again.new_pairs, counts()) == (4, 0, 0, (2, 6, 4))
    study.max_pairs_per_image = 3
    more = import_path(study, write(tmp_path, voc_set("abc", [SOFA, DOG, CUP])))
    assert (more.new_images, more.new_pairs, counts()) == (1, 14, (3, 9, 18))
    assert Study.objects.get().ledger.pair_count == 18


def test_an_interrupted_import_is_completed_by_the_next(tmp_path, monkeypatch):
    study, add_pairs = make_study(), storing.places.add_pairs
    write(tmp_path, voc_set("abcde"))

    def fail_in_the_second_batch(*arguments):
        if Pair.objects.exists():
            raise KeyboardInterrupt
        add_pairs(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(storing, "BATCH_IMAGES", 2)
        patch.setattr(storing.places, "add_pairs", fail_in_the_second_batch)
        import_path(study, tmp_path)
    assert counts() == (2, 4, 4)
    with default_storage.open(Image.objects.get(name="a.jpg").file, "wb") as half_written:
        half_written.write(b"\xff\xd8")
    import_path(study, tmp_path)
    assert counts() == (5, 10, 10)
    for image in Image.objects.all():
        with default_storage.open(image.file) as stored:
            assert stored.read() == (tmp_path / "JPEGImages" / image.name).read_bytes()


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_store_everything_once(tmp_path, monkeypatch):
    monkeypatch.setattr(storing, "BATCH_IMAGES", 3)
    study, outcomes = make_study(), []
    write(tmp_path, voc_set([f"p{n}" for n in range(30)]))

    def run():
        try:
            outcomes.append(import_path(Study.objects.get(pk=study.pk), tmp_path))
        finally:
            connection.close()

    threads = [threading.Thread(target=run) for _ in range(2)]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    assert [outcome.images for outcome in outcomes] == [30, 30]
    assert (sum(outcome.new_images for outcome in outcomes), counts()) == (30, (30, 60, 60))
    assert all(default_storage.exists(image.file) for image in Image.objects.all())


def test_the_same_photos_in_another_format_or_folder_are_not_added_again(tmp_path):
    study = make_study()
    import_path(study, write(tmp_path / "one", {"a.xml": voc(), "a.jpg": picture()}))
    shifted = ("dog", (61, 11, 100, 50))
    files = {"c.json": coco({"val/a.jpg": [SOFA, shifted]}), "val/a.jpg": picture()}
    outcome = import_path(study, write(tmp_path / "two", files))
    assert (outcome.images, outcome.new_pairs, counts()) == (1, 0, (1, 2, 2))


def test_another_photo_of_the_same_name_is_kept_beside_the_first(tmp_path):
    study = make_study()
    import_path(study, write(tmp_path, {"a.xml": voc(), "a.jpg": picture()}))
    outcome = import_path(study, write(tmp_path, {"a.jpg": picture(colour="navy")}))
    import_path(study, tmp_path)
    assert (outcome.report.counts["renamed"], counts()) == (1, (2, 4, 4))
    assert len({image.file for image in Image.objects.all()}) == 2


def test_boxes_that_people_may_have_judged_are_never_replaced(tmp_path):
    study = make_study()
    import_path(study, write(tmp_path, voc_set("ab")))
    outcome = import_path(study, write(tmp_path, {"Annotations/a.xml": voc([SOFA, CUP])}))
    assert outcome.report.skipped == [
        ("a.jpg", "the study has this photo with other boxes, which were kept")
    ]
    assert not Region.objects.filter(label="cup").exists()


def test_photos_can_be_added_while_people_work(tmp_path):
    study = make_study(images=1, answers_per_pair=1)
    person = Annotator(study)
    person.next()
    import_path(study, write(tmp_path, voc_set("abcdefghijkl")))
    assert (person.work()["state"], person.participant.answered) == ("done", 26)


def test_without_any_photo_no_study_is_made_and_the_message_names_them(tmp_path):
    write(tmp_path, {"c.json": coco({"a.jpg": [DOG], "b.jpg": [DOG]})})
    with pytest.raises(
        NothingImported, match=r"(?s)a\.jpg is missing.*b\.jpg is missing.*--images"
    ):
        import_path(Study(slug="new", title="new"), tmp_path)
    assert not Study.objects.exists()


def test_a_detectors_boxes_are_stored_as_model_labelled(tmp_path):
    class TwoHalves:
        def find(self, found, photo):
            assert photo.size == (100, 200)
            halves = (
                scene.Region("half", scene.Box(0, top, 100, top + 100), 0, 0.9) for top in (0, 100)
            )
            return replace(found, regions=scene.numbered(halves))

    import_path(
        make_study(), write(tmp_path, {"a.jpg": picture(orientation=6)}), detector=TwoHalves()
    )
    assert (counts(), set(Region.objects.values_list("score", flat=True))) == ((1, 2, 2), {0.9})


def test_the_papers_photos_give_610_ordered_pairs():
    outcome = import_path(make_study(objects_per_image=2), real_data("voc2008-two-objects"))
    assert (counts(), outcome.report.skipped) == ((305, 610, 610), [])
