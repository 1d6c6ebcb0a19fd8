from annotator.models import Task
from tests.support.factories import make_user
from tests.support.trained import add_answers, add_scenes, settle, trained_study


def test_an_owner_pins_a_kind_and_the_page_follows_the_run(new_page, check_accessibility):
    study = trained_study()
    pairs = add_scenes(study, 20)
    for arm in (Task.Arm.ASSISTED, Task.Arm.CONTROL):
        add_answers(study, pairs, arm=arm)
    settle(study)
    page = new_page(user=make_user(study))
    page.goto(f"/studies/{study.slug}/model/?table=prior")
    check_accessibility(page)

    page.get_by_label("Kind of model").select_option("prior")
    page.get_by_role("button", name="Pin").click()
    page.get_by_text("Waiting to start").wait_for()
    settle(study)
    page.locator("tr.current", has_text="prior").wait_for()
