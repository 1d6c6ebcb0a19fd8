"""The steps of the set-up checklist, and how far a study has come with each."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse

from annotator.models import Study
from annotator.reports.workload import Workload
from annotator.services.studies.meaning import labels_of
from predictor.sentences import display_name

TICKED_BY_HAND = ("boxes", "preview")


class Step(NamedTuple):
    title: str
    url: str
    done: bool
    detail: str
    tick: str = ""  # its name, while it waits to be ticked off by hand


def steps_of(study: Study, load: Workload) -> list[Step]:
    def step(title: str, page: str, done: bool, detail: str) -> Step:
        return Step(title, reverse(page, args=[study.slug]), done, detail)

    def by_hand(name: str, title: str, page: str, detail: str) -> Step:
        done = name in study.steps_done
        waits = name if load.work and not done else ""
        return step(title, page, done, detail)._replace(tick=waits)

    return [
        step("Add photos", "setup-upload", *_photos(load)),
        by_hand("boxes", "Check the boxes", "gallery", "See that each sits on its object."),
        step("Choose the words and the sentence", "setup-design", *_design(study)),
        step("Write the consent form", "setup-texts", *_consent(study)),
        step("Set the amount of work", "setup-work", *_work(study, load)),
        step("Say how people come and go", "setup-recruiting", *_recruiting(study)),
        by_hand("preview", "Try it as an annotator", "preview", "The preview records nothing."),
    ]


def unnamed_labels(study: Study, labels: list[str]) -> list[str]:
    """Those that would stand untranslated in a sentence that is not English."""
    if study.language.split("-")[0] == "en":
        return []
    names = study.label_names
    return [label for label in labels if label not in names and display_name(label) not in names]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


def _photos(load: Workload) -> tuple[bool, str]:
    if not load.photos:
        return False, "Upload a zip of photos with their boxes."
    pairs = _count(load.work + load.gold + load.practice, "pair")
    return load.work > 0, f"{_count(load.photos, 'photo')}, with {pairs} of objects."


def _design(study: Study) -> tuple[bool, str]:
    is_english = study.language.split("-")[0] == "en"
    if not is_english and (unnamed := unnamed_labels(study, labels_of(study))):
        examples = ", ".join(unnamed[:5])
        return (
            False,
            f"{_count(len(unnamed), 'label')} without a name in your language: {examples}.",
        )
    words = _count(len(study.vocabulary.prepositions), "preposition")
    sentence = study.sentence.replace("{preposition}", "___")
    return True, f"{words}, in “{sentence.replace('{subject}', 'A').replace('{object}', 'B')}”."


def _consent(study: Study) -> tuple[bool, str]:
    if "FILL IN" in study.consent:
        return False, "The outline still has gaps marked FILL IN."
    if study.consent:
        return True, "Everyone agrees to it first. The time and the version are recorded."
    return False, "Without your own, people see a one-line notice. Ethics boards ask for more."


def _work(study: Study, load: Workload) -> tuple[bool, str]:
    answers = f"{_count(study.answers_per_pair, 'answer')} for each pair"
    if study.pairs_per_participant:
        shift = f"{answers}, and {_count(study.pairs_per_participant, 'pair')} for each person"
        needed = load.people_needed
        return True, shift + (
            f": recruit about {_count(needed, 'more participant')}." if needed else "."
        )
    if study.id_parameter:
        return False, "Set the pairs for each person: paid work needs a known length."
    return True, f"{answers}. People do as many as they like."


def _recruiting(study: Study) -> tuple[bool, str]:
    if study.entry == Study.Entry.INVITATION:
        links = study.personal_links.count()
        return links > 0, f"By personal invitation: {_count(links, 'link')} made."
    if not study.id_parameter:
        if "{id}" in study.completion_url:
            return False, "The completion address holds {id}, but people come without one."
        return True, "Anyone with the link can take part."
    platform = study.get_platform_display() or "your platform"
    completed = {study.completion_url, study.completion_code} - {""}
    screened_out = {study.screened_out_url, study.screened_out_code} - {""}
    if not completed:
        return False, f"Give the completion code or address from {platform}."
    if study.platform == Study.Platform.SONA and "{id}" not in study.completion_url:
        return False, "SONA grants credit only through its completion URL, with survey_code."
    if study.platform == Study.Platform.PROLIFIC and not study.no_consent_url:
        return False, "Give the code for people who do not consent."
    if study.practice_pass_share and not screened_out - completed:
        return False, "Practice can screen people out, so give them an exit of their own."
    return True, f"People come from {platform}, and return there when they finish."
