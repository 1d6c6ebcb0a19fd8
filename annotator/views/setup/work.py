"""How much is asked of whom, and the checks on it."""

from django.http import HttpResponse

from annotator.models import Role
from annotator.reports.workload import workload
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted
from annotator.views.setup.base import save_or_show
from annotator.views.setup.settings_form import SettingsForm, choice, number


class WorkForm(SettingsForm):
    answers_per_pair = number(
        "Answers for each pair", "From different people. A change takes effect at once.", min=1
    )
    pairs_per_participant = number(
        "Pairs for each person",
        "A pair is two sentences, one for each order. Gold pairs count; practice does not.",
        min=1,
        placeholder="No limit",
    )
    reservation_minutes = number(
        "Minutes before abandoned work goes to someone else",
        "An answer that comes later is still kept.",
        step="any",
    )
    practice_pass_share = number(
        "Practice sentences to get right (%)",
        "People who get fewer right, with two tries each, are screened out. At 0, nobody is.",
        min=0,
        max=100,
        step="any",
    )
    gold_share = number(
        "Gold pairs among each person’s work (%)",
        "They look like any other pair. A poor score never withholds the completion code.",
        min=0,
        max=50,
        step="any",
    )
    suggestions = choice(
        "Show the model’s suggestions",
        {"off": "No", "on": "Yes, once the model is good enough"},
        "Suggestions can speed people up, and can sway them.",
    )
    control_share = number(
        "Pairs that get none even so (%)",
        "Comparing them with the rest shows what the suggestions did.",
        min=0,
        max=100,
        step="any",
    )
    consensus = choice(
        "One answer from several",
        {
            "majority": "Majority: what most people ticked, with synonyms counted together",
            "any": "Any: everything that anyone ticked",
            "weighted": "Weighted: reliable annotators count for more",
        },
        "You can change this at any time. Everyone’s own answers stay.",
    )


@study_page(Role.OWNER, methods=("GET", "POST"))
def work(request: StudyRequest) -> HttpResponse:
    form = WorkForm(request.study, posted(request))
    return save_or_show(request, "setup-work", form, load=workload(request.study))
