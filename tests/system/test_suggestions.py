from tests.support.crowd import SUGGESTING, RemoteAnnotator, wait_for_suggestions
from tests.support.installation import Installation
from tests.support.voc import true_answer, write_voc


def test_without_redis_serve_trains_a_model_whose_suggestions_reach_annotators(tmp_path):
    with Installation(tmp_path / "home") as site:
        study = site.study_of(write_voc(tmp_path / "voc", 150), *SUGGESTING)
        site.serve("--workers", 1)
        RemoteAnnotator(site.url, study).work(limit=160)
        task = wait_for_suggestions(site.url, study)
    assert [task["suggestions"][0]["preposition"]] == true_answer(task)
