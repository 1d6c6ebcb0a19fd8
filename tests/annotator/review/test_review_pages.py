import re

import pytest
from defusedxml import ElementTree

from annotator.models import Job, Role
from annotator.reports.review import freshness
from annotator.services.queue.excluding import withdraw
from annotator.services.reviewing import review_study
from tests.support.factories import Annotator, add_images, make_study, make_user
from tests.support.reviewed import answered_study

TABS = ["", "agreement/", "prepositions/", "pairs/", "annotators/", "adjudicate/"]


def page(client, study, path=""):
    reply = client.get(f"/studies/{study.slug}/{path}")
    assert reply.status_code == 200, path
    return reply


def words_on(reply):
    return " ".join(re.sub(r"<[^>]*>", " ", reply.text).split())


def test_each_address_takes_its_method_and_role(client, study, pairs):
    pair, person = f"pairs/{pairs[0].pk}/", f"annotators/{study.participants.first().pk}/"
    for_readers = [*TABS[:4], pair]
    for_reviewers = [*TABS[4:], person, f"{pair}check/"]
    actions = [f"{pair}decide/", f"{person}exclusion/"]

    def statuses(method, paths):
        return {method(f"/studies/{study.slug}/{path}").status_code for path in paths}

    assert statuses(client.get, for_readers + for_reviewers) == {302}
    client.force_login(make_user(make_study()))
    assert statuses(client.get, for_readers + for_reviewers) == {404}
    client.force_login(make_user(study, Role.READER))
    assert statuses(client.get, for_readers) == {200}
    assert statuses(client.get, for_reviewers) == {403}
    assert statuses(client.post, [*actions, f"{pair}check/"]) == {403}
    assert statuses(client.get, ["agreement/?download=annotators.csv"]) == {404}
    client.force_login(make_user(study, Role.REVIEWER))
    assert statuses(client.get, for_reviewers) == {200}
    assert statuses(client.get, [*actions, "figures/"]) == {405}
    assert statuses(client.post, [*TABS, pair, person]) == {405}


def test_nothing_is_reached_through_another_study(client, study, pairs):
    own = make_study(images=1)
    client.force_login(make_user(own))
    pair, person = f"pairs/{pairs[0].pk}/", f"annotators/{study.participants.first().pk}/"
    for path in (pair, f"{pair}check/", person):
        assert client.get(f"/studies/{own.slug}/{path}").status_code == 404
    for path in (f"{pair}decide/", f"{person}exclusion/"):
        body = {"action": "withdraw", "reason": "None"}
        assert client.post(f"/studies/{own.slug}/{path}", body).status_code == 404


def test_a_new_study_says_what_to_do_next_and_then_shows_the_first_answers(client, db):
    study = make_study()
    client.force_login(make_user(study))
    assert "Add photos" in page(client, study).text
    assert all("See what to do next" in page(client, study, tab).text for tab in TABS[1:])
    add_images(study, 10)
    assert study.join_url in page(client, study).text
    assert all(page(client, study, tab) for tab in TABS)

    Annotator(study).work(limit=10)
    shown = words_on(page(client, study))
    assert "Answers 10 of 60" in shown and "Up to date" in shown
    assert "No item has answers from two annotators" in shown
    assert "undefined" in page(client, study, "agreement/").text
    assert all(page(client, study, tab) for tab in TABS)


def test_a_study_without_askable_pairs_says_so(client, db):
    study = make_study(images=1)
    study.images.update(file="")
    study.pairs.update(wanted=0)
    client.force_login(make_user(study))
    assert "No pair is open to annotators" in page(client, study).text
    assert "imported without its photo" in page(client, study, "pairs/").text


def test_a_reader_is_not_shown_the_join_link(client, db):
    study = make_study(images=1)
    client.force_login(make_user(study, Role.READER))
    assert study.join_key not in page(client, study).text


def test_the_overview_has_progress_alpha_and_counts(client, study, reviewer):
    reply = page(client, study)
    shown = words_on(reply)
    assert "Pairs complete 8 of 8" in shown and "1 disputed" in shown
    assert f"as ticked {reply.context['figures']['alpha']['masi']:.2f}" in shown
    assert "under : 12" in shown


def test_old_figures_show_their_age_and_can_be_updated(client, study, reviewer, monkeypatch):
    monkeypatch.setattr(freshness, "SMALL_STUDY", 10)
    add_images(study, 1)
    Annotator(study).work()
    assert "before 2 newer answers. Update now" in words_on(page(client, study))
    reply = client.post(f"/studies/{study.slug}/figures/", {"next": "//example.org/"})
    assert reply.url == f"/studies/{study.slug}/"
    assert "Updating" in page(client, study).text
    Job.objects.update(state="failed", error="Out of memory")
    assert "Out of memory" in page(client, study).text


