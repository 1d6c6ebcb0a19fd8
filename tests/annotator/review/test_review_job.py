from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.models import Job
from annotator.models.review import Review
from annotator.reports.review import freshness
from annotator.reports.review.freshness import freshness_of
from annotator.reports.review.stored import read_figures
from annotator.services import jobs
from annotator.services.judging import set_excluded
from annotator.services.refreshing import refresh_for_viewer
from annotator.services.reviewing import review_study
from annotator.services.schedules.review import schedule
from annotator.services.simulating import simulate_crowd
from tests.support.factories import Annotator, add_images, make_study
from tests.support.trained import add_scenes


def queued(study):
    return study.jobs.filter(kind="review", state="queued").count()


def answer_once_more(study):
    add_images(study, 1)
    Annotator(study).work(limit=1)


def test_figures_are_those_counted_by_hand(study):
    figures = read_figures(study, "headline", "progress", "usage")
    assert figures["counts"]["answers"] == 24
    assert figures["preposition_counts"][:2] == [
        {"preposition": "under", "unassisted": 12, "assisted": 0},
        {"preposition": "on", "unassisted": 6, "assisted": 0},
    ]
    assert {row["label"]: row["objects"] for row in figures["top_labels"]} == {"dog": 4, "sofa": 4}
    assert [band["pairs"] for band in figures["disagreement_bands"]] == [6, 0, 0, 1, 0, 1]
    progress = figures["progress"]
    assert (progress["answers_left"], progress["pairs_complete"]) == (0, 8)
    assert progress["timeline"][-1]["answers"] == 24


def test_imported_answers_set_no_pace(study):
    assert read_figures(study, "progress")["progress"]["answers_a_minute"] >= 12
    study.tasks.update(pass_number=None)
    add_images(study, 1)
    review_study(study)
    progress = read_figures(study, "progress")["progress"]
    assert (progress["answers"], progress["answers_a_minute"]) == (24, None)


def test_the_map_of_on_lies_above_the_object_and_that_of_under_below(study):
    maps = {row["preposition"]: row["counts"] for row in read_figures(study, "places")["places"]}
    assert sum(map(sum, maps["on"][:4])) == 6
    assert sum(map(sum, maps["under"][8:])) == 12


def test_exclusion_reopens_places_and_is_reversible(study):
    before = read_figures(study, "headline")
    person = study.participants.get(pseudonym="a3")
    set_excluded(person, True, "Careless")
    assert queued(study) == 1
    review_study(study)
    during = read_figures(study, "headline", "progress")
    assert (during["counts"]["answers"], during["progress"]["answers_left"]) == (16, 8)
    assert during["alpha"]["masi"] > before["alpha"]["masi"]
    set_excluded(person, False)
    review_study(study)
    assert read_figures(study, "headline") == before


def test_a_run_writes_only_what_changed(study):
    assert review_study(study) == {"rows_written": 0}
    answer_once_more(study)
    assert 0 < review_study(study)["rows_written"] < study.figures.count()


def test_the_schedule_rests_in_proportion_to_the_cost(study):
    assert schedule(study) and not queued(study)
    answer_once_more(study)
    assert not schedule(study)
    jobs.run_job(study.jobs.get(kind="review").pk)
    assert freshness_of(study).is_fresh

    answer_once_more(study)
    for cost, rested, is_due in ((0.1, 10, False), (60, 600, False), (60, 1200, True)):
        Review.objects.update(seconds=cost)
        Job.objects.update(finished_at=timezone.now() - timedelta(seconds=rested))
        schedule(study)
        assert queued(study) == is_due


def test_a_viewer_waits_only_for_figures_that_would_mislead(study):
    answer_once_more(study)
    nearly = refresh_for_viewer(study)
    assert (nearly.is_updating, nearly.newer_answers) == (True, 1)
    assert refresh_for_viewer(study, exact=True).is_fresh
    study.consensus = "any"
    study.save()
    assert refresh_for_viewer(study).is_fresh


def test_looking_at_a_large_study_starts_only_its_first_job(study, monkeypatch):
    monkeypatch.setattr(freshness, "SMALL_STUDY", 10)
    answer_once_more(study)
    assert not refresh_for_viewer(study, exact=True).is_updating
    Review.objects.all().delete()
    first = refresh_for_viewer(study, exact=True)
    assert first.is_updating and first.review is None


@pytest.mark.django_db
def test_the_careless_in_a_simulated_crowd_are_flagged():
    study = make_study()
    add_scenes(study, 40)
    kinds = simulate_crowd(study, people=6, careless_share=1 / 6, days=2, seed=1)
    review_study(study)
    flagged = {card.participant.pseudonym for card in study.scorecards.filter(flags__gt=0)}
    assert flagged == {name for name, kind in kinds.items() if kind != "careful"} != set()
    figures = read_figures(study, "headline")
    assert figures["simulated"]

    set_excluded(study.participants.get(pseudonym__in=flagged), True, "Flagged")
    review_study(study)
    after = read_figures(study, "headline")["synonyms_merged"]["alpha"]["masi"]
    assert after == pytest.approx(figures["alpha_without_flagged"])
