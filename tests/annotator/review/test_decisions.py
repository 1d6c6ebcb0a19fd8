import pytest

from annotator.errors import Conflict
from annotator.models import Role
from annotator.reports.review.freshness import freshness_of
from annotator.reports.review.search import queue_of
from annotator.reports.review.sheets import sheet_of
from annotator.services.adjudicating import decide
from annotator.services.checks import Key, mark_check, other_order
from annotator.services.reviewing import review_study
from predictor.errors import InputError
from tests.support.factories import Annotator, add_images, make_user


def waiting(study, queue="disputes"):
    return queue_of(study, freshness_of(study), queue)[0:10]


def test_the_queue_holds_disagreements_on_meaning_worst_first(study, pairs):
    assert waiting(study) == [pairs[2].pk, pairs[1].pk]


def test_a_final_answer_leaves_the_queue_at_once_and_keeps_the_answers(study, pairs, reviewer):
    decision = decide(pairs[2], reviewer, "final", prepositions=["Near", "on"])
    assert (decision.reviewer, decision.words) == ("r1", ("on", "near"))
    assert waiting(study) == [pairs[1].pk]
    assert len(sheet_of(study, pairs[2].pk).counted) == 3
    review_study(study)
    assert waiting(study) == [pairs[1].pk]
    decide(pairs[2], reviewer, "reopen")
    assert waiting(study) == [pairs[2].pk, pairs[1].pk]


def test_a_pair_comes_back_once_it_has_its_further_answers(study, pairs, reviewer):
    decide(pairs[2], reviewer, "more", more=1)
    assert waiting(study) == [pairs[1].pk]
    Annotator(study).work()
    review_study(study)
    assert pairs[2].tasks.counted().count() == 4
    assert pairs[2].pk in waiting(study)


@pytest.mark.parametrize(("scope", "answers_left"), [("order", 21), ("both", 18), ("photo", 18)])
def test_a_withdrawn_pair_stops_counting_until_restored(
    study, pairs, reviewer, scope, answers_left
):
    decide(pairs[2], reviewer, "withdraw", scope=scope)
    assert study.tasks.counted().count() == answers_left
    with pytest.raises(Conflict, match="Restore it"):
        decide(pairs[2], reviewer, "final", prepositions=["on"])
    decide(pairs[2], reviewer, "restore", scope=scope)
    assert study.tasks.counted().count() == 24


def test_a_resend_counts_once_and_a_colleague_is_not_overruled_unawares(study, pairs, reviewer):
    first = decide(pairs[2], reviewer, "more", seen=0)
    assert decide(pairs[2], reviewer, "more", seen=0) == first
    assert pairs[2].extra == 2
    colleague = make_user(study, Role.REVIEWER)
    with pytest.raises(Conflict, match="r1 has decided"):
        decide(pairs[2], colleague, "final", prepositions=["on"], seen=0)
    assert decide(pairs[2], colleague, "withdraw", seen=first.pk).reviewer == "r2"


def test_bad_decisions_store_nothing(pairs, reviewer):
    for action, given in [
        ("final", {}),
        ("final", {"prepositions": ["on", "NONE"]}),
        ("final", {"prepositions": ["sideways"]}),
        ("more", {"more": 0}),
        ("withdraw", {"scope": "everything"}),
        ("reopen", {}),
        ("restore", {}),
        ("gold", {}),
    ]:
        with pytest.raises(InputError):
            decide(pairs[0], reviewer, action, **given)
    assert not pairs[0].decisions.exists()


def test_a_report_waits_until_someone_has_looked(study, reviewer):
    add_images(study, 1)
    annotator = Annotator(study)
    annotator.skip(annotator.next()["tasks"][0], problem="wrong_box")
    review_study(study)
    reported = waiting(study, "problems")
    assert reported
    for pair in study.pairs.filter(pk__in=reported):
        decide(pair, reviewer, "dismiss")
    assert waiting(study, "problems") == []


def test_gold_is_scored_with_synonyms_and_again_when_its_key_changes(study, pairs, reviewer):
    study.gold_share = 0.5
    study.save()
    add_images(study, 8)
    mark_check(pairs[0], reviewer, "gold", Key(["on"], ["under"]))
    assert other_order(pairs[0]).role == "gold"
    Annotator(study).work(lambda task: ["atop"])
    checks = study.tasks.filter(kind="gold")
    assert checks.get(pair=pairs[0]).correct is True
    assert checks.get(pair=other_order(pairs[0])).correct is None

    mark_check(pairs[0], reviewer, "gold", Key(["near"], ["on"]))
    review_study(study)
    card = study.scorecards.get(participant__pseudonym="a4")
    assert (card.details["gold_right"], card.details["gold_answered"]) == (0, 1)


def test_a_bad_key_changes_nothing(study, pairs, reviewer):
    for key in (Key(), Key(["on"], ["on"]), Key(["sideways"]), Key(["on"], note="x" * 1001)):
        with pytest.raises(InputError):
            mark_check(pairs[0], reviewer, "gold", key)
    assert not study.pairs.exclude(role="work").exists()
