"""Studies, images, pairs, answers and jobs, a page at a time."""

import pytest
from django.utils import timezone

from annotator.models import Job, Role
from annotator.services.jobs import enqueue
from annotator.services.reviewing import review_study
from tests.support.exports import records
from tests.support.factories import Annotator, add_images, make_study

STUDY = "/api/studies/pets/"
LISTS = ("images", "pairs", "answers", "jobs", "releases")


def listed(client, address):
    found = []
    while address:
        page = client.get(address).json()
        found += page["results"]
        address = page["next"]
    return found


def test_studies_are_ones_own_and_only_owners_see_the_link(study, api):
    make_study("other")
    [shown] = listed(api(), "/api/studies/")
    assert (shown["slug"], shown["role"], shown["pair_count"]) == ("pets", "reader", 8)
    assert shown["join_url"] is None
    assert api(Role.OWNER).get(STUDY).json()["join_url"] == study.join_url
    assert listed(api(), "/api/studies/?state=closed") == []


def test_pairs_are_the_records_of_an_export(study, api):
    pairs = listed(api(), f"{STUDY}pairs/?limit=3")
    assert api().get(f"{STUDY}pairs/{pairs[3]['id']}/").json() == pairs[3]
    assert [pair.pop("id") for pair in pairs] == sorted(study.pairs.values_list("pk", flat=True))
    assert pairs == records(study, all=True)


@pytest.mark.parametrize("unassisted", [False, True])
def test_a_large_study_gives_the_jobs_weighted_fit(study, api, monkeypatch, unassisted):
    monkeypatch.setattr("annotator.reports.review.freshness.SMALL_STUDY", 0)
    study.consensus = "weighted"
    study.save()
    review_study(study)
    exported = records(study, all=True, unassisted=unassisted)
    monkeypatch.delattr("predictor.agreement.decisions.dawid_skene")  # no request may fit

    def pairs():
        found = listed(api(), f"{STUDY}pairs/?limit=3&unassisted={unassisted}")
        return [{key: pair[key] for key in exported[0]} for pair in found]

    assert pairs() == exported
    study.tasks.filter(pair=study.pairs.order_by("pk")[0]).update(prepositions="beyond")
    corrected, *others = pairs()
    assert (corrected["prepositions"], corrected["rule"]) == (["beyond"], "majority")
    assert others == exported[1:]


def test_answers_are_those_of_an_export(study, api):
    answers = listed(api(), f"{STUDY}answers/?limit=5&include_excluded=true")
    answers.sort(key=lambda answer: (answer["pair"], answer["annotator"]))
    expected = [one for pair in records(study, include_excluded=True) for one in pair["answers"]]
    assert [{key: answer[key] for key in expected[0]} for answer in answers] == expected


def test_an_image_has_its_objects_and_a_photo_for_the_same_token(api):
    reader = api()
    image = listed(reader, f"{STUDY}images/")[0]
    assert reader.get(f"{STUDY}images/{image['id']}/").json() == image
    assert [one["label"] for one in image["objects"]] == ["sofa", "dog"]
    assert reader.get(image["url"]).getvalue().startswith(b"\xff\xd8")


def test_filters(study, api):
    other = make_study(images=1)
    name, reader = study.images.order_by("pk")[0].name, api()
    other.images.update(name=name)
    Annotator(other).work()
    expected = {
        f"images/?name={name}": 1,
        "images/?label=dog": 4,
        "images/?label=cat": 0,
        f"pairs/?image={name}": 2,
        "pairs/?subject=dog&object=sofa": 4,
        "pairs/?answered=false": 2,
        "pairs/?answered=true&unassisted=true": 4,
        "pairs/?since=2020-01-01": 6,
        f"pairs/?since={timezone.now():%Y-%m-%dT%H:%M:%S.%fZ}": 0,
        "answers/?": 12,
        f"answers/?image={name}": 6,
        f"answers/?image={name}&annotator=a1": 2,
        f"answers/?pair={study.pairs.order_by('pk')[0].pk}": 3,
        f"answers/?pair={other.pairs.first().pk}": 0,
        "answers/?annotator=a1": 6,
        "answers/?annotator=a5&include_excluded=true": 0,
        "answers/?preposition=NEAR": 6,
        "answers/?preposition=on_top_of": 0,
        "answers/?unassisted=true": 6,
        "answers/?since=2999-01-01": 0,
    }
    assert {query: len(listed(reader, f"{STUDY}{query}&limit=4")) for query in expected} == expected


def test_nothing_is_missed_or_repeated_while_the_study_grows(study, api):
    reader = api()
    first = reader.get(f"{STUDY}images/?limit=3").json()
    add_images(study, 2)
    found = first["results"] + listed(reader, first["next"])
    assert [image["id"] for image in found] == sorted(study.images.values_list("pk", flat=True))


@pytest.mark.parametrize(("name", "most"), [("images", 5), ("pairs", 6), ("answers", 4)])
def test_a_page_takes_a_few_queries_and_never_counts_or_skips_rows(
    api, django_assert_max_num_queries, name, most
):
    reader = api()
    address = reader.get(f"{STUDY}{name}/?limit=2").json()["next"]
    with django_assert_max_num_queries(most) as queries:
        assert len(reader.get(address).json()["results"]) == 2
    assert not [query for query in queries if "OFFSET" in query["sql"] or "COUNT(" in query["sql"]]


def test_only_owners_see_imports_among_the_jobs(study, api):
    job = enqueue(study, Job.Kind.IMPORT)
    assert [one["id"] for one in listed(api(Role.OWNER), f"{STUDY}jobs/?kind=import")] == [job.pk]
    assert api(Role.OWNER).get(f"{STUDY}jobs/{job.pk}/").json()["state"] == "queued"
    assert listed(api(), f"{STUDY}jobs/?kind=import") == []
    assert api().get(f"{STUDY}jobs/{job.pk}/").status_code == 404


def test_outsiders_and_wrong_methods_are_refused(api, client):
    outsider, owner = api(None), api(Role.OWNER)
    for address in (STUDY, *(f"{STUDY}{name}/" for name in LISTS)):
        replies = client.get(address), outsider.get(address), owner.put(address)
        assert [reply.status_code for reply in replies] == [401, 404, 405]
        assert all(reply.json()["detail"] for reply in replies)


def test_another_studys_things_are_not_found_through_ones_own(api):
    other = make_study(images=1)
    job = enqueue(other, Job.Kind.TRAIN)
    for name, one in (
        ("pairs", other.pairs.first()),
        ("images", other.images.get()),
        ("jobs", job),
    ):
        assert api().get(f"{STUDY}{name}/{one.pk}/").status_code == 404


def test_a_bad_parameter_is_named(api):
    reader = api()
    for query, cause in {
        "limit=1001": "limit",
        "cursor=x": "cursor",
        "page=2": "page",
        "since=yesterday": "yesterday",
        "preposition=yonder": "yonder",
        "image=%00": "image",
    }.items():
        reply = reader.get(f"{STUDY}answers/?{query}")
        assert (reply.status_code, cause in reply.json()["detail"]) == (400, True), query
