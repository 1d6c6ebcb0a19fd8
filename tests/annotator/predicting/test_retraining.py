import random
from dataclasses import replace

import pytest

from annotator.errors import Conflict
from annotator.models import Job, Task
from annotator.models.predictions import ModelFile, ModelReport, ModelState, Suggestion
from annotator.reports import predictions
from annotator.reports.model_figures import model_figures
from annotator.services import jobs, model_choice, training
from annotator.services.adjudicating import decide
from annotator.services.progress import Progress
from annotator.services.queue import excluding, places
from annotator.services.schedules.training import schedule
from predictor.prepositions import holdout
from predictor.vocabulary import Vocabulary, preset
from tests.support.factories import Annotator, make_study, make_user
from tests.support.trained import add_answers, add_scenes, settle, trained_study

pytestmark = pytest.mark.django_db


def in_use(study):
    return ModelState.of(study).in_use


def stored(study):
    return dict(Suggestion.objects.filter(pair__study=study).values_list("pk", "ranked"))


def all_pairs(study):
    return list(study.pairs.select_related("image", "subject", "object"))


def training_pairs(study):
    return [pair for pair in all_pairs(study) if not holdout.is_held_out(pair.image.name)]


def test_answers_lead_to_suggestions_that_annotators_see():
    study = trained_study(control_share=0)
    assert in_use(study).answers == len(training_pairs(study)) < 120
    assert in_use(study).accuracy > 0.8
    assert Annotator(study).next()["tasks"][0]["suggestions"]


def test_nothing_is_trained_on_a_handful_of_answers():
    study = make_study()
    add_answers(study, add_scenes(study, 9))
    assert settle(study) == []


def test_all_runs_together_cost_a_fixed_multiple_of_the_last():
    study = make_study()
    person, sizes = add_answers(study, []), []
    for person.answered in [*range(200), *range(200, 5000, 25)]:
        person.last_seen = study.created_at.replace(year=2999)  # never quiet
        person.save()
        schedule(study)
        sizes += [person.answered] * study.jobs.all().delete()[0]
    assert sizes[0] == 20
    assert sizes[-1] > 4000
    assert sum(sizes) < 5 * sizes[-1]


def test_a_little_growth_is_learned_once_the_study_is_quiet():
    study = trained_study()
    add_answers(study, all_pairs(study)[:3])
    assert settle(study) == []
    add_answers(study, all_pairs(study)[:8])
    assert "train" in settle(study)


def test_no_run_is_queued_behind_another():
    study = trained_study()
    Job.objects.create(study=study, kind="train", state="running")
    add_answers(study, all_pairs(study))
    assert schedule(study) is False
    assert not study.jobs.filter(state="queued").exists()


def test_random_answers_give_a_model_but_no_suggestions():
    study, chance = make_study(suggestions="on"), random.Random(0)
    add_answers(study, add_scenes(study, 60), lambda pair: [chance.choice(["on", "in", "by"])])
    settle(study)
    assert in_use(study)
    assert not stored(study)


def test_a_worse_version_is_kept_out_and_exclusion_mends_it():
    study = trained_study()
    first, before = in_use(study), stored(study)
    spammers = [add_answers(study, training_pairs(study), lambda pair: ["up"]) for _ in range(3)]
    settle(study)
    assert study.model_versions.get(number=2).verdict == "worse"
    assert (in_use(study), stored(study)) == (first, before)

    for spammer in spammers:
        excluding.exclude(spammer, reason="spam")
    add_answers(study, all_pairs(study)[:20])
    settle(study)
    assert "up" not in predictions.model_of(study.model_versions.get(number=3)).prepositions


def test_suggestions_stop_when_all_that_taught_the_model_are_excluded():
    study = trained_study()
    excluding.exclude(study.participants.get(), reason="spam")
    settle(study)
    assert not stored(study)


def test_assisted_answers_cannot_flatter_the_headline():
    study = trained_study()
    headline = ModelReport.objects.get().figures["held_out"]["unassisted"]
    add_answers(study, all_pairs(study), lambda pair: ["on"], Task.Arm.ASSISTED)
    settle(study)
    scores = ModelReport.objects.get().figures["held_out"]
    assert scores["unassisted"] == headline
    assert scores["assisted"]["value"] == 0


def test_a_reviewers_answer_stands_in_for_the_crowds():
    study = make_study()
    add_answers(study, add_scenes(study, 5))
    add_scenes(study, 10)
    study.pairs.update(final="within")
    places.note_edit(study.pk)
    settle(study)
    assert predictions.model_of(in_use(study)).prepositions == ("within",)


def test_a_run_delivered_twice_adds_one_version():
    study = trained_study()
    model_choice.retrain(study)
    assert settle(study) == ["train"]
    assert study.model_versions.count() == 1
    assert ModelState.of(study).trusted


