"""What an export holds."""

from dataclasses import dataclass
from datetime import UTC, datetime

from predictor.errors import InputError
from predictor.formats.values import quoted

# The command's options, the API's parameters and the page's checkboxes are all made from this.
SWITCHES = {
    "all": "Add the pairs that have no answer yet",
    "completed": "Only pairs that have all their answers, or a reviewer's",
    "unassisted": "Only answers given without suggestions; votes and consensus follow",
    "include_excluded": "List excluded people's answers too; they never vote",
    "features": "Add the geometric features F1 to F6",
}
SINCE_HELP = "Only pairs that changed at or after this date or time; UTC unless it names a zone"


@dataclass(frozen=True)
class Selection:
    all: bool = False
    completed: bool = False
    unassisted: bool = False
    include_excluded: bool = False
    features: bool = False
    since: datetime | None = None


def parse_moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise InputError(
            f"{quoted(text)} is not a date or time like 2027-01-31 or 2027-01-31T14:30Z."
        ) from error
