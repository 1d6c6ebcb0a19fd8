"""When a review job is due."""

from annotator.models import Study


def schedule(study: Study) -> bool:
    return True