def test_a_failed_run_leaves_the_model_working_and_is_not_repeated(monkeypatch):
    study = trained_study()
    first, before = in_use(study), stored(study)
    add_answers(study, all_pairs(study))
    with monkeypatch.context() as patch:
        patch.setattr(holdout, "train_candidate", lambda *_: 1 / 0)
        assert settle(study) == ["train"]
    assert "ZeroDivisionError" in predictions.last_failure(study).error
    assert (in_use(study), stored(study)) == (first, before)
    jobs.run_job(model_choice.retrain(study).pk)
    assert predictions.last_failure(study) is None


@pytest.mark.parametrize(("new_scenes", "number"), [(0, 1), (5, 2)])
def test_an_unreadable_version_is_mended_or_replaced(new_scenes, number):
    study = trained_study()
    if new_scenes:
        add_answers(study, add_scenes(study, new_scenes))
    ModelFile.objects.update(content=b"damaged")
    predictions._loaded.cache_clear()
    model_choice.retrain(study)
    settle(study)
    assert in_use(study).number == number
    assert predictions.model_of(in_use(study)).kind == in_use(study).kind
    assert predictions.last_failure(study) is None


def test_a_pinned_kind_is_used_even_if_worse_but_never_shown_if_useless():
    study = trained_study()
    model_choice.pin_kind(study, "commonest")
    settle(study)
    assert (in_use(study).kind, stored(study)) == ("commonest", {})
    model_choice.pin_kind(study, "auto")
    settle(study)
    assert in_use(study).number == 1
    assert stored(study)


def test_going_back_holds_until_resumed():
    study = trained_study(images=30)
    before = stored(study)
    add_answers(study, add_scenes(study, 200))
    settle(study)
    assert in_use(study).number == 2
    model_choice.use_version(study, 1)
    settle(study)
    assert in_use(study).number == 1
    assert before.items() <= stored(study).items()
    model_choice.resume(study)
    settle(study)
    assert in_use(study).number == 2


def test_suggestions_follow_imports_and_the_setting():
    study = trained_study()
    new = add_scenes(study, 2)
    assert settle(study) == ["suggest"]
    assert {pair.pk for pair in new} <= stored(study).keys()
    study.suggestions = "off"
    study.save()
    settle(study)
    assert not stored(study)


def test_a_borrowed_model_serves_until_an_own_one_does_as_well():
    lender, study = trained_study(images=30), make_study(suggestions="on")
    pairs = add_scenes(study, 150)
    model_choice.borrow(study, lender)
    lender.model_versions.all().delete()
    settle(study)
    assert stored(study)
    add_answers(study, pairs[:30])
    settle(study)
    assert in_use(study).borrowed_from
    add_answers(study, pairs[30:])
    settle(study)
    assert not in_use(study).borrowed_from


def test_only_words_of_the_borrowing_study_are_suggested():
    lender = trained_study()
    fewer = Vocabulary((("", ("next to", "above", "under")),))
    study = make_study(suggestions="on", vocabulary_data=fewer.to_dict())
    add_scenes(study, 10)
    model_choice.borrow(study, lender)
    settle(study)
    assert stored(study)
    assert not any("beside" in ranked for ranked in stored(study).values())
    with pytest.raises(Conflict, match="words that this study lacks"):
        model_choice.borrow(make_study(vocabulary_data=preset("french").to_dict()), lender)
    with pytest.raises(Conflict, match="no model to lend"):
        model_choice.borrow(study, make_study())


def test_a_huge_study_is_sampled_by_image(monkeypatch):
    monkeypatch.setattr(training, "MAX_ANSWERS", 60)
    study = make_study()
    add_answers(study, add_scenes(study, 100))
    assert 20 < training.train_study(study, Progress()).answers < 80
    assert ModelReport.objects.get().figures["sampled"]


def test_withdrawing_many_pairs_retrains_without_them():
    study = trained_study()
    before, reviewer = ModelReport.objects.get().figures["answers"], make_user(study)
    for pair in all_pairs(study)[:30]:
        decide(pair, reviewer, "withdraw", scope="order")
    assert "train" in settle(study)
    assert ModelReport.objects.get().figures["answers"] == before - 30


def test_the_curve_ends_at_the_pages_commonest_word():
    study = trained_study()
    add_answers(study, all_pairs(study), lambda pair: ["up"], Task.Arm.ASSISTED)
    answers = holdout.single_answers(predictions.answered_pairs(study, lambda image: True))
    unassisted = holdout.by_assistance(answers)[0]
    candidate = replace(holdout.train_candidate(unassisted, "prior"), answers=answers)
    figures = model_figures(study, in_use(study), candidate, "prior", unassisted, lambda _: False)
    assert figures["learning_curve"][-1]["commonest"] == figures["held_out"]["commonest"]
