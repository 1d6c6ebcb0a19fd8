"""Finding pairs in the sets that the review job stored, as the gallery and the queue do."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from annotator.models import Pair, Study, Task
from annotator.reports.review.bitsets import offset_of, ranked, unpack_bits
from annotator.reports.review.freshness import Freshness
from annotator.reports.review.statuses import STATUSES, decided_since, open_reports, with_status
from annotator.reports.review.stored import read_packed

DISPUTED = 0.75  # the disagreement from which a pair counts as disputed
RANK_DIGITS = 10
RANK_SETS = [f"rank:{digit}" for digit in reversed(range(RANK_DIGITS))]
OPEN_REPORTS = "problem:open"
STATUS_SETS = [f"status:{status}" for status in STATUSES]
QUEUES = {"disputes": "disagreement:some", "problems": OPEN_REPORTS}


@dataclass(frozen=True)
class Found:
    """Pair ids in order, which a Paginator can slice."""

    members: int = 0
    planes: Sequence[int] = ()
    origin: int = 0

    def __len__(self) -> int:
        return self.members.bit_count()

    def __getitem__(self, part: slice) -> list[int]:
        positions = ranked(self.members, self.planes, part.start)
        return [self.origin + at for at in islice(positions, part.stop - part.start)]


def find_pairs(
    study: Study,
    freshness: Freshness,
    within: Sequence[str],
    without: Sequence[str] = (),
    *,
    by_dispute: bool = True,
) -> Found:
    """The pairs in all the sets ``within`` and in none of ``without``."""
    planes = RANK_SETS if by_dispute else []
    names = ["all", *within, *without, *planes]
    packed = read_packed(study, names)
    if "all" not in packed:
        return Found()
    origin = offset_of(packed["all"])
    sets = {name: unpack_bits(packed[name], origin) if name in packed else 0 for name in names}
    if freshness.review and freshness.is_outdated:
        _add_decisions(sets, origin, decided_since(study, freshness.review.last_decision))
    members = sets["all"]
    for name in within:
        members &= sets[name]
    for name in without:
        members ^= members & sets[name]
    return Found(members, [sets[name] for name in planes], origin)


def queue_of(study: Study, freshness: Freshness, queue: str = "disputes") -> Found:
    """The pairs that wait for a reviewer, most disputed first."""
    settled = STATUS_SETS if queue == "disputes" else ()
    return find_pairs(study, freshness, [QUEUES[queue]], settled)


def _add_decisions(sets: dict[str, int], origin: int, pair_ids: set[int]) -> None:
    """A decision shows at once, however long the next job takes."""
    pair_ids = {pk for pk in pair_ids if pk >= origin}
    if not pair_ids:
        return
    touched = _as_bits(pair_ids, origin)
    for name in sets.keys() & {OPEN_REPORTS, *STATUS_SETS}:
        if name == OPEN_REPORTS:
            tasks = open_reports(Task.objects.filter(pair__in=pair_ids))
            now = set(tasks.values_list("pair_id", flat=True))
        else:
            pairs = with_status(Pair.objects.filter(pk__in=pair_ids), name.removeprefix("status:"))
            now = set(pairs.values_list("pk", flat=True))
        sets[name] = (sets[name] ^ (sets[name] & touched)) | _as_bits(now, origin)


def _as_bits(pair_ids: set[int], origin: int) -> int:
    bits = bytearray((max(pair_ids, default=origin) - origin) // 8 + 1)
    for pk in pair_ids:
        bits[(pk - origin) // 8] |= 1 << (pk - origin) % 8
    return int.from_bytes(bits, "little")
