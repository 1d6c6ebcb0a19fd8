"""The history of the simulated study: gold checks, rounds of answers, and a review."""

from functools import partial

from django.contrib.auth.models import User

from annotator.demo.albums import fit_of, simulated_album
from annotator.models import Pair, Study, Task
from annotator.services.checks import Key, mark_check, other_order
from annotator.services.progress import Progress
from annotator.services.queue import answering
from annotator.services.simulating import simulate_crowd

_GOLD_COUPLES = 6
_SURE = 0.9
_OPPOSITES = {"on": "under", "under": "on", "above": "below", "below": "above"}
# For each round: how many people join, how many of them are careless, and how far they get.
ROUNDS = ((6, 0, 0.35), (8, 2, 0.65), (6, 0, 0.94))
_DAYS_A_ROUND = 2


def mark_gold(study: Study, owner: User) -> None:
    """The last few pairs whose two orders both have one plain answer."""
    album, marked = simulated_album(), set()

    def key_of(pair: Pair) -> Key | None:
        fit = fit_of(album, pair.plain, study.vocabulary)
        right = [word for word, apt in fit.items() if apt >= 0.5]
        wrong = [_OPPOSITES[word] for word in _OPPOSITES if fit.get(word, 0) >= _SURE]
        return Key(right, [*wrong, "far from"]) if wrong else None

    for pair in study.pairs.order_by("-couple"):
        other = other_order(pair)
        keys = key_of(pair), other and key_of(other)
        if keys[0] and keys[1] and pair.couple not in marked:
            mark_check(pair, owner, Pair.Role.GOLD, keys[0], keys[1])
            marked.add(pair.couple)
        if len(marked) == _GOLD_COUPLES:
            return


def simulate_round(study: Study, number: int, progress: Progress) -> None:
    people, careless, until_share = ROUNDS[number]
    simulate_crowd(
        study,
        people=people,
        careless_share=careless / people,
        until_share=until_share,
        days=_DAYS_A_ROUND,
        days_ago=(len(ROUNDS) - 1 - number) * _DAYS_A_ROUND,
        sway=0.4,
        skip_share=0,  # its random reports would not fit these pictures
        sight=partial(fit_of, simulated_album()),
        seed=number,
        progress=progress,
    )


def report_wrong_label(study: Study) -> None:
    [name] = (name for name, picture in simulated_album().items() if picture.wrong_label)
    for task in study.tasks.answers().filter(pair__image__name=name).order_by("pk")[:1]:
        caller = answering.Caller(task.participant_id, 0)
        note = "Simulated report: this is a dog, not a sheep."
        answering.skip(caller, task.pk, problem=Task.Problem.WRONG_LABEL, note=note, ahead=0)
