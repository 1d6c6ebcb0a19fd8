"""Reasons to look at an annotator's work. A flag never excludes anyone.

Each test asks for a gap from the rest of the crowd that is both large and unlikely to be luck.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from scipy.special import bdtr

from predictor.agreement.quality import Quality
from predictor.vocabulary import NONE

MIN_ANSWERS = 10
MIN_PAIRS = 5
UNLIKELY = 0.002


@dataclass(frozen=True)
class Flag:
    kind: str  # agreement, sameness, none, speed, gold or orders
    reason: str


@dataclass(frozen=True)
class Typical:
    """The median annotator, among those who are not excluded and have done enough to tell."""

    agreement: float | None
    median_seconds: float | None
    gold_share: float | None
    orders_fit_share: float | None
    orders_contradict_share: float | None


def typical_annotator(crowd: Sequence[Quality]) -> Typical:
    settled = [person for person in crowd if not person.excluded and person.answers >= MIN_ANSWERS]
    checked = [person for person in settled if person.orders_checked >= MIN_PAIRS]
    return Typical(
        _median(person.agreement for person in settled if person.compared >= MIN_ANSWERS),
        _median(person.median_seconds for person in settled),
        _median(p.gold_right / p.gold_answered for p in settled if p.gold_answered),
        _median(person.orders_fit / person.orders_checked for person in checked),
        _median(person.orders_contradict / person.orders_checked for person in checked),
    )


def flags_for(person: Quality, typical: Typical) -> list[Flag]:
    checks = (_agreement, _one_answer, _speed, _gold, _orders)
    return [flag for check in checks for flag in check(person, typical)]


def _agreement(person: Quality, typical: Typical) -> Iterator[Flag]:
    own, usual, error = person.agreement, typical.agreement, person.agreement_error
    if person.compared < MIN_ANSWERS or own is None or usual is None or error is None:
        return
    if own < 0.35 * usual and own + 3 * error < usual:
        yield Flag(
            "agreement",
            f"Agreement with others is {own:z.2f} over {person.compared:,} answers, where 0 is "
            f"guessing; the typical annotator has {usual:.2f}.",
        )


def _one_answer(person: Quality, typical: Typical) -> Iterator[Flag]:
    def overused(share: float | None, others: float | None, least: float) -> str | None:
        if person.answers < MIN_ANSWERS or share is None or others is None:
            return None
        rest = round(person.answers * (1 - share))
        # Careful people differ in their habits, so others' share gets a margin.
        if share < least or not _too_few(rest, person.answers, (1 - others) * 0.8):
            return None
        return f"{share:.0%} of {person.answers:,} answers; for others it is {others:.0%}."

    if how_often := overused(person.none_share, person.others_none_share, 0.5):
        yield Flag("none", f"{NONE} is {how_often}")
    if person.commonest != (NONE,) and (
        how_often := overused(person.sameness, person.others_sameness, 0.85)
    ):
        yield Flag("sameness", f"“{', '.join(person.commonest)}” is {how_often}")


def _speed(person: Quality, typical: Typical) -> Iterator[Flag]:
    own, usual = person.median_seconds, typical.median_seconds
    if person.answers < MIN_ANSWERS or own is None or usual is None:
        return
    if own < min(usual / 3, 1.5):
        yield Flag(
            "speed", f"Takes {own:.1f} s an answer; the typical annotator takes {usual:.1f} s."
        )


def _gold(person: Quality, typical: Typical) -> Iterator[Flag]:
    right, answered = person.gold_right, person.gold_answered
    # Where most people fail the checks, the checks are at fault.
    usual = 0.85 if typical.gold_share is None else min(typical.gold_share, 0.85)
    if right <= answered / 2 and _too_few(right, answered, usual, unlikely=0.005):
        yield Flag("gold", f"Got {right:,} of {answered:,} gold checks right.")


def _orders(person: Quality, typical: Typical) -> Iterator[Flag]:
    pairs, fit, clash = person.orders_checked, person.orders_fit, person.orders_contradict
    usual_fit, usual_clash = typical.orders_fit_share or 0, typical.orders_contradict_share or 0
    if pairs < MIN_PAIRS:
        return
    if clash >= 0.3 * pairs and _too_few(pairs - clash, pairs, 1 - max(usual_clash, 0.08)):
        yield Flag(
            "orders",
            f"The two orders contradict each other in {clash:,} of {pairs:,} pairs (like “A above "
            f"B” with “B above A”); for the typical annotator it is {usual_clash:.0%}.",
        )
    elif fit < 0.4 * usual_fit * pairs and _too_few(fit, pairs, 0.85 * usual_fit):
        yield Flag(
            "orders",
            f"The two orders fit together in only {fit:,} of {pairs:,} pairs (like “A on B” with "
            f"“B under A”); for the typical annotator it is {usual_fit:.0%}.",
        )


def _too_few(count: int, tries: int, chance: float, unlikely: float = UNLIKELY) -> bool:
    return tries > 0 and bool(bdtr(count, tries, min(max(chance, 0), 1)) < unlikely)


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None
