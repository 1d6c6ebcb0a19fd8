"""The prepositions, the sentence, and the names of labels."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from annotator.models import Role, Study
from annotator.services.studies import SettingsError
from annotator.services.studies.drafting import draft_of
from annotator.services.studies.meaning import WHOLLY_LOCKED, is_locked, labels_of
from annotator.services.studies.plain_text import write_names
from annotator.views.base import StudyRequest, study_page
from annotator.views.people.base import posted
from annotator.views.setup.base import save_or_show
from annotator.views.setup.settings_form import SettingsForm, choice, lines, text
from annotator.views.setup.steps import unnamed_labels
from predictor.scene import Box, Region
from predictor.sentences import display_name
from predictor.vocabulary import PRESETS

_EXAMPLES = 3
_MOST_LABELS_OFFERED = 2000


class DesignForm(SettingsForm):
    sentence = text("Sentence", "It must hold {subject}, {preposition} and {object}, in any order.")
    language = text(
        "Language code",
        "Such as en, fr, de or ar. With fr, articles are joined up: à côté du chien.",
        **{"class": "short", "autocapitalize": "none"},
    )
    prepositions = lines(
        "Prepositions",
        "One group a line: its name, a colon, then its words with commas between. "
        "“None of these” is always offered.",
        rows=9,
    )
    synonyms = lines(
        "Synonyms",
        "One set a line. Words of a set count as the same in consensus and gold scores.",
        rows=6,
    )
    converses = lines(
        "Converses",
        "Two words a line. “on, under” says that if A is on B, B can be under A. "
        "“near, near” says that a word can hold both ways.",
        rows=6,
    )
    label_names = lines(
        "Names of objects",
        "The label in your files, “=”, and what annotators should read. Leave a name empty to "
        "keep the label. French names take their article: dog = le chien.",
        rows=7,
    )
    ask_best = choice(
        "After several ticks, ask which one is best?",
        {"no": "No", "yes": "Yes, as a second step"},
    )

    def __init__(self, study: Study, data: Any = None, *, proposal: Study | None = None) -> None:
        self.labels = labels_of(study)
        super().__init__(study, data, proposal=proposal)
        self.is_locked = is_locked(study)
        # Once sent, a change is refused with its reason, not dropped in silence.
        for name in WHOLLY_LOCKED if self.is_locked else ():
            self.fields[name].disabled = name not in self.data

    def shown(self, study: Study, name: str) -> str:
        if name != "label_names":
            return super().shown(study, name)
        # The study's own labels come first, ready to be filled in.
        names = study.label_names
        keys = (
            display_name(label) if label not in names and display_name(label) in names else label
            for label in self.labels[:_MOST_LABELS_OFFERED]
        )
        return write_names(dict.fromkeys(keys, "") | names)


@study_page(Role.OWNER, methods=("GET", "POST"))
def design(request: StudyRequest) -> HttpResponse:
    study = request.study
    preset = request.GET.get("preset")
    offers_preset = preset in PRESETS and not is_locked(study)
    proposal = draft_of(study, {"preset": preset}) if offers_preset else None
    form = DesignForm(study, posted(request), proposal=proposal)
    if "preview" not in request.POST:
        example = _example(proposal or study, form.labels)
        return save_or_show(request, "setup-design", form, preset=proposal and preset, **example)
    try:
        context = _example(form.draft(), form.labels)
    except SettingsError as error:
        context = {"faults": error.faults.values()}
    return render(request, "setup/parts/example.html", context)


def _example(study: Study, labels: list[str]) -> dict[str, Any]:
    pair = study.pairs.select_related("subject", "object").first()
    box = Box(0, 0, 1, 1)
    stand_ins = (Region("dog", box, 1), Region("sofa", box, 2))
    sentence = study.phrasing.sentence(
        *((pair.subject.plain, pair.object.plain) if pair else stand_ins)
    )
    firsts = [words[0] for _, words in study.vocabulary.groups if words]
    return {
        "sentence": sentence,
        "completed": [sentence.completed(word) for word in firsts[:_EXAMPLES]],
        "language": study.language,
        "vocabulary": study.vocabulary,
        "unnamed": unnamed_labels(study, labels),
    }
