"""A small study whose figures can be checked by hand."""

from annotator.services.reviewing import review_study
from tests.support.factories import Annotator, make_study

# For each photo, three people's answers to "The dog is ___ the sofa". All say "under" in reverse.
DOG_AND_SOFA = [
    (["on"], ["on"], ["on"]),
    (["on"], ["on"], ["near"]),
    (["on"], ["behind"], ["near"]),
    (["beside"], ["next to"], ["by"]),
]


def answered_study(**settings):
    """The study, and its dog-and-sofa pairs in the order above. The annotators are a1 to a3."""
    study = make_study(images=len(DOG_AND_SOFA), **settings)
    pairs = list(study.pairs.filter(subject__label="dog").order_by("pk"))
    answers = {pair.image.name: given for pair, given in zip(pairs, DOG_AND_SOFA, strict=True)}
    for person in range(3):
        Annotator(study).work(
            lambda task, person=person: (
                answers[task["image"]][person] if task["subject"]["label"] == "dog" else ["under"]
            )
        )
    review_study(study)
    return study, pairs
