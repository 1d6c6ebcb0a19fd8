"""The tables. The ones that every part needs can be imported from here."""

from annotator.models import installation, invitations, predictions, releases, review
from annotator.models.accounts import Membership, Role
from annotator.models.images import Image, Pair, Region
from annotator.models.jobs import Job
from annotator.models.participants import Participant, Pass
from annotator.models.studies import Ledger, Study
from annotator.models.tasks import Task

__all__ = [
    "Image",
    "Job",
    "Ledger",
    "Membership",
    "Pair",
    "Participant",
    "Pass",
    "Region",
    "Role",
    "Study",
    "Task",
    "installation",
    "invitations",
    "predictions",
    "releases",
    "review",
]