def test_every_chart_downloads_as_svg_and_csv(client, study, reviewer):
    links = [
        path + link
        for path in (*TABS[:3], f"annotators/{study.participants.first().pk}/")
        for link in re.findall(r'href="(\?download=[^"]+)"', page(client, study, path).text)
    ]
    assert len(links) >= 30
    for link in links:
        file = page(client, study, link)
        assert file["Content-Disposition"].startswith("attachment")
        if link.endswith(".svg"):
            assert ElementTree.fromstring(file.content).tag.endswith("svg")
        else:
            assert len(file.text.splitlines()) > 1
    counts = page(client, study, "?download=prepositions.csv").content.decode("utf-8-sig")
    assert counts.splitlines()[:3] == ["preposition,ticks", "under,12", "on,6"]


def test_the_gallery_filters(client, study, pairs, reviewer):
    def found(query):
        sheets = page(client, study, f"pairs/?{query}").context.get("sheets") or ()
        return [sheet.pair for sheet, _ in sheets]

    assert found("")[:2] == [pairs[2], pairs[1]]
    assert found("preposition=near&order=imported") == [pairs[1], pairs[2]]
    assert found("disagreement=high&label=dog&annotator=a2") == [pairs[2]]
    assert len(found("disagreement=none&page=99")) == 6
    for query in ("label=cat", "annotator=a9", "problem=any", "status=gold", "label=%00"):
        assert found(query) == []
    assert "valid choice" in page(client, study, "pairs/?preposition=sideways").text


def test_an_annotator_is_excluded_with_a_reason_and_taken_in_again(client, study, reviewer):
    person = study.participants.get(pseudonym="a3")
    url = f"/studies/{study.slug}/annotators/{person.pk}/exclusion/"
    assert "Give the reason" in client.post(url, {"reason": " "}, follow=True).text
    assert "&lt;b&gt;Rushed" in client.post(url, {"reason": "<b>Rushed"}, follow=True).text
    assert study.tasks.counted().count() == 16
    client.post(url, {"include": ""})
    assert study.tasks.counted().count() == 24


def test_someone_who_withdrew_is_gone_at_once(client, study, pairs, reviewer):
    person = study.participants.get(pseudonym="a3")
    withdraw(person)
    assert client.get(f"/studies/{study.slug}/annotators/{person.pk}/").status_code == 404
    for path in ("annotators/", f"pairs/{pairs[1].pk}/"):
        assert ">a3<" not in page(client, study, path).text


def test_a_decision_in_the_queue_leads_to_the_next_pair(client, study, pairs, reviewer):
    url = f"/studies/{study.slug}/pairs/{pairs[2].pk}/decide/"
    form = {"action": "final", "seen": 0, "queue": "disputes", "skip": 0}
    assert "Tick at least one" in client.post(url, form, follow=True).text
    assert "not valid" in client.post(url, form | {"action": "burn"}, follow=True).text
    reply = client.post(url, form | {"prepositions": ["on", "near"]}, follow=True)
    assert reply.context["sheet"].pair == pairs[1]
    assert "Set the final answer: on, near" in reply.text
    assert not study.jobs.exists()
    assert f"r1 ({reviewer.username})" in page(client, study, f"pairs/{pairs[2].pk}/").text
    assert "reached the end" in page(client, study, "adjudicate/?skip=1").text
    assert page(client, study, "adjudicate/?skip=-1&queue=x&last=y").context["skip"] == 0


def test_a_pair_is_marked_as_gold_with_a_key_for_each_order(client, study, pairs, reviewer):
    url = f"/studies/{study.slug}/pairs/{pairs[0].pk}/check/"
    form = {"role": "gold", "this-right": "on", "this-wrong": "on", "other-right": "under"}
    refused = client.post(url, form)
    assert refused.status_code == 400 and 'name="other-right" value="under" checked' in refused.text
    shown = words_on(client.post(url, form | {"this-wrong": ["under", "NONE"]}, follow=True))
    assert "Gold pair. Right: on Wrong: under NONE" in shown
    keys = study.pairs.filter(role="gold").values_list("gold_right", flat=True)
    assert sorted(keys) == ["on", "under"]


@pytest.mark.parametrize("rule", ["any", "weighted"])
def test_a_pair_shows_the_study_s_own_consensus(client, db, rule):
    study, pairs = answered_study(consensus=rule)
    client.force_login(make_user(study, Role.READER))
    shown = words_on(page(client, study, f"pairs/{pairs[1].pk}/"))
    assert re.search({"any": "Consensus on near", "weighted": r"Consensus on \d+%"}[rule], shown)


def test_assisted_answers_stand_beside_the_headline(client, study, pairs, reviewer):
    study.tasks.filter(pair__in=pairs[:2]).update(arm="assisted")
    add_images(study, 1)
    review_study(study)
    shown = words_on(page(client, study, "agreement/"))
    assert "18 unassisted answers" in shown and "Assisted, merged" in shown
    counts = page(client, study, "prepositions/?download=prepositions.csv").text
    assert "on,1,unassisted" in counts and "on,5,assisted" in counts
