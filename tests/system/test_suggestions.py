import time

import pytest

from tests.support.crowd import RemoteAnnotator
from tests.support.installation import Installation, wait_for
from tests.support.voc import true_answer, write_voc


@pytest.mark.parametrize("runner", ["serve", "celery"])
def test_answers_train_a_model_whose_suggestions_reach_annotators(runner, request, tmp_path):
    environment = {"REDIS_URL": request.getfixturevalue("redis").url} if runner == "celery" else {}
    with Installation(tmp_path / "home", **environment) as site:
        site.run("import", write_voc(tmp_path / "voc", 150), "--study", "s")
        settings = ("suggestions=on", "control_share=0", "answers_per_pair=1")
        study = site.json("study", "s", *(f"--set={setting}" for setting in settings))
        site.serve("--workers", 1)
        RemoteAnnotator(site.url, study).work(limit=160)
        if runner == "celery":
            time.sleep(3)
            assert not RemoteAnnotator(site.url, study).next()["tasks"][0]["suggestions"]
            site.start("worker")

        def suggested_task():
            time.sleep(2)
            task = RemoteAnnotator(site.url, study).next()["tasks"][0]
            return task["suggestions"] and task

        task = wait_for(suggested_task, "suggestions", seconds=60)
        assert [task["suggestions"][0]["preposition"]] == true_answer(task)
